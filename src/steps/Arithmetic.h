// The arithmetic that C lacks or leaves undefined. Integer results wrap, and no operation traps.
#ifndef gpudistance_steps_Arithmetic_h
#define gpudistance_steps_Arithmetic_h

#include "base/HostDevice.h"

#include <cmath>
#include <type_traits>

namespace gpudistance::math
{
/** Converts an integer to uint64, because sums and products are defined to wrap only in an unsigned type. */
GPUDISTANCE_SHARED_INLINE std::uint64_t
Bits(std::uint64_t value)
{
  return value;
}

template <typename T>
GPUDISTANCE_SHARED_INLINE bool
IsNegative([[maybe_unused]] T value)
{
  if constexpr (std::is_signed_v<T>)
    return value < 0;
  else
    return false;
}

template <typename T>
GPUDISTANCE_SHARED_INLINE std::uint64_t
NegatedIf(bool negates, T value)
{
  return negates ? 0 - Bits(value) : Bits(value);
}

template <typename T>
GPUDISTANCE_SHARED_INLINE std::uint64_t
Magnitude(T value)
{
  return NegatedIf(IsNegative(value), value);
}

template <typename T>
GPUDISTANCE_SHARED_INLINE std::uint64_t
Quotient(T x, T y)
{
  return y == 0 ? 0 : NegatedIf(IsNegative(x) != IsNegative(y), Magnitude(x) / Magnitude(y));
}

template <typename T>
GPUDISTANCE_SHARED_INLINE T
Fmod(T x, T y)
{
  if constexpr (std::is_integral_v<T>)
    return y == 0 ? 0 : static_cast<T>(NegatedIf(IsNegative(x), Magnitude(x) % Magnitude(y)));
  else
    return std::fmod(x, y);
}

/** Python's `%`. */
template <typename T>
GPUDISTANCE_SHARED_INLINE T
Modulo(T x, T y)
{
  const T rest = Fmod(x, y);
  if constexpr (!std::is_integral_v<T>)
    if (rest == 0)
      return std::copysign(rest, y);
  return rest != 0 && IsNegative(rest) != IsNegative(y) ? rest + y : rest;
}

/** Returns the remainder of a division whose quotient is rounded to nearest, with ties to even. */
template <typename T>
GPUDISTANCE_SHARED_INLINE std::uint64_t
NearestRest(T x, T y)
{
  if (y == 0)
    return 0;
  const std::uint64_t quotient = Magnitude(x) / Magnitude(y);
  const std::uint64_t rest = Magnitude(x) - quotient * Magnitude(y);
  const std::uint64_t gap = Magnitude(y) - rest;
  const bool roundsUp = gap < rest || (gap == rest && quotient % 2 == 1);
  return NegatedIf(IsNegative(x) != roundsUp, roundsUp ? gap : rest);
}

/** A negative exponent is a division, which truncates. */
template <typename T>
GPUDISTANCE_SHARED_INLINE std::uint64_t
Power(T x, T y)
{
  if (IsNegative(y) && Magnitude(x) != 1)
    return 0;
  std::uint64_t power = 1;
  for (std::uint64_t base = Bits(x), exponent = Magnitude(y); exponent != 0; exponent /= 2, base *= base)
    power *= exponent % 2 == 1 ? base : 1;
  return power;
}

/** IEEE 754's `minimum`: NaN propagates, and -0 is below +0. */
template <typename T>
GPUDISTANCE_SHARED_INLINE T
Lesser(T x, T y)
{
  return x < y || std::isnan(x) || (x == y && std::signbit(x)) ? x : y;
}

template <typename T>
GPUDISTANCE_SHARED_INLINE T
Fraction(T x)
{
  return std::copysign(std::isinf(x) ? T{} : x - std::trunc(x), x);
}

/** Computes in double, because CUDA's float version loses its relative accuracy near the function's negative roots. */
GPUDISTANCE_SHARED_INLINE double
LogGamma(double x)
{
#if defined(__GLIBC__) && !defined(__CUDA_ARCH__)
  int sign = 0; // lgamma would write it to a global, from every thread.
  return lgamma_r(x, &sign);
#else
  return std::lgamma(x);
#endif
}

#ifdef __CUDACC__
/** Older releases of CUDA have no intrinsic for this. */
__device__ inline float
FastTanh(float x)
{
  asm("tanh.approx.f32 %0, %0;" : "+f"(x));
  return x;
}
#endif
} // namespace gpudistance::math

#endif
