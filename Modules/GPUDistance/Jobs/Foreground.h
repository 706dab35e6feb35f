#ifndef gpudistance_app_Foreground_h
#define gpudistance_app_Foreground_h

#include "Support/Volume.h"

#include "gpudistance/Value.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace gpudistance::app
{
/** Which voxels are the foreground: those with one of the labels or, without any, all but the background value. */
struct Foreground
{
  Value background = 0;
  std::vector<Value> labels;
};

/** The value as a pixel, if that type can hold it: an integer exactly, a float after rounding. */
template <typename TPixel>
std::optional<TPixel>
AsPixel(const Value & value)
{
  return std::visit(
    [](auto number) -> std::optional<TPixel>
    {
      using Limits = std::numeric_limits<TPixel>;
      const auto real = static_cast<double>(number);
      bool fits = false;
      if constexpr (std::is_floating_point_v<TPixel>)
        fits =
          real == 0 || std::isinf(real) || (std::abs(real) <= Limits::max() && std::abs(real) >= Limits::denorm_min());
      else if constexpr (std::is_floating_point_v<decltype(number)>) // From 2^53 on, parsing may have rounded it.
        fits = real == std::trunc(real) && std::abs(real) < 0x1p53 && real >= static_cast<double>(Limits::min()) &&
               real <= static_cast<double>(Limits::max());
      else
        fits = real < 0 ? static_cast<std::int64_t>(number) >= static_cast<std::int64_t>(Limits::min())
                        : static_cast<std::uint64_t>(number) <= static_cast<std::uint64_t>(Limits::max());
      return fits ? std::make_optional(static_cast<TPixel>(number)) : std::nullopt;
    },
    value.GetNumber());
}

/** A Foreground in an image's own type. CheckValuesFit() must have passed. */
template <typename TPixel>
struct TypedForeground
{
  explicit TypedForeground(const Foreground & foreground)
    : background(AsPixel<TPixel>(foreground.background).value())
  {
    for (const Value & label : foreground.labels)
      labels.push_back(AsPixel<TPixel>(label).value());
  }

  [[nodiscard]] bool
  Contains(TPixel pixel) const
  {
    return labels.empty() ? pixel != background : std::find(labels.begin(), labels.end(), pixel) != labels.end();
  }

  TPixel background;
  std::vector<TPixel> labels;
};

/** Throws unless pixels of this type can hold the background value and the labels. */
void
CheckValuesFit(const Foreground & foreground, PixelType type);

struct Census
{
  bool hasForeground = false;
  bool hasBackground = false;
};

/** Looks at the voxels until it knows. Throws if a label that is `required` is not among them. */
Census
TakeCensus(const Volume & volume, const Foreground & foreground, const std::vector<Value> & required);

bool
HoldsOneValue(const Volume & volume);
} // namespace gpudistance::app

#endif
