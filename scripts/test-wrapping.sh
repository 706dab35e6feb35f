#!/usr/bin/env bash
# scripts/test-wrapping.sh [PYTEST ARGUMENTS]: builds the project as a module of an ITK with Python wrapping, and runs
# the wrapping's tests. That ITK is the build tree in GPUDISTANCE_WRAPPED_ITK, or else one that is built and cached.
set -euo pipefail
# shellcheck source=scripts/wrapped-itk.sh
source "$(dirname "${BASH_SOURCE[0]}")/wrapped-itk.sh"

# The module writes into ITK's tree. So checkouts share one build of it beside that, and take turns.
build=$cache/module-build
mkdir -p "$cache"
if have flock; then
  exec 9>"$cache/lock"
  flock --nonblock 9 || { say "waiting for another run that uses $cache" && flock 9; }
fi

itk_setting() { sed -n "s/^$1:[A-Z]*=//p" "$itk_build/CMakeCache.txt"; }

use_own_itk() {
  [ -f "$GPUDISTANCE_WRAPPED_ITK/Wrapping/Generators/Python/itkConfig.py" ] ||
    die "GPUDISTANCE_WRAPPED_ITK is '$GPUDISTANCE_WRAPPED_ITK', which is no ITK build tree with ITK_WRAP_PYTHON"
  itk_build=$(cd "$GPUDISTANCE_WRAPPED_ITK" && pwd)
}

module_key() { echo " $({ configuration_key && echo "$itk_build" && declare -f configure_module; } | cksum)"; }

configure_module() {
  local key setting value settings=()
  use_environment libraries
  key=$(module_key)
  # The mark in ITK's tree goes when that is built afresh.
  if is_complete "$build" "$key" && is_complete "$itk_build/Wrapping" "$key" &&
    { ninja -C "$build" build.ninja && dry_run; } >/dev/null 2>&1; then return; fi

  rm -rf "$build"
  ensure libraries has_library hwy
  key=$(module_key)
  # The wrappers must be made with ITK's own tools, and are compiled like ITK's own.
  for setting in Python3_EXECUTABLE ITK_USE_SYSTEM_CASTXML CASTXML_EXECUTABLE ITK_USE_SYSTEM_SWIG SWIG_EXECUTABLE \
    CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS_MINSIZEREL; do
    value=$(itk_setting "$setting")
    [ -z "$value" ] || settings+=("-D$setting=$value")
  done
  say "configuring $build"
  GPUDISTANCE_CMAKE_ARGS="${GPUDISTANCE_CMAKE_ARGS:-} -DITK_DIR=$(printf %q "$itk_build")" \
    logged "$cache/module.log" run_cmake -S "$root" -B "$build" -DBUILD_TESTING=OFF "${settings[@]}" ||
    die "CMake failed"
  mark_complete "$itk_build/Wrapping" "$key"
  mark_complete "$build" "$key"
}

only_ptx_without_gpu
ensure tools has_tool compiler cmake ninja
if [ -n "${GPUDISTANCE_WRAPPED_ITK:-}" ]; then use_own_itk; else build_wrapped_itk; fi
python=$(itk_setting Python3_EXECUTABLE)
python=${python:-$(itk_setting _Python3_EXECUTABLE)}
"$python" -c 'import numpy, pytest' || die "the tests need NumPy and pytest in ITK's Python, $python"

configure_module
say "building the wrapping, with $(sed -n 's/^GPUDistance_BACK_ENDS:INTERNAL=//p' "$build/CMakeCache.txt")"
logged "$cache/module.log" ninja -C "$build" -j "$jobs" || die "the wrapping did not build"

cd "$root/test/wrapping/itk"
PYTHONPATH=$itk_build/Wrapping/Generators/Python "$python" -B -m pytest "$@"
