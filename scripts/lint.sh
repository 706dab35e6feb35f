#!/usr/bin/env bash
# scripts/lint.sh [format|python|shell|workflows|docs|ptx|tidy]...: installs the linters that are missing and runs them, by default all.
set -euo pipefail
# shellcheck source=scripts/linters.sh
source "$(dirname "${BASH_SOURCE[0]}")/linters.sh"

failures=

lint_format() {
  clang_format --dry-run --Werror
  python_tool ruff format --diff --quiet
}

lint_python() {
  python_tool ruff check
  python_files='^(benchmark|examples|scripts|wrapping)/.*\.pyi?$' python_tool mypy
}

lint_shell() {
  ensure shellcheck has_tool shellcheck
  on_files '\.sh$|^\.ci/run$' shellcheck --external-sources
}

lint_workflows() {
  GPUDISTANCE_INSTALLER=conda ensure actionlint has_tool actionlint
  on_files '^\.github/workflows/' actionlint
}

lint_docs() {
  scripts/docs.sh
}

lint_ptx() {
  build_package
  grep -q '^GPUDistance_BACK_ENDS:.*CPU back end alone' "$package/cmake/CMakeCache.txt" &&
    { say "there is no PTX to check without nvcc" && return; }
  GPUDISTANCE_INSTALLER=conda ensure cuobjdump has_tool cuobjdump
  cuobjdump --dump-ptx "$package"/site/gpudistance/_engine*.so | python3 scripts/check_ptx.py
}

# Prints the sources that can be parsed, each ended by a NUL. Without the toolkit, those of the CUDA back end cannot.
parsable() {
  local file
  for file; do
    if [ "$file" = src/cuda/Absent.cxx ] || grep -qF "/$file\"" "$build/compile_commands.json"; then
      printf '%s\0' "$file"
    elif [[ $file != wrapping/python/* ]]; then
      say "clang-tidy leaves out $file, which this build does not compile"
    fi
  done
}

# Debian's ITK 5.2 has a header that refuses every compiler but GCC. This prints it without the refusal, or nothing
# for another ITK. Once Clang has read that copy, the include guard keeps it from reading the original.
itk_header_for_clang() {
  local header
  header=$(sed -n 's|^ITK_DIR:.*=\(.*\)/lib/cmake/|\1/include/|p' "$build/CMakeCache.txt")/itk_compiler_detection.h
  [ ! -f "$header" ] || sed '/error Unsupported compiler/d' "$header"
}

# tidy_in BUILD [ARGUMENTS]: checks the sources that it reads, as that build compiles them.
tidy_in() {
  # The build's compiler judges warnings; clang would add others, and stumble on flags that it does not know.
  xargs -0 -n 1 -P "$jobs" "$(find_clang_tool clang-tidy-22)" -p "$1" --quiet --extra-arg=-w "${@:2}"
}

lint_tidy() {
  configure_with_vtk
  build_package
  ensure clang-tidy has_tool clang-tidy-22
  itk_header_for_clang >"$build/ForClang.h"
  on_files '\.cxx$' parsable | tidy_in "$build" "--extra-arg=--include=$build/ForClang.h"
  # The package's build also has the kernels without Highway.
  on_files '^wrapping/python/.*\.cxx$|^src/cpu/AxisPass\.cxx$' printf '%s\0' | tidy_in "$package/cmake"
}

[ $# -gt 0 ] || set -- format python shell workflows docs ptx tidy
for check; do
  declare -F "lint_$check" >/dev/null || die "there is no check '$check'; choose from format, python, shell, workflows, docs, ptx and tidy"
done

for check; do
  say "lint: $check"
  # All checks run, each to its first failure. Inside an `if` or before an `||`, bash would ignore `set -e`.
  set +e
  (
    set -e
    "lint_$check"
  )
  status=$?
  set -e
  [ $status = 0 ] || failures="$failures $check"
done
[ -z "$failures" ] || die "lint failed:$failures"
say "lint passed"
