#!/usr/bin/env bash
# scripts/test-python.sh [PYTEST ARGUMENTS]: installs what is missing, builds the Python package and runs its tests.
set -euo pipefail
# shellcheck source=scripts/python.sh
source "$(dirname "${BASH_SOURCE[0]}")/python.sh"

build_package
read -r -a more <<<"${GPUDISTANCE_TEST_PACKAGES:-}"
python_environment tests pytest numpy scipy SimpleITK nibabel Pillow itk-filtering itk-io edt scikit-image dask distributed zarr \
  surface-distance pandas tqdm ${more[@]+"${more[@]}"}
cd "$root"
GPUDISTANCE_TEST_BUILD=$build PYTHONPATH=$package/site exec "$deps/tests/bin/python" -m pytest "$@"
