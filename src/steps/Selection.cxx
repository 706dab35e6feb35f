#include "steps/Selection.h"
#include "base/Cast.h"
#include "base/Message.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <numeric>

namespace gpudistance
{
namespace
{
std::uint64_t
NegativeZero(PixelType type)
{
  std::uint64_t bits = 0;
  VisitPixelBits(type, [&](auto zero) { bits = std::uint64_t{ 1 } << (CHAR_BIT * sizeof(zero) - 1); });
  return bits;
}

/** Returns the bits of `value` as a pixel of type `T`, unless it is NaN or the type cannot hold it. */
template <typename T>
std::optional<std::uint64_t>
TryPixelBits(const Value & value)
{
  const auto convert = [](auto number) -> std::optional<std::uint64_t>
  {
    if (!Holds<T>(number))
      return std::nullopt;
    const auto pixel = Narrow<T>(number, false);
    std::uint64_t bits = 0;
    VisitPixelBits(PixelTypeOf<T>(),
                   [&](auto raw)
                   {
                     std::memcpy(&raw, &pixel, Min(sizeof(raw), sizeof(pixel)));
                     bits = raw;
                   });
    return bits;
  };
  return std::visit(convert, value.GetNumber());
}

/** Sorts by one byte after the other. With thousands of keys, comparing them would take longer than a GPU's passes. */
void
SortKeys(std::vector<std::uint64_t> & keys)
{
  if (std::is_sorted(keys.begin(), keys.end()))
    return;
  std::uint64_t differing = 0;
  for (const std::uint64_t key : keys)
    differing |= key ^ keys.front();
  std::vector<std::uint64_t> sorted(keys.size());
  for (int shift = 0; differing != 0; shift += CHAR_BIT, differing >>= CHAR_BIT)
    if ((differing & UINT8_MAX) != 0)
    {
      std::size_t next[UINT8_MAX + 2] = {};
      for (const std::uint64_t key : keys)
        ++next[(key >> shift & UINT8_MAX) + 1];
      std::partial_sum(std::begin(next), std::end(next), next);
      for (const std::uint64_t key : keys)
        sorted[next[key >> shift & UINT8_MAX]++] = key;
      keys.swap(sorted);
    }
}
} // namespace

std::uint64_t
PixelBits(const Value & value, PixelType type, const char * role)
{
  if (const auto bits = VisitPixelType(type, [&](auto zero) { return TryPixelBits<decltype(zero)>(value); }))
    return *bits;
  const auto describe = [&](auto number)
  {
    return std::isnan(static_cast<double>(number))
             ? Message("the ", role, " is NaN, which equals no voxel; give a number")
             : Message("the ", role, " is ", number, ", which a ", PixelTypeName(type), " image cannot hold");
  };
  throw InvalidArgument(std::visit(describe, value.GetNumber()));
}

std::uint64_t
LabelKey(const Value & value, const Layout & image, const char * role)
{
  const std::uint64_t bits = PixelBits(value, image.type, role);
  if (image.isBool && bits > 1)
    throw InvalidArgument(Message("the ", role, " is ", bits, ", which a bool image cannot hold; give 0 or 1"));
  return !IsInteger(image.type) && bits == NegativeZero(image.type) ? 0 : bits;
}

void
CheckNotBackground(const MapOptions & options, const Layout & image, const char * verb)
{
  const std::uint64_t background = LabelKey(options.background, image, "background value");
  for (const Value & label : options.labels)
    if (LabelKey(label, image, "label") == background)
      throw InvalidArgument(
        Message("the background value is among the labels; to ", verb, " it, name another background"));
}

Selection
SelectKeys(std::vector<std::uint64_t> keys, bool inverted, const Layout & image)
{
  SortKeys(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

  // The two zeros are the only equal floats with different bits.
  if (!IsInteger(image.type) && keys.front() == 0)
    keys.insert(std::upper_bound(keys.begin(), keys.end(), NegativeZero(image.type)), NegativeZero(image.type));
  // True is any byte but 0.
  if (image.isBool && keys.front() == 1)
    return { { 0 }, !inverted };
  if (image.isBool && keys.back() == 1)
  {
    keys.resize(UINT8_MAX + 1);
    std::iota(keys.begin(), keys.end(), 0);
  }
  return { std::move(keys), inverted };
}

Selection
Select(Target target, const MapOptions & options, const Layout & image)
{
  std::vector<std::uint64_t> keys;
  keys.reserve(options.labels.size() + 2);
  for (const Value & label : options.labels)
    keys.push_back(LabelKey(label, image, "label"));
  if (options.labels.empty())
    keys.push_back(LabelKey(options.background, image, "background value"));
  return SelectKeys(std::move(keys), options.labels.empty() == (target == Target::Foreground), image);
}
} // namespace gpudistance
