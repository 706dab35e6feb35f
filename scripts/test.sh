#!/usr/bin/env bash
# scripts/test.sh [CTEST ARGUMENTS]: installs what is missing, builds everything and runs the tests.
# With arguments, or a preset that is not for the whole product, it leaves out the tests that need Python.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

configure_with_vtk
build_target all
[ "$preset" != threads ] || export ITK_GLOBAL_DEFAULT_THREADER=Platform # CMakePresets.json says why.
ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
if [ $# = 0 ] && [[ $preset =~ ^(default|ci)$ ]]; then
  "$root/scripts/test-programs.sh" --quiet
  "$root/scripts/test-python.sh" --quiet
  "$root/scripts/test-slicer.sh" --quiet
fi
