// Packs an image into one bit for each voxel, which says whether the voxel is selected. It compares the bit patterns of
// 32 voxels at a time with the selection's keys, so one kernel serves all the pixel types of one size.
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
      *words++ = (MatchWord(word, keys, keyCount) ^ flip) & rows.Valid(w);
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
