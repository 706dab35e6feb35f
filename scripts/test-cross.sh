#!/usr/bin/env bash
# scripts/test-cross.sh [windows|arm]...: compiles the engine and its tests for other platforms, by default for both,
# and runs them under Wine and under QEMU. The builds have no CUDA. It needs Debian on x86-64, or a system like it.
set -euo pipefail
export GPUDISTANCE_PRESET=engine
export GPUDISTANCE_TEST_EFFORT=${GPUDISTANCE_TEST_EFFORT:-0.1}
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
# shellcheck source=scripts/debian-source.sh
source "$root/scripts/debian-source.sh"

# The toolchain files name Debian's compilers, so conda-forge's are of no use.
ensure_packages() { ensure_debian_packages dpkg-dev googletest "$@"; }

prepare_windows() {
  local library
  shared_highway=ON # The tests can then make the engine use each of the processor's instruction sets.
  ensure_packages g++-mingw-w64-x86-64-posix wine wine64
  export WINEPREFIX=$deps/wine WINEDEBUG=-all WINEPATH="$prefix/bin;"
  for library in libstdc++-6.dll libwinpthread-1.dll; do
    WINEPATH+="$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=$library)");"
  done
  # Wine would otherwise start and stop its services for each test, which takes seconds.
  mkdir -p "$WINEPREFIX"
  wineserver --persistent || true # It fails if an interrupted run has left one.
  trap 'wineserver --kill' EXIT
  logged "$deps/wine.log" wineboot
}

prepare_arm() {
  shared_highway=OFF
  ensure_packages g++-aarch64-linux-gnu qemu-user
}

# install_library SOURCE ARGUMENT...: builds a CMake project for the platform, and installs it in $prefix.
install_library() {
  local folder=$prefix/build
  rm -rf "$folder"
  cmake -G Ninja -B "$folder" "${cross[@]}" --install-prefix "$prefix" -DBUILD_TESTING=OFF -S "$@" &&
    ninja -C "$folder" -j "$jobs" install
}

install_libraries() {
  is_complete "$prefix" && return
  say "building GoogleTest and Highway for $platform in $prefix"
  rm -rf "$prefix"
  download_source highway "$prefix/source"
  logged "$prefix/unpack.log" dpkg-source --extract "$prefix"/source/*.dsc "$prefix/highway"
  logged "$prefix/googletest.log" install_library /usr/src/googletest -DBUILD_GMOCK=OFF
  logged "$prefix/highway.log" install_library "$prefix/highway" -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF \
    "-DBUILD_SHARED_LIBS=$shared_highway"
  rm -rf "${prefix:?}"/{build,highway,source}
  mark_complete "$prefix"
}

[ $# -gt 0 ] || set -- windows arm
for platform; do
  [[ $platform =~ ^(windows|arm)$ ]] || die "there is no platform '$platform'; choose from windows and arm"
done
have apt-get || die "this script takes its compilers and emulators from apt-get, which this system lacks"
ensure tools has_tool cmake ninja

for platform; do
  prefix=$deps/cross-$platform
  build=$root/build-cross-$platform
  # The engine asks for -O3 itself. The tests compile sooner with less.
  cross=(--toolchain "$root/cmake/toolchains/$platform.cmake" "-DCMAKE_PREFIX_PATH=$prefix"
    -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=-Og -DNDEBUG")
  "prepare_$platform"
  install_libraries

  say "building $build"
  mkdir -p "$build"
  logged "$build/configure.log" run_cmake -S "$root" -B "$build" --preset engine "${cross[@]}" \
    -DGPUDistance_USE_CUDA=OFF -DGPUDistance_WARNINGS_AS_ERRORS=ON -DCMAKE_REQUIRE_FIND_PACKAGE_hwy=ON
  ninja -C "$build" -j "$jobs" >&2 </dev/null
  # An emulator hides how much memory a program holds. QEMU itself grows with each thread that is started.
  ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error --exclude-regex MemoryStaysFlat
done
