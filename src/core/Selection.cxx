#include "core/Selection.h"
#include "core/Cast.h"
#include "core/Message.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace gpudistance
{
std::uint64_t
PixelBits(const Value & value, PixelType type, const char * role)
{
  std::uint64_t bits = 0;
  const auto convert = [&](auto number)
  {
    if (std::isnan(static_cast<double>(number)))
      throw InvalidArgument(Message("the ", role, " is NaN, which equals no voxel; give a number"));
    VisitPixelType(type,
                   [&](auto zero)
                   {
                     using T = decltype(zero);
                     if (!Holds<T>(number))
                       throw InvalidArgument(Message(
                         "the ", role, " is ", number, ", which a ", PixelTypeName(type), " image cannot hold"));
                     const auto pixel = Narrow<T>(number, false);
                     VisitPixelBits(type,
                                    [&](auto raw)
                                    {
                                      std::memcpy(&raw, &pixel, Min(sizeof(raw), sizeof(pixel)));
                                      bits = raw;
                                    });
                   });
  };
  std::visit(convert, value.GetNumber());
  return bits;
}

Selection
Select(Target target, const MapOptions & options, PixelType type)
{
  Selection selection;
  for (const Value & label : options.labels)
    selection.keys.push_back(PixelBits(label, type, "label"));
  if (options.labels.empty())
    selection.keys.push_back(PixelBits(options.background, type, "background value"));
  selection.inverted = options.labels.empty() == (target == Target::Foreground);

  auto & keys = selection.keys;
  if (!IsInteger(type))
  {
    // The two zeros are the only equal floats with different bits.
    const std::uint64_t minusZero = PixelBits(-0.0, type, "zero");
    if (std::any_of(keys.begin(), keys.end(), [&](std::uint64_t key) { return (key & ~minusZero) == 0; }))
      keys.insert(keys.end(), { 0, minusZero });
  }
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return selection;
}
} // namespace gpudistance
