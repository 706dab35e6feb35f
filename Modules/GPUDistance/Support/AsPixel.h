#ifndef gpudistance_app_AsPixel_h
#define gpudistance_app_AsPixel_h

#include "gpudistance/PixelTypes.h"
#include "gpudistance/Value.h"

#include <cmath>
#include <limits>
#include <optional>

namespace gpudistance::app
{
/** Converts a value that the user typed to a pixel type. Returns nothing if the type cannot hold the value, if the
 * value would underflow to 0, or if parsing may have rounded it. */
template <typename TPixel>
std::optional<TPixel>
AsPixel(const Value & value)
{
  return std::visit(
    [](auto number) -> std::optional<TPixel>
    {
      const double size = std::abs(static_cast<double>(number));
      bool isLost = false;
      if constexpr (std::is_floating_point_v<TPixel>)
        isLost = size > 0 && size < std::numeric_limits<TPixel>::denorm_min();
      else // From 2^53 on, parsing may have rounded it.
        isLost = std::is_floating_point_v<decltype(number)> && size >= 0x1p53;
      return Holds<TPixel>(number) && !isLost ? std::make_optional(static_cast<TPixel>(number)) : std::nullopt;
    },
    value.GetNumber());
}
} // namespace gpudistance::app

#endif
