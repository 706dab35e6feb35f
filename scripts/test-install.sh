#!/usr/bin/env bash
# scripts/test-install.sh [quick|WAY...]: installs the project in each way, by default all, with the commands that
# the manual prints. It works on a copy outside the checkout, and holds a map from each result against SciPy.
set -euo pipefail
# shellcheck source=scripts/python.sh
source "$(dirname "${BASH_SOURCE[0]}")/python.sh"
# shellcheck source=scripts/debian-source.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian-source.sh"

quick=(prefix archive fetch wheel sdist git)
all=("${quick[@]}" complete module slicer conda debian clang)
[ $# -gt 0 ] || set -- "${all[@]}"
[ "$*" != quick ] || set -- "${quick[@]}"
for way; do
  [[ " ${all[*]} " == *" $way "* ]] || die "there is no way '$way'; choose from ${all[*]}"
done

# snippet WORDS: prints the one block of the manual that has these words.
snippet() {
  awk -v words="$1" '/^```./ { block = ""; next }
    /^```$/ && index(block, words) { printf "%s", block; found++ }
    { block = block $0 "\n" }
    END { exit found != 1 }' "$root"/docs/{installing,slicer}.md || die "the manual has not one block with '$1'"
}

run_snippet() {
  local commands
  commands=$(snippet "$1")
  bash -euxc "$commands"
}

sample() { "$deps/programs/bin/python" "$root/test/install/sample.py" "$scratch" "$@"; }

# A program with CUDA in it must also start where there is neither the toolkit nor a driver.
check_program() {
  if ldd "$1" | grep -E 'libcuda|not found'; then die "$1 needs the libraries above"; fi
  "$1" distance "$scratch/labels.nrrd" map.nrrd --signed
  sample map.nrrd
}

check_python() {
  "$1" "$root/test/install/map_array.py" "$scratch/labels.npz" map.npy
  sample map.npy
}

# check_project WORDS [CMAKE ARGUMENTS]: builds a program whose CMakeLists.txt is the manual's block.
check_project() {
  mkdir user
  cp "$root/test/install/project/SignedMap.cxx" user/main.cxx
  snippet "$1" >user/CMakeLists.txt
  cmake -G Ninja -S user -B user/build "${@:2}"
  cmake --build user/build
  user/build/program "$scratch/labels.nrrd" project.nrrd
  sample project.nrrd
}

# Stands in for the manual's first build, which the tests have made already.
borrow_build() {
  build_target all
  ln -s "$build" build
}

new_python() {
  python3 -m venv "$work/python"
  export PATH=$work/python/bin:$PATH PIP_DISABLE_PIP_VERSION_CHECK=1
  unset CMAKE_PREFIX_PATH
}

test_python() {
  cd "$work"
  check_python python
  pip install pytest scipy SimpleITK
  python -m pytest --quiet "$root"/test/wrapping/python/test_{docs,drop_in,images}.py
}

install_and_use() {
  run_snippet 'cmake --install build'
  unset CMAKE_PREFIX_PATH
  check_program "$PREFIX/bin/gpudistance"
  check_project 'find_package(GPUDistance' -DCMAKE_PREFIX_PATH="$PREFIX"
}

way_prefix() {
  borrow_build
  install_and_use
}

way_archive() {
  borrow_build
  run_snippet cpack
  mkdir "$work/else where"
  tar -xf gpudistance-*.tar.gz -C "$work/else where" --strip-components 1
  for program in "$work/else where"/{bin/gpudistance,lib*/gpudistance/slicer-modules/GPUMargin}; do
    if ldd "$program" | grep -vE 'else where|linux-vdso|ld-linux|lib(c|m|mvec|dl|rt|pthread)\.so'; then
      die "the archive lacks the libraries above"
    fi
  done
  check_program "$work/else where/bin/gpudistance"
}

way_fetch() {
  configure
  check_project FetchContent -DURL="$URL" -DGPUDistance_USE_CUDA=OFF
}

# The tests' wheel, which has CUDA if this machine has.
way_wheel() {
  build_package
  new_python
  pip install "$package"/dist/*.whl
  test_python
}

# With a PATH that has no compiler, and in one process with the libraries that bring an ITK or a CUDA of their own.
way_complete() {
  only_ptx_without_gpu
  GPUDISTANCE_DEPS=$deps scripts/build-wheel.sh 3.12
  "$deps/wheel-python-3.12/bin/python" -m venv "$work/python"
  "$work/python/bin/pip" install build-wheel/dist/*.whl pytest scipy pandas SimpleITK itk-filtering itk-io
  cd "$work"
  PATH=$work/python/bin gpudistance demo
  PATH=$work/python/bin gpudistance distance "$scratch/labels.nrrd" map.nrrd --signed
  sample map.nrrd
  PATH=$work/python/bin python -m pytest --quiet "$root"/test/wrapping/python/test_{compare,docs,images,lazy*}.py
}

# This wheel fetches Highway, and must then run without it. Where there is apt-get, the distribution's archive stands in
# for the pinned one, so that only the distribution's mirror has to be in reach.
way_sdist() {
  new_python
  export CMAKE_ARGS="-DGPUDistance_USE_CUDA=OFF -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON" SKBUILD_BUILD_DIR=$work/cmake
  if have apt-get; then
    local hash archive
    download_source highway "$work/highway"
    read -r hash archive < <(sha256sum "$work"/highway/*.orig.tar.gz)
    CMAKE_ARGS+=" -DGPUDistance_HIGHWAY_URL=file://$archive -DGPUDistance_HIGHWAY_SHA256=$hash"
  fi
  run_snippet --sdist
  [ -f "$work/cmake/lib/libhwy.a" ] || die "the wheel was built without Highway"
  rm -rf "$work/cmake"
  if ldd "$work"/python/lib/*/site-packages/gpudistance/_engine*.so | grep hwy; then die "the wheel needs Highway"; fi
  test_python
}

# This wheel fails to fetch Highway, as where only PyPI is in reach.
way_git() {
  new_python
  export CMAKE_ARGS="-DGPUDistance_USE_CUDA=OFF -DGPUDistance_HIGHWAY_URL=file://$work/missing.tar.gz"
  run_snippet 'git+'
  test_python
}

# In Python with the wrapped ITK, and in C++ with a small new one that can read a file.
way_module() {
  only_ptx_without_gpu
  "$root/scripts/test-wrapping.sh" --quiet test_itk_manual.py
  # shellcheck source=scripts/wrapped-itk.sh
  source "$root/scripts/wrapped-itk.sh"
  PYTHONPATH=$itk_build/Wrapping/Generators/Python check_python "$system_python"

  export ITK_BUILD_TREE=$work/itk
  cmake -G Ninja -S "$itk_source" -B "$ITK_BUILD_TREE" -DBUILD_TESTING=OFF -DBUILD_EXAMPLES=OFF \
    -DITK_FORBID_DOWNLOADS=ON -DITK_BUILD_DEFAULT_MODULES=OFF -DITKGroup_Core=OFF -DModule_ITKIONRRD=ON
  cmake --build "$ITK_BUILD_TREE"
  run_snippet ITK_BUILD_TREE
  check_project 'COMPONENTS GPUDistance' -DITK_DIR="$ITK_BUILD_TREE"
}

# Against a stand-in for Slicer's CMake package, and the ITK that the tests use.
way_slicer() {
  configure
  only_ptx_without_gpu
  export SLICER_BUILD_TREE=$work/slicer
  mkdir "$SLICER_BUILD_TREE"
  cp -R test/Modules/slicer "$SLICER_BUILD_TREE/Slicer-build"
  run_snippet SLICER_BUILD_TREE
  build-extension/lib/Slicer-5.8/cli-modules/GPUDistanceMap "$scratch/labels.nrrd" map.nrrd
  sample map.nrrd
}

way_conda() {
  only_ptx_without_gpu
  ensure rattler-build has_tool rattler-build
  unset CMAKE_PREFIX_PATH
  run_snippet rattler-build
  "$(find_conda)" create --yes --quiet --prefix "$PREFIX" --override-channels --channel "file://$PWD/build-conda" \
    --channel conda-forge gpudistance
  check_program "$PREFIX/bin/gpudistance"
  check_python "$PREFIX/bin/python"
}

# The manual's build, then its installation and use.
build_anew() {
  cmake -B build -DGPUDistance_WARNINGS_AS_ERRORS=ON -DGPUDistance_USE_CUDA=OFF -DGPUDistance_USE_VTK=OFF \
    -DGPUDistance_BUILD_BENCHMARK=OFF
  run_snippet 'cmake --build build '
  ctest --test-dir build --parallel "$jobs" --output-on-failure
  install_and_use
}

way_debian() {
  unset CMAKE_PREFIX_PATH ITK_DIR
  apt_install ITK hwy CLI11 fmt nlohmann_json GTest || die "this way needs apt-get"
  build_anew
  grep '^ITK_DIR:.*=/usr/' build/CMakeCache.txt
}

way_clang() {
  ensure clang has_tool clang++
  export CC=clang CXX=clang++
  build=$work/search ensure_libraries
  build_anew
}

ensure tools has_tool compiler cmake ninja
programs_environment
use_environment python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
sample

# The checkout's files as they are now, as a repository of their own.
git init --quiet --initial-branch main "$scratch/origin"
git -C "$scratch/origin" --work-tree "$root" add --all
git -C "$scratch/origin" -c user.name=test -c user.email= commit --quiet --message Copy
export URL=file://$scratch/origin CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=$jobs
unset PYTHONPATH

for way; do
  say "installing: $way"
  work=$scratch/$way
  git clone --quiet "$URL" "$work/GPUDistance"
  # Inside an `if` or before an `||`, bash would ignore `set -e`.
  set +e
  (
    set -e
    cd "$work/GPUDistance"
    export PREFIX=$work/prefix
    "way_$way"
  ) >"$scratch/log" 2>&1 </dev/null
  status=$?
  set -e
  [ $status = 0 ] || { tail -n 80 "$scratch/log" >&2 && die "installing failed: $way"; }
  grep -h '^agrees with SciPy' "$scratch/log" >&2
  rm -rf "$work"
done
say "installed and checked: $*"
