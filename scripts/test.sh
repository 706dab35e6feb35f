#!/usr/bin/env bash
# scripts/test.sh [CTEST ARGUMENTS]: installs what is missing, builds everything and runs the tests.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

build_target all
exec ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
