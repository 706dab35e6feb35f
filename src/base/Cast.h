// Conversions between pixel types, which give the same results on both back ends.
#ifndef gpudistance_base_Cast_h
#define gpudistance_base_Cast_h

#include "base/PixelBits.h"

#ifdef __CUDACC__
#  include <cuda_fp16.h>
#endif

namespace gpudistance
{
/** Truncates and saturates, and takes NaN as 0. */
template <typename T, typename TReal>
GPUDISTANCE_SHARED_INLINE T
RealToInteger(TReal value)
{
  constexpr T lowest = std::numeric_limits<T>::lowest();
  constexpr T highest = std::numeric_limits<T>::max();
  // If TReal cannot hold `highest`, the cast rounds up to the first value that does not fit in T.
  if (value >= static_cast<TReal>(highest))
    return highest;
  if (value > static_cast<TReal>(lowest))
    return static_cast<T>(value);
  return value < 0 ? lowest : T{};
}

template <typename T, typename TInteger>
GPUDISTANCE_SHARED_INLINE T
Saturate(TInteger value)
{
  constexpr auto highest = Min<std::uint64_t>(std::numeric_limits<T>::max(), std::numeric_limits<TInteger>::max());
  if constexpr (std::is_signed_v<TInteger>)
    value = Max<TInteger>(value, std::numeric_limits<T>::lowest());
  return static_cast<T>(Min(value, static_cast<TInteger>(highest)));
}

/** Converts a pixel to the type that arithmetic is done in. */
template <typename TWork, typename T>
GPUDISTANCE_SHARED_INLINE TWork
Widen(T pixel)
{
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<T, Half>)
    // The instruction drops a NaN's sign, which Copysign can see.
    return static_cast<TWork>(
      copysignf(__half2float(__ushort_as_half(pixel.Bits())), __uint_as_float(pixel.Bits() << 16)));
  else
#endif
    return static_cast<TWork>(pixel);
}

template <typename TWork>
GPUDISTANCE_SHARED_INLINE Half
ToHalf(TWork value)
{
#ifdef __CUDA_ARCH__
  // Going through float is safe for integers: any integer that float would round is too large for a half anyway.
  const auto real = static_cast<std::conditional_t<std::is_same_v<TWork, double>, double, float>>(value);
  const __half half(real);
  return Half::FromBits(__half_as_ushort(half) | (signbit(real) ? 0x8000 : 0));
#else
  return { static_cast<double>(value) };
#endif
}

/** Converts a value to a pixel, rounding at most once. Between integers it wraps, unless `saturates` is set. */
template <typename T, typename TWork>
GPUDISTANCE_SHARED_INLINE T
Narrow(TWork value, [[maybe_unused]] bool saturates)
{
  if constexpr (std::is_integral_v<T> && std::is_integral_v<TWork>)
    return saturates ? Saturate<T>(value) : static_cast<T>(value);
  else if constexpr (std::is_integral_v<T>)
    return RealToInteger<T>(value);
  else if constexpr (std::is_floating_point_v<T>)
    return static_cast<T>(value);
  else if constexpr (!std::is_same_v<T, Half>)
    return T{ static_cast<decltype(T::real)>(value), 0 };
  else
    return ToHalf(value);
}
} // namespace gpudistance

#endif
