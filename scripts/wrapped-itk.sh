# shellcheck shell=bash
# Builds a small ITK with Python wrapping, from the source and the tools of a Debian system. It is sourced.
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
# shellcheck source=scripts/debian-source.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian-source.sh"

cache=${GPUDISTANCE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/gpudistance}
case $cache in /*) ;; *) cache=$PWD/$cache ;; esac
itk_source=$cache/itk-source
itk_build=$cache/itk-build
system_python=/usr/bin/python3 # The one that Debian's python3-* packages serve.

# Each module, type and dimension adds minutes. ITK's own wrapping does not build without the vectors.
itk_options=(
  -DCMAKE_BUILD_TYPE=MinSizeRel # Release would force link-time optimisation on the wrappers.
  -DCMAKE_C_FLAGS_MINSIZEREL='-O0 -DNDEBUG'
  -DCMAKE_CXX_FLAGS_MINSIZEREL='-O0 -DNDEBUG'
  -DBUILD_EXAMPLES=OFF
  -DBUILD_TESTING=OFF
  -DITK_FORBID_DOWNLOADS=ON
  -DITK_USE_KWSTYLE=OFF
  -DITK_BUILD_DEFAULT_MODULES=OFF
  -DITKGroup_Core=OFF
  -DModule_ITKBridgeNumPy=ON
  -DITK_WRAP_PYTHON=ON
  -DPython3_EXECUTABLE="$system_python"
  -DITK_USE_SYSTEM_CASTXML=ON
  -DITK_USE_SYSTEM_SWIG=ON
  -DITK_WRAP_IMAGE_DIMS='2;3'
  -DITK_WRAP_VECTOR_COMPONENTS='2;3'
  -DITK_WRAP_complex_float=OFF
  -DITK_WRAP_covariant_vector_float=OFF
  -DITK_WRAP_rgb_unsigned_char=OFF
  -DITK_WRAP_rgba_unsigned_char=OFF
)

# conda-forge has none of these in a version that the distribution's ITK is known to accept.
ensure_wrapping_tools() {
  have apt-get || die "without apt-get, build ITK with ITK_WRAP_PYTHON yourself and name it in GPUDISTANCE_WRAPPED_ITK"
  ensure_debian_packages castxml swig dpkg-dev python3-dev python3-numpy python3-pkg-resources python3-pytest python3-venv
}

fetch_itk_source() {
  local work=$cache/download
  say "fetching ITK's source with apt-get into $itk_source"
  rm -rf "$itk_source"
  download_source insighttoolkit5 "$work"
  dpkg-source --no-copy --no-check --extract "$work"/insighttoolkit5_*.dsc "$itk_source" >/dev/null
  rm -rf "$work" "$itk_source/data"

  # ITK 5.2 wraps a class of a module that is off here, and uses names that NumPy 1.24 and SWIG 4.1 removed.
  sed -i '/itk::MeshRegion/d' "$itk_source/Modules/Core/Common/wrapping/ITKCommonBase.wrap"
  sed -i 's/np\.bool\b/np.bool_/' "$itk_source/Wrapping/Generators/Python/itk/support/types.py"
  sed -i '/"std::ios_base_/d' "$itk_source/Wrapping/Generators/Python/PyBase/CMakeLists.txt"
}

# What ITK's build depends on, and CMake itself would not notice.
itk_key() {
  declare -f fetch_itk_source
  printf '%s\n' "${itk_options[@]}" "${CC:-}" "${CXX:-}"
  ${CXX:-c++} --version
  dpkg-query --show castxml swig python3-dev
}

# Leaves $itk_build up to date. An interrupted compilation goes on; any other fault in the cache starts it afresh.
build_wrapped_itk() {
  local key
  ensure_wrapping_tools
  key=" $(itk_key | cksum)"
  if is_complete "$itk_source" "$key" && is_complete "$itk_build" "$key" && compile_itk; then return; fi

  rm -rf "$itk_build"
  fetch_itk_source >&2 </dev/null
  mark_complete "$itk_source" "$key"
  say "building ITK in $itk_build, which takes a quarter of an hour on two cores"
  logged "$cache/itk.log" cmake -G Ninja -S "$itk_source" -B "$itk_build" "${itk_options[@]}" ||
    die "CMake failed on ITK"
  mark_complete "$itk_build" "$key"
  compile_itk || die "ITK did not build"
}

# The import leaves out our own module, which may be half built.
compile_itk() {
  logged "$cache/itk.log" ninja -C "$itk_build" -j "$jobs" &&
    PYTHONPATH=$itk_build/Wrapping/Generators/Python "$system_python" -c 'import itk; itk.PyBuffer, itk.PyCommand'
}
