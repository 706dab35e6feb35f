#!/usr/bin/env bash
# scripts/test-slicer.sh [PYTEST ARGUMENTS]: installs what is missing, builds the Python package, and tests the logic of
# the 3D Slicer extension on slicer-core.
set -euo pipefail
# shellcheck source=scripts/python.sh
source "$(dirname "${BASH_SOURCE[0]}")/python.sh"

build_package
programs_environment
cd "$root/test/wrapping/slicer"
PYTHONPATH=$package/site exec "$deps/programs/bin/python" -m pytest "$@"
