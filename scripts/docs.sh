#!/usr/bin/env bash
# scripts/docs.sh: installs what is missing, and builds the manual as a site in build-docs/html. A warning is an error.
# Nothing is compiled, since the references are drawn from the headers and from the Python sources.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
cd "$root"

ensure doxygen has_tool doxygen
# The versions are fixed, since another one gives other warnings. These still run on Python 3.10.
python_environment docs sphinx==8.1.3 myst-parser==4.0.1 breathe==5.1.0 furo==2025.12.19 'numpy>=2,<3'

say "building the manual"
rm -rf build-docs
doxygen docs/Doxyfile
# The pages' folder is the top of the checkout, so that a link to the changelog or to a source file works as on GitHub.
"$deps/docs/bin/python" -m sphinx --quiet --fail-on-warning --conf-dir docs --doctree-dir build-docs/doctrees \
  . build-docs/html
say "the manual is in $root/build-docs/html/index.html"
