#include "IO/Nifti/Nifti.h"

#include <algorithm>
#include <cmath>
#include <limits>

// A writer that is to store real numbers as integers spreads them over the integers' whole range, and keeps the scale
// as float32. Label 1 then comes back as 0.9882 or 1.00000006, and the background need not come back as 0.

namespace gpudistance::app
{
namespace
{
template <typename TStored, typename TReal>
void
Scale(const TStored * first, const TStored * last, double slope, double offset, TReal * scaled)
{
  const auto valueOf = [&](TStored stored) { return slope * static_cast<double>(stored) + offset; };
  const auto isNearWhole = [&](TStored stored, double slack)
  {
    constexpr double precision = 2 * std::numeric_limits<float>::epsilon();
    const double value = valueOf(stored);
    return std::abs(value - std::rint(value)) <= slack + precision * (std::abs(value - offset) + std::abs(offset));
  };

  // If each value is the step that comes nearest to a whole number, they were whole numbers.
  const auto isLarge = [](TStored stored) { return std::abs(static_cast<double>(stored)) >= 127; };
  const bool isSpread = std::is_integral_v<TStored> && std::abs(slope) < 1 && std::any_of(first, last, isLarge);
  const double halfStep = std::abs(slope) / 2;
  const bool areLabels =
    isSpread && std::all_of(first, last, [&](TStored stored) { return isNearWhole(stored, halfStep); });
  std::transform(first,
                 last,
                 scaled,
                 [&](TStored stored)
                 {
                   const double value = valueOf(stored);
                   // Adding 0 makes -0 into 0.
                   return static_cast<TReal>(areLabels || isNearWhole(stored, 0) ? std::rint(value) + 0.0 : value);
                 });
}
} // namespace

void
ApplyScale(const Volume & stored, double slope, double offset, const Volume & scaled)
{
  WithPixelType(stored.type,
                [&](auto zero)
                {
                  const auto * first = static_cast<const decltype(zero) *>(stored.pixels.get());
                  const auto * last = first + VoxelCount(stored.geometry) * stored.components;
                  if (scaled.type == PixelType::Float32)
                    Scale(first, last, slope, offset, static_cast<float *>(scaled.pixels.get()));
                  else
                    Scale(first, last, slope, offset, static_cast<double *>(scaled.pixels.get()));
                });
}
} // namespace gpudistance::app
