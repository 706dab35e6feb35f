// Small tools for the code that both back ends compile.
#ifndef gpudistance_base_HostDevice_h
#define gpudistance_base_HostDevice_h

#include "gpudistance/Export.h"

#include <bitset>
#include <cstdint>

#ifdef _MSC_VER
#  include <intrin.h>
#endif

namespace gpudistance
{
template <typename T>
GPUDISTANCE_SHARED_INLINE constexpr T
Min(T a, T b)
{
  return b < a ? b : a;
}

template <typename T>
GPUDISTANCE_SHARED_INLINE constexpr T
Max(T a, T b)
{
  return a < b ? b : a;
}

template <typename T, typename TDivisor>
GPUDISTANCE_SHARED_INLINE constexpr T
CeilDivide(T count, TDivisor divisor)
{
  return (count + static_cast<T>(divisor) - 1) / static_cast<T>(divisor);
}

GPUDISTANCE_SHARED_INLINE int
CountBits(std::uint32_t bits)
{
#ifdef __CUDA_ARCH__
  return __popc(bits);
#else
  return static_cast<int>(std::bitset<32>(bits).count());
#endif
}

/** `bits` must not be 0. */
GPUDISTANCE_SHARED_INLINE int
LeadingZeros(std::uint32_t bits)
{
#if defined(__CUDA_ARCH__)
  return __clz(static_cast<int>(bits));
#elif defined(_MSC_VER)
  unsigned long highest = 0;
  _BitScanReverse(&highest, bits);
  return 31 - static_cast<int>(highest);
#else
  return __builtin_clz(bits);
#endif
}

/** `bits` must not be 0. */
GPUDISTANCE_SHARED_INLINE int
TrailingZeros(std::uint32_t bits)
{
#if defined(__CUDA_ARCH__)
  return __clz(static_cast<int>(__brev(bits)));
#elif defined(_MSC_VER)
  unsigned long lowest = 0;
  _BitScanForward(&lowest, bits);
  return static_cast<int>(lowest);
#else
  return __builtin_ctz(bits);
#endif
}
} // namespace gpudistance

#endif
