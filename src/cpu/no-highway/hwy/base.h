// This folder stands in for Highway where a build has none, as when pip builds the Python package. It has only what our
// kernels call, on the vector types of GCC and Clang; any other compiler gets one lane. This file names the targets and
// chooses among them.
#ifndef gpudistance_cpu_hwy_base_h
#define gpudistance_cpu_hwy_base_h

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

// One bit a target, the best lowest.
#define GPUDISTANCE_AVX512 1
#define GPUDISTANCE_AVX2 2
#define GPUDISTANCE_BASELINE 4

#define HWY_RESTRICT __restrict
#ifdef __GNUC__
#  define HWY_INLINE inline __attribute__((always_inline))
#else
#  define HWY_INLINE inline
#endif

#define HWY_STATIC_DISPATCH(name) baseline::name
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) // MinGW does not align its stack for wide vectors.
#  define GPUDISTANCE_WIDE_TARGETS
#  define HWY_EXPORT(name) constexpr std::array name##ByTarget = { &avx512::name, &avx2::name, &baseline::name }
#  define HWY_DYNAMIC_DISPATCH(name) name##ByTarget[__builtin_ctzll(hwy::SupportedTargets())]
#else
#  define HWY_EXPORT(name) static_assert(true)
#  define HWY_DYNAMIC_DISPATCH(name) baseline::name
#endif

// Inside our own namespace, so that a program can link the real Highway too.
namespace gpudistance::hwy
{
inline std::atomic<std::int64_t> TargetsForTest{ 0 };

inline void
SetSupportedTargetsForTest(std::int64_t targets)
{
  TargetsForTest = targets;
}

inline std::int64_t
SupportedTargets()
{
  if (const std::int64_t forced = TargetsForTest; forced != 0)
    return forced;
#ifdef GPUDISTANCE_WIDE_TARGETS
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2"))
  {
    const bool wider = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                       __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    return (wider ? GPUDISTANCE_AVX512 : 0) | GPUDISTANCE_AVX2 | GPUDISTANCE_BASELINE;
  }
#endif
  return GPUDISTANCE_BASELINE;
}

inline const char *
TargetName(std::int64_t target)
{
  return target == GPUDISTANCE_AVX512 ? "AVX-512" : target == GPUDISTANCE_AVX2 ? "AVX2" : "baseline";
}
} // namespace gpudistance::hwy

#endif
