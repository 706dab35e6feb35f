#!/usr/bin/env bash
# scripts/test-programs.sh [PYTEST ARGUMENTS]: installs what is missing, builds the command line and the 3D Slicer
# modules, and runs them on files that other libraries write and read.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

build_target gpudistance_programs
programs_environment
GPUDISTANCE_TEST_BUILD=$build exec "$deps/programs/bin/python" -m pytest "$root/test/Modules/python" "$@"
