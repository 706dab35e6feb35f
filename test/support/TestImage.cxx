#include "support/TestImage.h"

#include <algorithm>
#include <numeric>

namespace gpudistance::test
{
namespace
{
constexpr std::uint8_t Pattern = 0xA5;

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
  return static_cast<double>(GetExact(index));
}

void
TestImage::Set(std::int64_t index, double value)
{
  SetExact(index, value);
}

Exact
TestImage::GetExact(std::size_t index) const
{
  return Decode(m_Type, &bytes[ByteOffset(static_cast<std::int64_t>(index))]);
}

void
TestImage::SetExact(std::size_t index, Exact value)
{
  Encode(m_Type, value, &bytes[ByteOffset(static_cast<std::int64_t>(index))]);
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
  view.directions = directions;
  view.memory = memory;
  return view;
}
} // namespace gpudistance::test
