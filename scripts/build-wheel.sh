#!/usr/bin/env bash
# scripts/build-wheel.sh [PYTHON VERSION]: makes the complete manylinux wheel, in build-wheel/dist.
# docs/installing.md says what it holds. A wheel for 3.12 also serves every later Python, so that is the default, unless
# this machine's Python is 3.10 or 3.11.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
# shellcheck source=scripts/debian-source.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian-source.sh"

version=${1:-$(python3 --version 2>/dev/null | grep -oE '\b3\.1[01]\b' || echo 3.12)}
[[ $# -le 1 && $version =~ ^3\.[1-9][0-9]$ ]] || die "give a version of Python from 3.10 on, such as 3.12"
[ "$(uname -sm)" = 'Linux x86_64' ] || die "this script is for Linux on x86-64; elsewhere use pip wheel ."
build=$root/build-wheel
toolchain=$deps/wheel-toolchain
libraries=$deps/wheel-libraries
python=$deps/wheel-python-$version/bin/python
most_bytes=100000000 # PyPI takes no larger file.

# conda_environment NAME PACKAGE...: makes $deps/NAME with exactly these packages.
conda_environment() {
  is_complete "$deps/$1" " $*" && return
  rm -rf "${deps:?}/$1"
  conda_install "$@" >&2 </dev/null || die "could not install ${*:2}; put micromamba on the PATH"
  mark_complete "$deps/$1" " $*"
}

# Debian 13 has the releases that packaging/wheel names. On Debian they come from there, so that only the
# distribution's mirror has to be in reach.
unpack_debian_sources() {
  local pair work=$libraries/download
  for pair in itk=insighttoolkit5 highway=highway cli11=cli11 fmt=fmtlib json=nlohmann-json3; do
    download_source "${pair#*=}" "$work" trixie
    mkdir -p "$libraries/sources/${pair%=*}"
    tar -xf "$work"/*.orig.tar.?z -C "$libraries/sources/${pair%=*}" --strip-components 1 --exclude .ExternalData
  done
  rm -rf "$work"
}

build_libraries() {
  local key
  key=" $(cat "$root"/{packaging/wheel/CMakeLists.txt,cmake/ProgramModules.cmake} "$toolchain/.complete" | cksum)"
  is_complete "$libraries" "$key" && return
  say "building ITK and the other libraries into $libraries"
  rm -rf "$libraries"
  if grep -qsx ID=debian /etc/os-release; then unpack_debian_sources >&2; fi
  cmake -S "$root/packaging/wheel" -B "$libraries/build" -DSOURCES="$libraries/sources" \
    -DCMAKE_INSTALL_PREFIX="$libraries" >&2
  logged "$build/libraries.log" cmake --build "$libraries/build" || die "the libraries did not build"
  rm -rf "$libraries"/{build,sources}
  mark_complete "$libraries" "$key"
}

# The sysroot is the C library of manylinux_2_28. CUDA 12 runs on drivers from 525 on, and 12.9 knows Blackwell.
conda_environment wheel-toolchain sysroot_linux-64=2.28 gxx_linux-64=14 cuda-nvcc-impl=12.9 cuda-cuobjdump=12.9 \
  cmake ninja patchelf
conda_environment "wheel-python-$version" "python=$version" pip auditwheel wheel nanobind scikit-build-core

# Nothing of this machine's own may get into the wheel.
unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CUDAFLAGS CPATH LIBRARY_PATH CMAKE_ARGS CMAKE_PREFIX_PATH ITK_DIR PYTHONPATH
export PATH=$toolchain/bin:$PATH CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=$jobs
export CC=$toolchain/bin/x86_64-conda-linux-gnu-gcc CXX=$toolchain/bin/x86_64-conda-linux-gnu-g++
export CUDACXX=$toolchain/bin/nvcc CUDAHOSTCXX=$CXX
mkdir -p "$build"
build_libraries

say "building the wheel"
rm -rf "$build/raw" "$build/dist"
# This compiler's C++ library is newer than manylinux's, so the wheel holds it.
LDFLAGS=-static-libstdc++ SKBUILD_BUILD_DIR=$build/cmake-$version logged "$build/wheel.log" \
  "$python" -m pip wheel --verbose --no-build-isolation --no-deps --wheel-dir "$build/raw" "$root" \
  -C cmake.define.GPUDistance_USE_ITK=ON -C cmake.define.GPUDistance_USE_CUDA=ON \
  -C cmake.define.GPUDistance_ALL_GPUS=ON -C cmake.define.GPUDistance_WHEEL_LIBRARIES="$libraries" ||
  die "the wheel did not build"

# conda's compiler leaves the path of its own libraries in whatever it links.
"$python" -m wheel unpack --dest "$build/raw/files" "$build"/raw/*.whl >&2
patchelf --remove-rpath "$build"/raw/files/*/gpudistance/_engine*.so
cuobjdump --dump-ptx "$build"/raw/files/*/gpudistance/_engine*.so | "$python" "$root/scripts/check_ptx.py"
"$python" -m wheel pack --dest-dir "$build/raw" "$build"/raw/files/* >&2

"$python" -m auditwheel repair --plat manylinux_2_28_x86_64 --only-plat --wheel-dir "$build/dist" "$build"/raw/*.whl >&2
wheel=$(echo "$build"/dist/*.whl)
[ "$(wc -c <"$wheel")" -lt $most_bytes ] || { rm "$wheel" && die "the wheel would have over $most_bytes bytes"; }
echo "$wheel"
