#!/usr/bin/env bash
# scripts/format.sh: formats all C++, CUDA and Python in place.
set -euo pipefail
# shellcheck source=scripts/linters.sh
source "$(dirname "${BASH_SOURCE[0]}")/linters.sh"

clang_format -i
python_tool ruff check --quiet --select I --fix
python_tool ruff format --quiet
