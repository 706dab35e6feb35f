// Compiles the file that HWY_TARGET_INCLUDE names once for each wide target. That file then goes on as the baseline.
// HWY_TARGET_TOGGLE flips in between, which reopens the guards of the headers that depend on the target.
#ifndef gpudistance_cpu_hwy_foreach_target_h
#define gpudistance_cpu_hwy_foreach_target_h

#include "base.h"

#ifdef GPUDISTANCE_WIDE_TARGETS
#  define HWY_ONCE 0
#  define HWY_TARGET GPUDISTANCE_AVX512
#  include HWY_TARGET_INCLUDE

#  define HWY_TARGET_TOGGLE
#  undef HWY_TARGET
#  define HWY_TARGET GPUDISTANCE_AVX2
#  include HWY_TARGET_INCLUDE

#  undef HWY_TARGET_TOGGLE
#  undef HWY_TARGET
#  undef HWY_ONCE
#endif

#define HWY_ONCE 1
#define HWY_TARGET GPUDISTANCE_BASELINE

#endif
