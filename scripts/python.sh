# shellcheck shell=bash
# What the scripts that need the Python package share. It is sourced.
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

package=$build/python

# Makes the checkout's wheel in $package/dist, compiling only what has changed, and unpacks it in $package/site.
# It does not fetch Highway, so that the result is the same with and without a network.
build_package() {
  local strict=OFF
  [ "$preset" != ci ] || strict=ON
  ensure tools has_tool compiler cmake ninja
  python_environment builder nanobind scikit-build-core
  mkdir -p "$package"
  # CMake would keep the compilers and options of an earlier run.
  local key
  key=$(CMAKE_PREFIX_PATH='' configuration_key)
  [ "$(cat "$package/configured" 2>/dev/null)" = "$key" ] || rm -rf "$package/cmake"
  printf '%s\n' "$key" >"$package/configured"
  rm -rf "$package/dist" "$package/site"

  local fixed="-DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DFETCHCONTENT_FULLY_DISCONNECTED=ON"
  say "building the Python package"
  local pip=("$deps/builder/bin/python" -m pip --quiet --disable-pip-version-check)
  CMAKE_BUILD_PARALLEL_LEVEL=$jobs SKBUILD_BUILD_DIR=$package/cmake \
    CMAKE_ARGS="$fixed -DGPUDistance_WARNINGS_AS_ERRORS=$strict ${GPUDISTANCE_CMAKE_ARGS:-}" \
    "${pip[@]}" wheel --no-build-isolation --no-deps --wheel-dir "$package/dist" "$root" >&2 </dev/null
  "${pip[@]}" install --no-deps --target "$package/site" "$package"/dist/*.whl >&2 </dev/null
}
