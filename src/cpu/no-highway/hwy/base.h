// This folder is the fallback for a build that has no Highway, such as a pip install that can reach only PyPI. It
// offers just the part of Highway's interface that our kernels use, on the vector types of GCC and Clang. Any other
// compiler gets vectors of one lane. This file names the targets (instruction sets), and picks one at run time.
#ifndef gpudistance_cpu_hwy_base_h
#define gpudistance_cpu_hwy_base_h

#include <array>
#include <atomic>
#include <cstdint>

#define HWY_RESTRICT __restrict
#ifdef __GNUC__
#  define HWY_INLINE inline __attribute__((always_inline))
#else
#  define HWY_INLINE inline
#endif

#define HWY_TARGET hwy::Targets::HWY_NAMESPACE
#define HWY_STATIC_DISPATCH(name) baseline::name
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) // MinGW does not align its stack for wide vectors.
#  define GPUDISTANCE_WIDE_TARGETS
#  define GPUDISTANCE_HAS(feature) __builtin_cpu_supports(feature)
#  define HWY_EXPORT(name) constexpr std::array name##ByTarget = { &avx512::name, &avx2::name, &baseline::name }
#  define HWY_DYNAMIC_DISPATCH(name) name##ByTarget[__builtin_ctzll(hwy::SupportedTargets())]
#else
#  define GPUDISTANCE_HAS(feature) false
#  define HWY_EXPORT(name) static_assert(true)
#  define HWY_DYNAMIC_DISPATCH(name) baseline::name
#endif

// Inside our own namespace, so that a program can link the real Highway too.
namespace gpudistance::hwy
{
/** One bit for each target, under the name of its namespace. As in Highway, the best target has the lowest bit. */
struct Targets
{
  static constexpr std::int64_t avx512 = 1, avx2 = 2, baseline = 4;
};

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
  if (!(GPUDISTANCE_HAS("avx2") && GPUDISTANCE_HAS("fma") && GPUDISTANCE_HAS("bmi") && GPUDISTANCE_HAS("bmi2")))
    return Targets::baseline;
  if (GPUDISTANCE_HAS("avx512f") && GPUDISTANCE_HAS("avx512vl") && GPUDISTANCE_HAS("avx512dq") &&
      GPUDISTANCE_HAS("avx512bw"))
    return Targets::avx512 | Targets::avx2 | Targets::baseline;
  return Targets::avx2 | Targets::baseline;
}

inline const char *
TargetName(std::int64_t target)
{
  return target == Targets::avx512 ? "AVX-512" : target == Targets::avx2 ? "AVX2" : "baseline";
}

HWY_INLINE void
Prefetch([[maybe_unused]] const void * data)
{
#ifdef __GNUC__
  __builtin_prefetch(data);
#endif
}
} // namespace gpudistance::hwy

#endif
