// The sites, at one bit a voxel. Each row is cut into words of 32 voxels, and each word is linked to the nearest sites
// before and after it. Any voxel's distance along its row is then two bit scans away, so that pass is never stored.
#ifndef gpudistance_steps_SiteBits_h
#define gpudistance_steps_SiteBits_h

#include "base/HostDevice.h"
#include "gpudistance/View.h"

namespace gpudistance
{
constexpr int WordBits = 32;

/** A position so far outside every image that a distance to it is known for no distance. */
constexpr int Nowhere = 1 << 29;

/** The image as rows. They run along the first axis that is longer than 1. */
struct Rows
{
  int axis;
  int length;
  int words;
  std::int64_t count;
  int rank;
  int size[MaximumRank];
  bool measured[MaximumRank];

  /** The bits of word `w` that are voxels. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  Valid(int w) const
  {
    return ~0U >> Max(0, (w + 1) * WordBits - length);
  }

  /** Writes the position of a row's first voxel on each axis. */
  GPUDISTANCE_SHARED_INLINE void
  Locate(std::int64_t row, int * position) const
  {
    for (int other = 0; other < rank; ++other)
    {
      const std::int64_t rest = other <= axis ? row : other + 1 < rank ? row / size[other] : 0;
      position[other] = other <= axis ? 0 : static_cast<int>(row - rest * size[other]);
      row = rest;
    }
  }
};

/** How the sites follow from the selected voxels. */
enum class SiteRule : std::uint8_t
{
  Selected,
  /** The selected voxels that have another kind among their neighbours. */
  Contour,
  /** Each voxel measures to the other kind. Along a row that is 1 further than the nearest voxel beside a change. */
  OtherKind
};

/** The positions in its row of the nearest sites outside a word, or -Nowhere and Nowhere. */
struct alignas(8) Links
{
  int before;
  int after;
};

/** How far the voxel at `position` is from the nearest site on each side, itself included. */
struct Gaps
{
  int before;
  int after;
};

GPUDISTANCE_SHARED_INLINE Gaps
GapsInWord(std::uint32_t sites, Links links, int position)
{
  const int bit = position & (WordBits - 1);
  const std::uint32_t low = sites << (WordBits - 1 - bit);
  const std::uint32_t high = sites >> bit;
  return { low != 0 ? LeadingZeros(low) : position - links.before,
           high != 0 ? TrailingZeros(high) : links.after - position };
}

struct SiteBits
{
  Rows rows;
  SiteRule rule;
  /** Row after row. Bits past a row's end are 0. */
  std::uint32_t * selected;
  /** For a contour, laid out alike: the voxels that are selected in their own row and in all the rows around it. */
  std::uint32_t * eroded;
  /** Word `w` of a row is at `FirstWord(row) + w * interleave` in both. */
  std::uint32_t * sites;
  Links * links;
  /** This many rows, `rowStep` apart, have their words side by side, so that a GPU thread reads a column in order. */
  int interleave;
  std::int64_t rowStep;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  FirstWord(std::int64_t row) const
  {
    if (interleave == 1)
      return row * rows.words;
    const std::int64_t step = row / rowStep;
    const std::int64_t block = step / interleave;
    return (block * rowStep + row - step * rowStep) * rows.words * interleave + step - block * interleave;
  }

