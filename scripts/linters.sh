# shellcheck shell=bash
# What format.sh and lint.sh share. It is sourced, and moves to the top of the checkout.
# shellcheck source=scripts/python.sh
source "$(dirname "${BASH_SOURCE[0]}")/python.sh"
cd "$root" || exit
git rev-parse --git-dir >/dev/null 2>&1 || die "the formatters and linters ask git for the files, so they need a checkout"

# on_files PATTERN COMMAND...: runs the command on the project's files whose path matches, new ones included.
on_files() {
  local pattern=$1 file files=()
  shift
  while IFS= read -r -d '' file; do
    if [[ $file =~ $pattern && -f $file ]]; then files+=("$file"); fi
  done < <(git ls-files -z --cached --others --exclude-standard)
  [ ${#files[@]} = 0 ] || "$@" "${files[@]}"
}

# The versions are fixed, since another one lays code out differently or finds other faults.
clang_format() {
  ensure clang-format has_tool clang-format-14
  on_files '\.(h|hxx|cxx|cu|cuh)$' "$(find_clang_tool clang-format-14)" "$@"
}

python_tool() {
  python_environment linters ruff==0.17.8 mypy==2.5.0 'numpy>=2,<3'
  on_files "${python_files:-\.pyi?$}" "$deps/linters/bin/python" -m "$@"
}
