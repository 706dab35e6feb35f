// Packs an image into one bit for each voxel, which says whether the voxel is selected. It compares the bit patterns of
// 32 voxels at a time with the selection's keys, so one kernel serves all the pixel types of one size. If the keys are
// many, it searches them instead, once for each value in the 32 voxels.
#include "run/Backends.h"
#include "cpu/Kernels.h"
#include "cpu/Targets.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/PackBits.cxx"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gpudistance::cpu::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

/** One search of the keys takes as long as comparing a word with keys of this many bytes in all. */
constexpr std::size_t BytesInSearch = 16;

template <typename T>
HWY_INLINE std::uint32_t
MatchWord(const T * voxels, const std::uint64_t * keys, std::size_t keyCount)
{
  const hn::CappedTag<T, WordBits> d;
  constexpr std::size_t lanes = hn::MaxLanes(hn::CappedTag<T, WordBits>());
  std::uint32_t word = 0;
  for (std::size_t first = 0; first < WordBits; first += lanes)
  {
    const auto values = hn::LoadU(d, voxels + first);
    auto matches = hn::Eq(values, hn::Set(d, static_cast<T>(keys[0])));
    for (std::size_t k = 1; k < keyCount; ++k)
      matches = hn::Or(matches, hn::Eq(values, hn::Set(d, static_cast<T>(keys[k]))));
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(d, matches, bytes);
    for (std::size_t b = 0; 8 * b < lanes; ++b)
      word |= std::uint32_t{ bytes[b] } << (first + 8 * b);
  }
  return word;
}

/** Matches words with many keys. It remembers its last search, since a label image repeats its values. */
template <typename T>
struct KeySearch
{
  HWY_INLINE std::uint32_t
  Match(const T * voxels)
  {
    std::uint32_t word = 0, left = ~0U;
    // A word of noise needs a search for nearly every voxel, so stop where comparing with all the keys is cheaper.
    for (std::size_t spent = 0; spent < count * sizeof(T); spent += BytesInSearch)
    {
      const std::uint32_t same = MatchWord(voxels, &last, 1);
      word |= isKey ? same : 0;
      left &= ~same;
      if (left == 0)
        return word;
      T next{};
      std::memcpy(&next, voxels + TrailingZeros(left), sizeof(T));
      last = next;
      isKey = IsAmong(next, keys, count);
    }
    return MatchWord(voxels, keys, count);
  }

  const std::uint64_t * keys;
  std::size_t count;
  std::uint64_t last = keys[0];
  bool isKey = true;
};

template <typename T>
void
PackWordsOf(const Layout & input,
            const Selection & selection,
            const Rows & rows,
            std::int64_t begin,
            std::int64_t end,
            std::uint32_t * words)
{
  const std::int64_t stride = input.stride[rows.axis];
  const std::uint32_t flip = selection.inverted ? ~0U : 0;
  const std::uint64_t * keys = selection.keys.data();
  const std::size_t keyCount = selection.keys.size();
  const int wordsInPlace = stride == 1 ? rows.length / WordBits : 0;
  const bool searches = keyCount * sizeof(T) > BytesInSearch;
  KeySearch<T> search{ keys, keyCount };
  T gathered[WordBits] = {};
  for (std::int64_t row = begin / rows.words; row * rows.words < end; ++row)
  {
    const T * const voxels = static_cast<const T *>(input.data) + input.Offset(row * rows.length);
    const auto last = static_cast<int>(Min<std::int64_t>(rows.words, end - row * rows.words));
    for (auto w = static_cast<int>(Max<std::int64_t>(0, begin - row * rows.words)); w < last; ++w)
    {
      const T * word = voxels + std::int64_t{ w } * WordBits * stride;
      if (w >= wordsInPlace)
      {
        for (int k = 0; k < Min(WordBits, rows.length - w * WordBits); ++k)
          std::memcpy(gathered + k, word + k * stride, sizeof(T));
        word = gathered;
      }
      *words++ = ((searches ? search.Match(word) : MatchWord(word, keys, keyCount)) ^ flip) & rows.Valid(w);
    }
  }
}

void
PackWordsForTarget(const Layout & input,
                   const Selection & selection,
                   const Rows & rows,
                   std::int64_t begin,
                   std::int64_t end,
                   std::uint32_t * words)
{
  VisitPixelBits(input.type,
                 [&](auto zero) { PackWordsOf<decltype(zero)>(input, selection, rows, begin, end, words); });
}

const char *
NameOfTarget()
{
  return hwy::TargetName(HWY_TARGET);
}
} // namespace gpudistance::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gpudistance::cpu
{
HWY_EXPORT(PackWordsForTarget);
HWY_EXPORT(NameOfTarget);

void
PackWords(const Layout & input,
          const Selection & selection,
          const Rows & rows,
          std::int64_t begin,
          std::int64_t end,
          std::uint32_t * words)
{
  HWY_DYNAMIC_DISPATCH(PackWordsForTarget)(input, selection, rows, begin, end, words);
}

const char *
InstructionSet()
{
  return HWY_DYNAMIC_DISPATCH(NameOfTarget)();
}
} // namespace gpudistance::cpu
#endif
