#include "support/TestImage.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <tuple>

namespace gpudistance::test
{
namespace
{
constexpr std::uint8_t Pattern = 0xA5;

template <typename TVisit>
void
WithType(PixelType type, const TVisit & visit)
{
  using Types = std::tuple<std::uint8_t,
                           std::int8_t,
                           std::uint16_t,
                           std::int16_t,
                           std::uint32_t,
                           std::int32_t,
                           std::uint64_t,
                           std::int64_t,
                           float,
                           double>;
  std::apply([&](auto... zero) { ((PixelTypeOf<decltype(zero)>() == type ? visit(zero) : void()), ...); }, Types());
}

std::size_t
Bytes(PixelType type)
{
  std::size_t bytes = 0;
  WithType(type, [&](auto zero) { bytes = sizeof(zero); });
  return bytes;
}
} // namespace

std::int64_t
Between(Random & random, std::int64_t low, std::int64_t high)
{
  return low + static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(high - low + 1));
}

bool
Chance(Random & random, double share)
{
  return static_cast<double>(random() >> 11) < share * 0x1p53;
}

std::int64_t
Count(const Extents & size)
{
  return std::accumulate(size.begin(), size.end(), std::int64_t{ 1 }, std::multiplies<>());
}

Extents
Position(std::int64_t index, const Extents & size)
{
  Extents position(size.size());
  for (std::size_t axis = 0; axis < size.size(); index /= size[axis++])
    position[axis] = index % size[axis];
  return position;
}

TestImage::TestImage(PixelType type, const Extents & size, Random * scatter)
  : m_Type(type)
  , m_Size(size)
{
  std::int64_t pixels = Count(size);
  if (scatter != nullptr)
  {
    std::vector<std::size_t> order;
    for (std::size_t axis = 0; axis < size.size(); ++axis)
      order.insert(order.begin() + Between(*scatter, 0, static_cast<std::int64_t>(axis)), axis);
    m_Stride.resize(size.size());
    pixels = Between(*scatter, 1, 2);
    m_First = Between(*scatter, 0, 1);
    for (const std::size_t axis : order)
    {
      const bool flipped = Chance(*scatter, 0.3);
      m_Stride[axis] = flipped ? -pixels : pixels;
      m_First += flipped ? (size[axis] - 1) * pixels : 0;
      pixels *= size[axis] + Between(*scatter, 0, 1);
    }
    ++pixels;
  }
  bytes.assign(pixels * Bytes(type), Pattern);
}

TestImage::TestImage(PixelType type, const Extents & size, const Values & values, Random * scatter)
  : TestImage(type, size, scatter)
{
  for (std::int64_t index = 0; index < Count(size); ++index)
    Set(index, values.at(index));
}

std::size_t
TestImage::ByteOffset(std::int64_t index) const
{
  std::int64_t offset = m_Stride.empty() ? index : m_First;
  for (std::size_t axis = 0; axis < m_Stride.size(); index /= m_Size[axis++])
    offset += index % m_Size[axis] * m_Stride[axis];
  return offset * Bytes(m_Type);
}

double
TestImage::Get(std::int64_t index) const
{
  double value = 0;
  WithType(m_Type,
           [&](auto pixel)
           {
             std::memcpy(&pixel, &bytes[ByteOffset(index)], sizeof(pixel));
             value = static_cast<double>(pixel);
           });
  return value;
}

void
TestImage::Set(std::int64_t index, double value)
{
  WithType(m_Type,
           [&](auto zero)
           {
             const auto pixel = static_cast<decltype(zero)>(value);
             std::memcpy(&bytes[ByteOffset(index)], &pixel, sizeof(pixel));
           });
}

Values
TestImage::All() const
{
  Values values(Count(m_Size));
  for (std::size_t index = 0; index < values.size(); ++index)
    values[index] = Get(static_cast<std::int64_t>(index));
  return values;
}

bool
TestImage::GapsAreUntouched() const
{
  std::vector<std::uint8_t> rest = bytes;
  for (std::int64_t index = 0; index < Count(m_Size); ++index)
    std::fill_n(&rest[ByteOffset(index)], Bytes(m_Type), Pattern);
  return std::all_of(rest.begin(), rest.end(), [](std::uint8_t byte) { return byte == Pattern; });
}

View
TestImage::ViewAt(void * storage, Memory memory) const
{
  View view;
  view.data = static_cast<std::uint8_t *>(storage) + m_First * Bytes(m_Type);
  view.type = m_Type;
  view.size = m_Size;
  view.stride = m_Stride;
  view.spacing = spacing;
  view.memory = memory;
  return view;
}
} // namespace gpudistance::test
