#!/usr/bin/env bash
# scripts/test-kernels.sh: on a GPU, runs over 10,000 random cases on each route, and the kernels under
# compute-sanitizer.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

{ have nvidia-smi && have compute-sanitizer; } || die "this needs an NVIDIA GPU, and compute-sanitizer on the PATH"
build_target all
seeded='EqualBruteForce|AgreesWithTheCpu|PointToANearestSite|HoldsAllThatGrows|TiesDoNotDepend'
GPUDISTANCE_TEST_EFFORT=20 ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error \
  --tests-regex "($seeded)[A-Za-z]*/CudaOn(Host|Device)" --exclude-regex 'LongAxes|SimulatedGpu'
for tool in memcheck racecheck; do
  GPUDISTANCE_TEST_EFFORT=0.1 compute-sanitizer --error-exitcode 1 --tool $tool "$build/bin/gpudistance_engine_tests" \
    --gtest_filter='*/CudaOnDevice:-Giant*:Large*:Running*:*Whose*:*LongLine*:*Thousands*'
  GPUDISTANCE_TEST_EFFORT=1 compute-sanitizer --error-exitcode 1 --tool $tool "$build/bin/gpudistance_engine_tests" \
    --gtest_filter='LongAxes.OfHundreds*/CudaOnDevice'
done
GPUDISTANCE_TEST_EFFORT=0.2 compute-sanitizer --error-exitcode 1 "$build/bin/gpudistance_stress_tests" \
  --gtest_filter='EveryGpuJob.*/CudaOnHost'
