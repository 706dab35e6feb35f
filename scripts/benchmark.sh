#!/usr/bin/env bash
# scripts/benchmark.sh [ARGUMENTS]: installs what is missing, builds the benchmark and runs it.
set -euo pipefail
# shellcheck source=scripts/python.sh
source "$(dirname "${BASH_SOURCE[0]}")/python.sh"

configure_with_vtk
build_target gpudistance_benchmark
build_package

# A Python that has NumPy is taken as it is, since it may also have CuPy.
python=python3
if ! python3 -c 'import numpy' 2>/dev/null; then
  python_environment benchmark numpy scipy edt fastmorph pynrrd nibabel surface-distance torch monai dask distributed zarr \
    scikit-fmm scikit-image porespy
  python=$deps/benchmark/bin/python
fi
programs_environment
exec "$python" "$root/benchmark/run.py" --build "$build" --slicer-python "$deps/programs/bin/python" "$@"
