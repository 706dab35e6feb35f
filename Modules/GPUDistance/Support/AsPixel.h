#ifndef gpudistance_app_AsPixel_h
#define gpudistance_app_AsPixel_h

#include "gpudistance/Value.h"

#include <cmath>
#include <limits>
#include <optional>

namespace gpudistance::app
{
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
} // namespace gpudistance::app

#endif