  /** What to add to a gap. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  Bias() const
  {
    return rule == SiteRule::OtherKind ? 1 : 0;
  }

  /** A distance beyond this means that the row has no site. A batch axis reaches no neighbour. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  Reach() const
  {
    return rows.measured[rows.axis] ? static_cast<int>(MaximumSide) : 0;
  }
};

/** Calls `visit(words)` with the selected bits of each row around `row`, along the measured axes and in the image. */
GPUDISTANCE_VISITOR
template <typename TVisit>
GPUDISTANCE_SHARED_INLINE void
ForEachRowAround(const SiteBits & bits, std::int64_t row, TVisit visit)
{
  const Rows & rows = bits.rows;
  const std::uint32_t * words = bits.selected + row * rows.words;
  std::uint32_t hasLower = 0, hasUpper = 0;
  for (int axis = rows.axis + 1; axis < rows.rank; ++axis)
  {
    const std::int64_t rest = axis + 1 < rows.rank ? row / rows.size[axis] : 0;
    const std::int64_t position = row - rest * rows.size[axis];
    row = rest;
    hasLower |= rows.measured[axis] && position > 0 ? 1U << axis : 0;
    hasUpper |= rows.measured[axis] && position + 1 < rows.size[axis] ? 1U << axis : 0;
  }

  // Three rows at a time along the next axis. The further ones are an odometer whose wheels go 0, -1, +1.
  const int next = Min(rows.axis + 1, rows.rank - 1);
  const int down = (hasLower >> next & 1) != 0 ? rows.words : 0, up = (hasUpper >> next & 1) != 0 ? rows.words : 0;
  std::uint32_t atLower = 0, atUpper = 0;
  for (int axis = 0; axis < rows.rank;)
  {
    visit(words - down);
    visit(words);
    visit(words + up);
    std::int64_t stride = std::int64_t{ rows.words } * rows.size[next];
    for (axis = next + 1; axis < rows.rank; stride *= rows.size[axis++])
    {
      const std::uint32_t wheel = 1U << axis;
      const int from = (atUpper & wheel) != 0 ? 1 : (atLower & wheel) != 0 ? -1 : 0;
      const int to = from == 0 && (hasLower & wheel) != 0 ? -1 : from != 1 && (hasUpper & wheel) != 0 ? 1 : 0;
      words += (to - from) * stride;
      atLower = to < 0 ? atLower | wheel : atLower & ~wheel;
      atUpper = to > 0 ? atUpper | wheel : atUpper & ~wheel;
      if (to != 0)
        break;
    }
  }
}

/** The bits that a row's contour or changes are found from. */
GPUDISTANCE_SHARED_INLINE const std::uint32_t *
WordsAround(const SiteBits & bits, std::int64_t row)
{
  return (bits.rule == SiteRule::Contour ? bits.eroded : bits.selected) + row * bits.rows.words;
}

/** Word `w` of a row's sites, by a rule other than Selected. The last three are words w - 1 to w + 1 of WordsAround(),
 * or anything outside the row. */
GPUDISTANCE_SHARED_INLINE std::uint32_t
SiteWord(const SiteBits & bits,
         int w,
         std::uint32_t selected,
         std::uint32_t previous,
         std::uint32_t own,
         std::uint32_t following)
{
  const Rows & rows = bits.rows;
  const std::uint32_t valid = rows.Valid(w);
  // The voxels that are, or are beside in their row, a set bit; with `flip`, a clear one.
  const auto beside = [&](std::uint32_t flip)
  {
    const std::uint32_t here = (own ^ flip) & valid;
    const std::uint32_t before = w > 0 ? previous ^ flip : 0, after = w + 1 < rows.words ? following ^ flip : 0;
    return rows.measured[rows.axis] ? here | here << 1 | here >> 1 | before >> (WordBits - 1) | after << (WordBits - 1)
                                    : here;
  };
  return (selected & beside(~0U)) | (bits.rule == SiteRule::OtherKind ? ~selected & beside(0) & valid : 0);
}

/** The links that word `w` and the words before it, which gave `earlier`, give to the words outside them. */
GPUDISTANCE_SHARED_INLINE Links
OfferLinks(Links earlier, int w, std::uint32_t sites)
{
  if (sites == 0)
    return earlier;
  return { (w + 1) * WordBits - 1 - LeadingZeros(sites), Min(earlier.after, w * WordBits + TrailingZeros(sites)) };
}

/** Stores the site words `begin` to `end` of a row. Returns the links that they give to the words outside them.
 * For a whole row, the sites may take the place of the eroded bits. */
GPUDISTANCE_SHARED_INLINE Links
MarkSites(const SiteBits & bits, std::int64_t row, int begin, int end)
{
  const Rows & rows = bits.rows;
  const std::uint32_t * const selected = bits.selected + row * rows.words;
  const std::uint32_t * const around = WordsAround(bits, row);
  std::uint32_t * const sites = bits.sites + bits.FirstWord(row);
  Links offered{ -Nowhere, Nowhere };
  std::uint32_t previous = begin > 0 && bits.rule != SiteRule::Selected ? around[begin - 1] : 0;
  for (int w = begin; w < end; ++w)
  {
    std::uint32_t word = selected[w];
    if (bits.rule != SiteRule::Selected)
    {
      word = SiteWord(bits, w, word, previous, around[w], around[Min(w + 1, rows.words - 1)]);
      previous = around[w];
    }
    sites[std::int64_t{ w } * bits.interleave] = word;
    offered = OfferLinks(offered, w, word);
  }
  return offered;
}

/** Links the marked words `begin` to `end` of a row, given the nearest sites outside them. */
GPUDISTANCE_SHARED_INLINE void
LinkSites(const SiteBits & bits, std::int64_t row, int begin, int end, Links outside)
{
  std::int64_t at = bits.FirstWord(row) + std::int64_t{ begin } * bits.interleave;
  for (int w = begin; w < end; ++w, at += bits.interleave)
  {
    const std::uint32_t word = bits.sites[at];
    bits.links[at].before = outside.before;
    if (word != 0)
      outside.before = (w + 1) * WordBits - 1 - LeadingZeros(word);
  }
  for (int w = end - 1; w >= begin; --w)
  {
    at -= bits.interleave;
    const std::uint32_t word = bits.sites[at];
    bits.links[at].after = outside.after;
    if (word != 0)
      outside.after = w * WordBits + TrailingZeros(word);
  }
}
} // namespace gpudistance

#endif
