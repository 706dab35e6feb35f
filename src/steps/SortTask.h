#ifndef gpudistance_steps_SortTask_h
#define gpudistance_steps_SortTask_h

#include "base/HostDevice.h"

namespace gpudistance
{
/** Returns the first number below `count` that passes a test, or else `count`. All later numbers must pass too. */
template <typename TTest>
GPUDISTANCE_SHARED_INLINE std::int64_t
FirstWhere(std::int64_t count, const TTest & passes)
{
  std::int64_t low = 0;
  for (std::int64_t high = count; low < high;)
    if (const std::int64_t middle = (low + high) / 2; passes(middle))
      high = middle;
    else
      low = middle + 1;
  return low;
}

/** Divides an array of `total` elements into `count` consecutive lists, which may be empty. */
struct Lists
{
  /** Where each list starts, and then where the last ends. */
  const std::int64_t * starts;
  std::int64_t count;
  std::int64_t total;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  ListOf(std::int64_t element) const
  {
    return FirstWhere(count, [&](std::int64_t list) { return starts[list + 1] > element; });
  }
};

/** Sorts each list of keys by their bits from `lowBit` up to `endBit`. The higher bits must be 0, and keys that differ
 * only in the lower ones may come in any order. There must be at least one key. */
struct SortTask
{
  std::uint64_t * keys;
  Lists lists;
  int lowBit;
  int endBit;
};

/** Returns how many bits a number needs. */
constexpr int
BitsIn(std::uint64_t number)
{
  int bits = 0;
  for (; number != 0; number /= 2)
    ++bits;
  return bits;
}
} // namespace gpudistance

#endif
