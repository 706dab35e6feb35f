#!/usr/bin/env bash
# scripts/fuzz.sh [SECONDS [FUZZER...]]: fuzzes our parsers, by default each for three minutes.
# The corpus, and any input that shows a fault, stay in build-fuzz/fuzzing.
set -euo pipefail
export GPUDISTANCE_PRESET=fuzz
export CC=clang CXX=clang++ # As in the preset, for the search for libraries.
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

seconds=${1:-180}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || die "'$seconds' is no number of seconds"
fuzzers=(Arguments Files ItkFiles Segments Texts)
[ $# -gt 1 ] || set -- "$seconds" "${fuzzers[@]}"

ensure clang has_tool libfuzzer
build_target gpudistance_fuzzers
programs_environment
mkdir -p "$build/fuzzing"
cd "$build/fuzzing"
"$deps/programs/bin/python" "$root/test/fuzz/seeds.py"
for name in "${@:2}"; do
  [ -x "../bin/gpudistance_fuzz_$name" ] || die "there is no fuzzer '$name'; choose from ${fuzzers[*]}"
  say "fuzzing $name for $seconds seconds"
  # The libraries under ours leak when they refuse a file, which ends a real program anyway.
  ASAN_OPTIONS=detect_leaks=0 logged "$name.log" "../bin/gpudistance_fuzz_$name" "$name" -max_total_time="$seconds" \
    -rss_limit_mb=2048 -malloc_limit_mb=512 -timeout=10 -max_len=4096 -close_fd_mask=3 || die "$name has a fault"
  tail -n 1 "$name.log" >&2
done
