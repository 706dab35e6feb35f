#!/usr/bin/env bash
# scripts/test-pip.sh: installs the Python package into fresh environments, from a wheel and from the checkout's last
# commit by its git URL, and uses each outside the checkout.
set -euo pipefail
# shellcheck source=scripts/python.sh
source "$(dirname "${BASH_SOURCE[0]}")/python.sh"

build_package
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH CMAKE_PREFIX_PATH

try_install() {
  say "pip install $1"
  python3 -m venv --clear fresh
  local pip=(fresh/bin/python -m pip --quiet --disable-pip-version-check)
  "${pip[@]}" install "$1"
  fresh/bin/python -c 'import gpudistance; assert gpudistance.distance([1, 0, 0]).tolist() == [0, 1, 2]'
  "${pip[@]}" install pytest scipy SimpleITK
  fresh/bin/python -m pytest --quiet "$root"/test/wrapping/python/test_{docs,drop_in,images}.py
}

try_install "$package"/dist/*.whl
# The wheel has CUDA if this machine has, so this one goes without.
CMAKE_ARGS=-DGPUDistance_USE_CUDA=OFF try_install "git+$(python3 -c 'import pathlib, sys
print(pathlib.Path(sys.argv[1]).as_uri())' "$root")"
