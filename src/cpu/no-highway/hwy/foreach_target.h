// Compiles the file that HWY_TARGET_INCLUDE names once for each wide target. That file then goes on as the baseline.
// HWY_TARGET_TOGGLE flips in between, which reopens the guards of the headers that depend on the target.
#ifndef gpudistance_cpu_hwy_foreach_target_h
#define gpudistance_cpu_hwy_foreach_target_h

#include "base.h"

#ifdef GPUDISTANCE_WIDE_TARGETS
#  define GPUDISTANCE_PRAGMA_TEXT(text) _Pragma(#  text)
#  define GPUDISTANCE_PRAGMA(text) GPUDISTANCE_PRAGMA_TEXT(text) static_assert(true)
#  ifdef __clang__
#    define HWY_BEFORE_NAMESPACE() GPUDISTANCE_PRAGMA(clang attribute push(HWY_ATTR, apply_to = function))
#    define HWY_AFTER_NAMESPACE() GPUDISTANCE_PRAGMA(clang attribute pop)
#  else
#    define HWY_BEFORE_NAMESPACE() _Pragma("GCC push_options") GPUDISTANCE_PRAGMA(GCC target GPUDISTANCE_FEATURES)
#    define HWY_AFTER_NAMESPACE() GPUDISTANCE_PRAGMA(GCC pop_options)
#  endif
#  define HWY_ATTR __attribute__((target(GPUDISTANCE_FEATURES)))
#  define HWY_ONCE 0

#  define HWY_NAMESPACE avx512
#  define GPUDISTANCE_FEATURES "avx2,fma,bmi,bmi2,avx512f,avx512vl,avx512dq,avx512bw"
#  include HWY_TARGET_INCLUDE
#  undef HWY_NAMESPACE
#  undef GPUDISTANCE_FEATURES

#  define HWY_TARGET_TOGGLE
#  define HWY_NAMESPACE avx2
#  define GPUDISTANCE_FEATURES "avx2,fma,bmi,bmi2"
#  include HWY_TARGET_INCLUDE
#  undef HWY_TARGET_TOGGLE
#  undef HWY_NAMESPACE

#  undef HWY_BEFORE_NAMESPACE
#  undef HWY_AFTER_NAMESPACE
#  undef HWY_ATTR
#  undef HWY_ONCE
#endif

#define HWY_NAMESPACE baseline
#define HWY_BEFORE_NAMESPACE() static_assert(true)
#define HWY_AFTER_NAMESPACE() static_assert(true)
#define HWY_ATTR
#define HWY_ONCE 1

#endif
