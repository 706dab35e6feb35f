// Conversions between the three forms of a squared distance: the value that a pass computes with (`TWork`), the cell
// that is stored for each voxel between passes, and the finished result.
#ifndef gpudistance_steps_Values_h
#define gpudistance_steps_Values_h

#include "base/HostDevice.h"

#include <cmath>
#include <limits>
#include <type_traits>

namespace gpudistance
{
/** The value of a voxel that has found no site yet. The integer value leaves room to add a squared offset. */
template <typename TWork>
GPUDISTANCE_SHARED_INLINE constexpr TWork
NoSite()
{
  if constexpr (std::is_integral_v<TWork>)
    return 1U << 31;
  else
    return std::numeric_limits<TWork>::infinity();
}

template <typename TCell, typename TWork>
GPUDISTANCE_SHARED_INLINE TCell
ToCell(TWork value)
{
  if constexpr (std::is_integral_v<TCell>)
    return value < NoSite<TWork>() ? static_cast<TCell>(value) : ~0U;
  else if constexpr (std::is_integral_v<TWork>)
    return value < NoSite<TWork>() ? static_cast<TCell>(value) : NoSite<TCell>();
  else
    return static_cast<TCell>(value);
}

/** `scale` converts the cell to the pass's own unit. Integer types are chosen only where `scale` is 1. */
template <typename TWork, typename TCell>
GPUDISTANCE_SHARED_INLINE TWork
FromCell(TCell cell, [[maybe_unused]] TWork scale)
{
  if constexpr (std::is_integral_v<TCell>)
    return cell != ~0U ? static_cast<TWork>(cell) : NoSite<TWork>();
  else if constexpr (std::is_integral_v<TWork>)
    return cell < NoSite<TCell>() ? static_cast<TWork>(cell) : NoSite<TWork>();
  else
    return static_cast<TWork>(cell) * scale;
}

/** The square of a distance along a row. */
template <typename TWork>
GPUDISTANCE_SHARED_INLINE TWork
FromRowDistance(int distance, int reach, [[maybe_unused]] TWork scale)
{
  TWork square = static_cast<TWork>(distance) * static_cast<TWork>(distance);
  if constexpr (!std::is_integral_v<TWork>)
    square *= scale;
  return distance <= reach ? square : NoSite<TWork>();
}

/** The correctly rounded root of a finite value. */
template <typename T>
GPUDISTANCE_SHARED_INLINE T
Root(T value)
{
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<T, float>)
  {
    // CUDA's sqrtf runs these same steps, but branches to a slow path for 0, and distance maps are full of zeros.
    float reciprocal;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(fmaxf(value, 1e-30f)));
    const float guess = value * reciprocal;
    return fmaf(fmaf(-guess, guess, value), 0.5f * reciprocal, guess);
  }
  else
#endif
    return std::sqrt(value);
}

/** Turns a squared distance, in units of the last axis's squared spacing, into the result. */
template <typename T>
struct Finish
{
  /** The spacing and the maximum distance; their squares for a squared result. */
  T scale;
  T limit;
  /** The results where there is no site. */
  T emptyPositive;
  T emptyNegative;

  /** `value` must be finite. */
  template <bool VSquared, typename TWork>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE T
  Magnitude(TWork value) const
  {
    const T magnitude = (VSquared ? static_cast<T>(value) : Root(static_cast<T>(value))) * scale;
    return Min(magnitude, limit);
  }

  /** Negates by subtracting, so that 0 stays +0. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE static T
  Signed(T magnitude, bool negative)
  {
    return negative ? T{} - magnitude : magnitude;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE T
  Empty(bool negative) const
  {
    return negative ? emptyNegative : emptyPositive;
  }
};
} // namespace gpudistance

#endif
