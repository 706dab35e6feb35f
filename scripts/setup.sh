# shellcheck shell=bash
# What the scripts share: find or install the dependencies, configure and build. docs/building.md is the manual.
# It is sourced, keeps to bash 3.2 for macOS, and prints only to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps=${GPUDISTANCE_DEPS:-$root/build-deps}
case $deps in /*) ;; *) deps=$PWD/$deps ;; esac
preset=${GPUDISTANCE_PRESET:-default}
build=$root/build-$preset
[ "$preset" != default ] || build=$root/build
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

say() { printf 'GPUDistance: %s\n' "$*" >&2; }
die() { say "$*" && exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

# logged FILE COMMAND...: shows the end of the command's output only if it fails.
logged() {
  local log=$1
  shift
  "$@" >"$log" 2>&1 </dev/null && return
  tail -n 60 "$log" >&2
  say "all of the output is in $log"
  return 1
}

# --- Private environments --------------------------------------------------------------------------------------------

# An environment gets its mark last, and the mark names its place. So one that was interrupted, or moved with the
# checkout, counts as absent and is made again.
is_complete() { [ "$(cat "$1/.complete" 2>/dev/null)" = "$1${2:-}" ]; }
mark_complete() { printf '%s\n' "$1${2:-}" >"$1/.complete"; }

# Lets this process find what the conda environment $1 holds, if there is one. Its programs come before the user's,
# which were too old, and its libraries after those that the user names.
use_environment() {
  local prefix=$deps/$1
  is_complete "$prefix" || return 0
  if [ "$1" = libraries ]; then
    [[ :${CMAKE_PREFIX_PATH:-} == *":$prefix" ]] ||
      export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$prefix
  else
    [[ :$PATH: == *":$prefix/bin:"* ]] || export PATH=$prefix/bin:$PATH
  fi
}

# --- Installing ------------------------------------------------------------------------------------------------------

conda_package() {
  case $1 in
    compiler) echo c-compiler cxx-compiler ;;
    cmake) echo 'cmake>=3.22' ;;
    ITK) echo libitk-devel=5.4 expat libtiff ;;
    hwy) echo 'libhwy>=1.0.3,<2' ;;
    CLI11) echo 'cli11>=2.1,<3' ;;
    fmt) echo 'fmt>=9' ;;
    GTest) echo gtest ;;
    cuobjdump) echo cuda-cuobjdump ;;
    VTK) echo 'vtk-base>=9.1,<10' vtk-io-ffmpeg tbb-devel ;; # The first one's CMake package needs the others.
    python) echo python=3.12 pip ;;
    clang++ | libfuzzer) echo clang clangxx compiler-rt ;;
    clang-format-*) echo "clang-format=${1##*-}" ;;
    clang-tidy-*) echo "clang-tools=${1##*-} clang=${1##*-}" ;;
    *) echo "$1" ;;
  esac
}

debian_package() {
  case $1 in
    compiler) echo g++ ;;
    ninja) echo ninja-build ;;
    ITK) echo libinsighttoolkit5-dev libexpat1-dev libfftw3-dev libpng-dev libtiff-dev ;; # ITK links these, but does not bring them.
    hwy) echo libhwy-dev ;;
    CLI11) echo libcli11-dev ;;
    fmt) echo libfmt-dev ;;
    nlohmann_json) echo nlohmann-json3-dev ;;
    GTest) echo libgtest-dev ;;
    VTK) echo libvtk9-dev ;;
    python) echo python3-venv ;;
    clang++ | libfuzzer) echo clang libclang-rt-dev ;;
    *) echo "$1" ;;
  esac
}

find_conda() {
  local tool
  for tool in micromamba "${MAMBA_EXE:-mamba}" mamba "${CONDA_EXE:-conda}" conda; do
    command -v "$tool" && return
  done
}

conda_install() {
  local prefix=$deps/$1 conda action=install packages
  shift
  conda=$(find_conda) || return
  read -r -a packages <<<"$(for need; do conda_package "$need"; done | tr '\n' ' ')"
  say "installing ${packages[*]} from conda-forge into $prefix"
  if ! is_complete "$prefix"; then
    action=create
    rm -rf "$prefix"
  fi
  mkdir -p "$deps" && rm -f "$prefix/.complete" &&
    CONDA_REGISTER_ENVS=false MAMBA_REGISTER_ENVS=false \
      "$conda" "$action" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}" &&
    mark_complete "$prefix"
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    env DEBIAN_FRONTEND=noninteractive "$@"
  else
    sudo env DEBIAN_FRONTEND=noninteractive "$@"
  fi
}

apt_install() {
  local packages
  have apt-get || return
  read -r -a packages <<<"$(for need; do debian_package "$need"; done | tr '\n' ' ')"
  say "installing ${packages[*]} with apt-get"
  # apt-get refuses to work until an interrupted installation is finished.
  [ -z "$(ls /var/lib/dpkg/updates 2>/dev/null)" ] || as_root dpkg --configure --pending || true
  # One unreachable source fails the update, but rarely the installation.
  as_root apt-get update -qq || true
  as_root apt-get install -qq --yes --no-install-recommends --fix-broken --no-remove "${packages[@]}"
}

# ensure ENVIRONMENT CHECK NEED...: installs each NEED for which `CHECK NEED` fails.
ensure() {
  local environment=$1 check=$2 need missing=()
  shift 2
  use_environment "$environment"
  for need; do
    "$check" "$need" || missing+=("$need")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  case ${GPUDISTANCE_INSTALLER:-auto} in
    auto) conda_install "$environment" "${missing[@]}" || apt_install "${missing[@]}" ;;
    conda) conda_install "$environment" "${missing[@]}" ;;
    apt) apt_install "${missing[@]}" ;;
    none) die "missing: ${missing[*]}; install them, or unset GPUDISTANCE_INSTALLER" ;;
    *) die "GPUDISTANCE_INSTALLER is '$GPUDISTANCE_INSTALLER'; use auto, conda, apt or none" ;;
  esac >&2 </dev/null || die "could not install ${missing[*]}; install them yourself, or put micromamba on the PATH"

  use_environment "$environment"
  hash -r
  for need in "${missing[@]}"; do
    "$check" "$need" || die "$need was installed, but is too old or unusable; see Requirements in docs/building.md"
  done
}

# --- Looking for what is there ---------------------------------------------------------------------------------------

has_tool() {
  case $1 in
    compiler) have "${CC:-cc}" && echo '#include <optional>' | ${CXX:-c++} -std=c++17 -x c++ -E - ;;
    cmake) cmake --version | grep -E 'version (3\.(2[2-9]|[3-9][0-9])|[4-9])\.' ;;
    python) python3 -c 'import ensurepip, sys, venv; sys.exit(sys.version_info < (3, 10))' ;;
    libfuzzer)
      echo 'extern "C" int LLVMFuzzerTestOneInput() { return 0; }' |
        clang++ -fsanitize=fuzzer,address -x c++ - -o /dev/null
      ;;
    clang-*) find_clang_tool "$1" ;;
    *) "$1" --version ;;
  esac >/dev/null 2>&1
}

# Prints the command for a name such as clang-format-14, which may be installed without its number.
find_clang_tool() {
  local tool
  for tool in "$1" "${1%-*}"; do
    case $("$tool" --version 2>/dev/null) in *"version ${1##*-}."*) command -v "$tool" && return ;; esac
  done
  return 1
}

has_library() {
  local version
  case $1 in
    ITK) version=5.2 ;;
    hwy) version=1.0.3 ;;
    CLI11) version=2.1 ;;
    fmt) version=9 ;;
    nlohmann_json) version=3.10 ;;
    GTest) version=1.11 ;;
    VTK) version=9.1 ;;
  esac
  mkdir -p "$build/probe"
  run_cmake -S "$root/scripts/probe" -B "$build/probe" -U '*_DIR' "-DPACKAGE=$1" "-DVERSION=$version" \
    >"$build/probe/$1.log" 2>&1
}

ensure_libraries() {
  say "looking for the libraries"
  if [ "$preset" = engine ]; then
    ensure libraries has_library hwy GTest
  else
    ensure libraries has_library ITK hwy CLI11 fmt nlohmann_json GTest
  fi
}

# --- Building --------------------------------------------------------------------------------------------------------

# Configures with Ninja and the user's own arguments.
run_cmake() {
  local arguments=()
  eval "arguments=(${GPUDISTANCE_CMAKE_ARGS:-})" # As the shell would split them, so that quotes work.
  cmake -G Ninja "$@" ${arguments[@]+"${arguments[@]}"}
}

# Where no GPU can run it, the CUDA back end is compiled only as far as PTX, which saves minutes.
only_ptx_without_gpu() { have nvidia-smi || export CUDAARCHS=${CUDAARCHS:-75-virtual}; }

# What a configured build depends on, and CMake itself would not notice.
configuration_key() {
  printf '%s\n' "$root" "${GPUDISTANCE_CMAKE_ARGS:-}" "${CMAKE_PREFIX_PATH:-}" "${ITK_DIR:-}" "${CC:-}" \
    "${CXX:-}" "${CUDACXX:-}" "${CUDAHOSTCXX:-}" "${CUDAARCHS:-}"
  command -v cmake ninja nvcc nvidia-smi || true
  cksum <"$root/CMakePresets.json"
}

is_configured() { [ "$(cat "$build/configured" 2>/dev/null)" = "$(configuration_key)" ]; }

# Prints what Ninja would build. Given its file's whole path, Ninja does not stop at CMake's check for new sources.
dry_run() { ninja -C "$build" -f "$build/build.ninja" -n "$@"; }

configure() {
  use_environment tools
  use_environment libraries
  # Where a library that the build found has since been removed, either CMake's rerun or the dry run fails.
  if is_configured && { ninja -C "$build" build.ninja && dry_run; } >/dev/null 2>&1; then return; fi

  ensure tools has_tool compiler cmake ninja
  (cd "$root" && cmake --list-presets) | grep -F "\"$preset\"" >/dev/null ||
    die "GPUDISTANCE_PRESET is '$preset'; \`cmake --list-presets\` shows the choices"
  rm -rf "$build/configured" "$build/CMakeCache.txt" "$build/CMakeFiles" "$build/probe"
  ensure_libraries

  say "configuring $build"
  if ! run_cmake -S "$root" -B "$build" --preset "$preset" >"$build/configure.log" 2>&1; then
    cat "$build/configure.log" >&2
    die "CMake failed"
  fi
  configuration_key >"$build/configured"
}

lacks_vtk() { grep -q '^VTK_DIR:.*-NOTFOUND$' "$build/CMakeCache.txt"; }

# VTK is large, so only the scripts that check or time its filter install it, and only for a build that looks for it.
configure_with_vtk() {
  configure
  lacks_vtk || return 0
  # conda's VTK brings an HDF5 and a C++ runtime that a program cannot link beside the distribution's ITK.
  local installer=${GPUDISTANCE_INSTALLER:-auto}
  if [ "$installer" = auto ] && have apt-get && grep -q '^ITK_DIR:.*=/usr/lib/' "$build/CMakeCache.txt"; then
    installer=apt
  fi
  GPUDISTANCE_INSTALLER=$installer ensure libraries has_library VTK
  rm "$build/configured"
  configure
  ! lacks_vtk || die "VTK is there, but the build cannot use it; see $build/configure.log"
}

# build_target TARGET: silent when there is nothing to do.
build_target() {
  configure
  case $(dry_run "$1" 2>&1) in *"no work to do"*) return ;; esac
  say "building $(sed -n 's/^GPUDistance_BACK_ENDS:INTERNAL=//p' "$build/CMakeCache.txt")"
  ninja -C "$build" -j "$jobs" "$1" >&2 </dev/null
}

# python_environment NAME PACKAGE...: makes $deps/NAME, a virtual environment with these packages from PyPI.
python_environment() {
  local prefix=$deps/$1
  shift
  if is_complete "$prefix" " $*" && "$prefix/bin/python" -c '' 2>/dev/null; then return; fi
  ensure python has_tool python
  say "installing $* from PyPI into $prefix"
  python3 -m venv --clear "$prefix"
  "$prefix/bin/python" -m pip install --quiet --disable-pip-version-check "$@" >&2 </dev/null
  mark_complete "$prefix" " $*"
}

# The libraries that write and read files for the programs' tests. 3D Slicer's own code is among them where PyPI has a
# wheel of it. Elsewhere the tests that need it are skipped.
programs_environment() {
  local linux='sys_platform=="linux" and platform_machine=="x86_64"'
  local macos='sys_platform=="darwin" and platform_machine=="arm64"'
  python_environment programs pytest numpy scipy nibabel Pillow tifffile pynrrd SimpleITK surface-distance absl-py \
    "slicer-core==5.13.*; python_version<\"3.14\" and ($linux or $macos)"
}
