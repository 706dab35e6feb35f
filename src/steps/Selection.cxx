#include "steps/Selection.h"
#include "base/Cast.h"
#include "base/Message.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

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

std::uint64_t
LabelKey(const Value & value, const Layout & image, const char * role)
{
  const std::uint64_t bits = PixelBits(value, image.type, role);
  if (image.isBool && bits > 1)
    throw InvalidArgument(Message("the ", role, " is ", bits, ", which a bool image cannot hold; give 0 or 1"));
  return !IsInteger(image.type) && bits == PixelBits(-0.0, image.type, "zero") ? 0 : bits;
}

Selection
Select(Target target, const MapOptions & options, const Layout & image)
{
  Selection selection;
  auto & keys = selection.keys;
  for (const Value & label : options.labels)
    keys.push_back(LabelKey(label, image, "label"));
  if (options.labels.empty())
    keys.push_back(LabelKey(options.background, image, "background value"));
  selection.inverted = options.labels.empty() == (target == Target::Foreground);
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

  // The two zeros are the only equal floats with different bits.
  if (!IsInteger(image.type) && keys.front() == 0)
    keys.push_back(PixelBits(-0.0, image.type, "zero"));
  // True is any byte but 0.
  if (image.isBool && keys.front() == 1)
    return { { 0 }, !selection.inverted };
  if (image.isBool && keys.back() == 1)
  {
    keys.resize(UINT8_MAX + 1);
    std::iota(keys.begin(), keys.end(), 0);
  }
  return selection;
}
} // namespace gpudistance
