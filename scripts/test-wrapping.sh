#!/usr/bin/env bash
# scripts/test-wrapping.sh [PYTEST ARGUMENTS]: builds the itk-gpudistance wheel against an ITK with Python wrapping, and
# runs the wrapping's tests on it. That ITK is the build tree in GPUDISTANCE_WRAPPED_ITK, or else a small, cached one.
set -euo pipefail
# shellcheck source=scripts/wrapped-itk.sh
source "$(dirname "${BASH_SOURCE[0]}")/wrapped-itk.sh"

# The module writes into ITK's tree. So checkouts share one build of it beside that, and take turns.
build=$cache/module-build
site=$cache/site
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

# Makes the wheel in $cache/dist, compiling only what has changed.
# It does not fetch Highway, so that the result is the same with and without a network.
build_wheel() {
  local key setting value settings=()
  key=" $({ configuration_key && echo "$itk_build" "$python" && declare -f build_wheel; } | cksum)"
  # The mark in ITK's tree goes when that is built afresh.
  if ! is_complete "$build" "$key" || ! is_complete "$itk_build/Wrapping" "$key"; then
    rm -rf "$build"
    # The wheel is for ITK's Python, so that one must build it.
    "$python" -m venv "$build/builder"
    "$build/builder/bin/python" -m pip install --quiet --disable-pip-version-check scikit-build-core >&2 </dev/null
    mark_complete "$itk_build/Wrapping" "$key"
    mark_complete "$build" "$key"
  fi

  # The wrappers must be made with ITK's own tools, and are compiled like ITK's own.
  for setting in Python3_EXECUTABLE ITK_USE_SYSTEM_CASTXML CASTXML_EXECUTABLE ITK_USE_SYSTEM_SWIG SWIG_EXECUTABLE \
    CMAKE_CXX_FLAGS_MINSIZEREL; do
    value=$(itk_setting "$setting")
    [ -z "$value" ] || settings+=("--config-settings=cmake.define.$setting=$value")
  done
  say "building the itk-gpudistance wheel in $cache/dist"
  rm -rf "$cache/dist"
  CMAKE_BUILD_PARALLEL_LEVEL=$jobs CMAKE_ARGS="-DFETCHCONTENT_FULLY_DISCONNECTED=ON ${GPUDISTANCE_CMAKE_ARGS:-}" \
    logged "$cache/module.log" "${pip[@]}" wheel --verbose --no-build-isolation --no-deps --wheel-dir "$cache/dist" \
    --config-settings=build-dir="$build/cmake" --config-settings=cmake.build-type="$(itk_setting CMAKE_BUILD_TYPE)" \
    --config-settings=cmake.define.ITK_DIR="$itk_build" ${settings[@]+"${settings[@]}"} "$root/packaging/itk" ||
    die "the wheel did not build"
}

# Puts the wheel and ITK's own package into one folder, as pip would. The module's build has left its files among ITK's.
# They are not copied, so that the tests see only what the wheel holds.
install_wheel() {
  rm -rf "$site"
  logged "$cache/install.log" "${pip[@]}" install --no-deps --target "$site" "$cache"/dist/*.whl
  tar -C "$itk_build/Wrapping/Generators/Python" --exclude='*GPU*' --exclude='*DeviceImage*' -chf - itk itkConfig.py |
    tar -C "$site" -xf -
}

only_ptx_without_gpu
ensure tools has_tool compiler cmake ninja
if [ -n "${GPUDISTANCE_WRAPPED_ITK:-}" ]; then use_own_itk; else build_wrapped_itk; fi
python=$(itk_setting Python3_EXECUTABLE)
python=${python:-$(itk_setting _Python3_EXECUTABLE)}
"$python" -c 'import numpy, pytest' || die "the tests need NumPy and pytest in ITK's Python, $python"
pip=("$build/builder/bin/python" -m pip --disable-pip-version-check)

build_wheel
install_wheel
say "testing the wheel, with $(sed -n 's/^GPUDistance_BACK_ENDS:INTERNAL=//p' "$build/cmake/CMakeCache.txt")"
cd "$root/test/wrapping/itk"
PYTHONPATH=$site "$python" -B -m pytest "$@"
