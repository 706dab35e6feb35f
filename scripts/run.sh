#!/usr/bin/env bash
# scripts/run.sh [ARGUMENTS]: installs what is missing, builds gpudistance and runs it. Without arguments, a demo.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

build_target gpudistance_cli
[ $# -gt 0 ] || set -- demo "$build/demo"
exec "$build/bin/gpudistance" "$@"
