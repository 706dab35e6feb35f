#ifndef gpudistance_test_TestImage_h
#define gpudistance_test_TestImage_h

#include "support/Numbers.h"

#include <random>

namespace gpudistance::test
{
using Values = std::vector<double>;
using Random = std::mt19937_64;

/** From `low` to `high`, both included; the same numbers with every standard library. */
std::int64_t
Between(Random & random, std::int64_t low, std::int64_t high);

bool
Chance(Random & random, double share);

template <typename T>
T
OneOf(Random & random, const std::vector<T> & choices)
{
  return choices[Between(random, 0, static_cast<std::int64_t>(choices.size()) - 1)];
}

std::int64_t
Count(const Extents & size);

/** The position on each axis of the voxel with a linear index. */
Extents
Position(std::int64_t index, const Extents & size);

/** A host image of any pixel type. Its bytes start as a pattern that no test expects. */
class TestImage
{
public:
  /** With `scatter`, the axes are stored in a random order, some flipped and some with gaps. */
  TestImage(PixelType type, const Extents & size, Random * scatter = nullptr);

  TestImage(PixelType type, const Extents & size, const Values & values, Random * scatter = nullptr);

  /** By linear index. */
  [[nodiscard]] double
  Get(std::int64_t index) const;
  void
  Set(std::int64_t index, double value);

  /** The same for every value of every real type. A complex pixel gives its real part. */
  [[nodiscard]] Exact
  GetExact(std::size_t index) const;
  void
  SetExact(std::size_t index, Exact value);

  [[nodiscard]] Values
  All() const;

  /** Whether the gaps between the pixels still hold the pattern. */
  [[nodiscard]] bool
  GapsAreUntouched() const;

  /** The image as it would lie in a copy of its bytes at `storage`. */
  [[nodiscard]] View
  ViewAt(void * storage, Memory memory) const;

  View
  HostView()
  {
    return ViewAt(bytes.data(), Memory::Host);
  }

  std::vector<double> spacing;
  Directions directions;
  std::vector<std::uint8_t> bytes;

private:
  [[nodiscard]] std::size_t
  ByteOffset(std::int64_t index) const;

  PixelType m_Type;
  Extents m_Size;
  Extents m_Stride;
  std::int64_t m_First = 0;
};
} // namespace gpudistance::test

#endif
