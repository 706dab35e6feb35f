// Sorts each list by itself, with a radix sort that skips the bits in which all the list's keys agree. Small whole
// numbers then take one or two passes, even as the bits of doubles.
#include "cpu/Sort.h"

#include <algorithm>
#include <utility>

namespace gpudistance::cpu
{
namespace
{
constexpr int DigitBits = 8;
constexpr int Digits = 1 << DigitBits;

/** Below this length, comparing the keys takes less time than going through the digits' counts. */
constexpr std::int64_t ShortList = 64;

void
SortList(std::uint64_t * keys, std::uint64_t * spare, std::int64_t count, int lowBit, int endBit)
{
  if (count < ShortList)
    return std::sort(keys, keys + count);
  std::uint64_t differing = 0;
  for (std::int64_t k = 1; k < count; ++k)
    differing |= keys[k] ^ keys[0];

  std::uint64_t *from = keys, *to = spare;
  for (int bit = lowBit; bit < endBit;)
  {
    if ((differing >> bit & 1) == 0)
    {
      ++bit;
      continue;
    }
    std::int64_t places[Digits] = {}, before = 0;
    for (std::int64_t k = 0; k < count; ++k)
      ++places[(from[k] >> bit) % Digits];
    for (std::int64_t & place : places)
      before += std::exchange(place, before);
    for (std::int64_t k = 0; k < count; ++k)
      to[places[(from[k] >> bit) % Digits]++] = from[k];
    std::swap(from, to);
    bit += DigitBits;
  }
  if (from != keys)
    std::copy_n(from, count, keys);
}
} // namespace

void
SortLists(const SortTask & task, std::int64_t begin, std::int64_t end, std::uint64_t * spare)
{
  // The lists take turns in the same spare room, which so stays in the cache.
  const std::int64_t * const starts = task.lists.starts;
  for (std::int64_t list = begin; list < end; ++list)
    SortList(
      task.keys + starts[list], spare + starts[begin], starts[list + 1] - starts[list], task.lowBit, task.endBit);
}
} // namespace gpudistance::cpu
