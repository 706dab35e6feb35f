// The macros that depend on HWY_TARGET. It has no guard, since it is included again for each target.
#undef HWY_NAMESPACE
#undef HWY_ATTR
#undef HWY_BEFORE_NAMESPACE
#undef HWY_AFTER_NAMESPACE
#undef GPUDISTANCE_FEATURES
#undef GPUDISTANCE_VECTOR_BYTES

#if HWY_TARGET == GPUDISTANCE_AVX512
#  define HWY_NAMESPACE avx512
#  define GPUDISTANCE_FEATURES "avx2,fma,bmi,bmi2,avx512f,avx512vl,avx512dq,avx512bw"
#  define GPUDISTANCE_VECTOR_BYTES 64
#elif HWY_TARGET == GPUDISTANCE_AVX2
#  define HWY_NAMESPACE avx2
#  define GPUDISTANCE_FEATURES "avx2,fma,bmi,bmi2"
#  define GPUDISTANCE_VECTOR_BYTES 32
#elif defined(__GNUC__)
#  define HWY_NAMESPACE baseline
#  define GPUDISTANCE_VECTOR_BYTES 16
#else
#  define HWY_NAMESPACE baseline
#  define GPUDISTANCE_VECTOR_BYTES 1
#endif

#define GPUDISTANCE_PRAGMA_TEXT(text) _Pragma(#text)
#define GPUDISTANCE_PRAGMA(text) GPUDISTANCE_PRAGMA_TEXT(text)

#ifndef GPUDISTANCE_FEATURES
#  define HWY_ATTR
#  define HWY_BEFORE_NAMESPACE() static_assert(true)
#  define HWY_AFTER_NAMESPACE() static_assert(true)
#elif defined(__clang__)
#  define HWY_ATTR __attribute__((target(GPUDISTANCE_FEATURES)))
#  define HWY_BEFORE_NAMESPACE() \
    GPUDISTANCE_PRAGMA(clang attribute push(HWY_ATTR, apply_to = function)) static_assert(true)
#  define HWY_AFTER_NAMESPACE() _Pragma("clang attribute pop") static_assert(true)
#else
#  define HWY_ATTR __attribute__((target(GPUDISTANCE_FEATURES)))
#  define HWY_BEFORE_NAMESPACE() \
    _Pragma("GCC push_options") GPUDISTANCE_PRAGMA(GCC target GPUDISTANCE_FEATURES) static_assert(true)
#  define HWY_AFTER_NAMESPACE() _Pragma("GCC pop_options") static_assert(true)
#endif
