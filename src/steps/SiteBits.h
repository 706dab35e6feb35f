// The sites are the voxels that distances are measured to. They are stored at one bit a voxel, and each row of the
// image is cut into words of 32 bits. Each word has links: the positions of the row's nearest sites before and after
// the word. Two bit scans then give any voxel's distance along its row, so the rows need no pass of their own.
#ifndef gpudistance_steps_SiteBits_h
#define gpudistance_steps_SiteBits_h

#include "base/HostDevice.h"
#include "gpudistance/View.h"
#include "steps/Region.h"

namespace gpudistance
{
constexpr int WordBits = 32;

/** Stands for a missing site. It lies so far outside every image that a distance to it exceeds any real distance. */
constexpr int Nowhere = 1 << 29;

/** The image as `count` rows of `length` voxels, or `words` words. Rows run along the first axis longer than 1. */
struct Rows
{
  int axis;
  int length;
  int words;
  std::int64_t count;
  int rank;
  int size[MaximumRank];
  bool measured[MaximumRank];

  [[nodiscard]] std::int64_t
  TotalWords() const
  {
    return count * words;
  }

  /** Returns a mask of the bits in word `w` that lie inside the row. */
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
  /** The sites are the selected voxels that have a neighbour which is not selected. */
  Contour,
  /** Selected and unselected voxels are two kinds, and each voxel measures to the other kind. The sites are the voxels
   * beside a change of kind in their row, and the other kind is one step further than the nearest such site. */
  OtherKind
};

/** The positions in the row of the nearest sites before and after a word, or -Nowhere and Nowhere if there are none. */
struct alignas(8) Links
{
  int before;
  int after;
};

/** The number of steps from a voxel to the nearest site on each side in its row. Both are 0 at a site. */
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
  /** The selected bits, row after row. Bits past the end of a row are 0. */
  std::uint32_t * selected;
  /** Only for a contour, in the same order: the voxels that are selected in their row and in all neighbouring rows. */
  std::uint32_t * eroded;
  /** If not null, in the same order: the only voxels whose results matter. All the others become sites, which spares
   * them a search. This is for SiteRule::OtherKind, where they are another kind and so could never mislead. */
  const std::uint32_t * wanted;
  /** In both of these arrays, word `w` of a row is at `FirstWord(row) + w * interleave`. */
  std::uint32_t * sites;
  Links * links;
  /** This many rows, `rowStep` apart, have their words side by side, so that a GPU thread reads a column in order. */
  int interleave;
  std::int64_t rowStep;
  /** The slices that the region skips have neither sites nor links. */
  Region region;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  FirstWord(std::int64_t row) const
  {
    if (interleave == 1)
      return row * rows.words;
    const std::int64_t step = row / rowStep;
    const std::int64_t block = step / interleave;
    return (block * rowStep + row - step * rowStep) * rows.words * interleave + step - block * interleave;
  }

  /** Returns what must be added to a gap to get the distance along the row. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  Bias() const
  {
    return rule == SiteRule::OtherKind ? 1 : 0;
  }

  /** Returns the longest distance along a row that means a real site. That is 0 if the rows lie on a batch axis. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  Reach() const
  {
    return rows.measured[rows.axis] ? static_cast<int>(MaximumSide) : 0;
  }
};

/** Calls `visit(words)` with the selected bits of `row` and of each row that touches it along the measured axes. A row
 * may be visited more than once. */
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

  // Visit three rows at a time along the next axis. The higher axes count like an odometer, through 0, -1 and +1.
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

/** Returns the bits in which SiteWord() looks for a voxel's neighbours along the row. */
GPUDISTANCE_SHARED_INLINE const std::uint32_t *
WordsAround(const SiteBits & bits, std::int64_t row)
{
  return (bits.rule == SiteRule::Contour ? bits.eroded : bits.selected) + row * bits.rows.words;
}

/** Computes word `w` of a row's sites, for a rule other than Selected. `previous`, `own` and `following` are words w -
 * 1 to w + 1 of WordsAround(). A word outside the row may have any value. */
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
  // Marks each voxel whose own bit, or a neighbour's in the row, is set. With `flip`, it looks for clear bits instead.
  const auto beside = [&](std::uint32_t flip)
  {
    const std::uint32_t here = (own ^ flip) & valid;
    const std::uint32_t before = w > 0 ? previous ^ flip : 0, after = w + 1 < rows.words ? following ^ flip : 0;
    return rows.measured[rows.axis] ? here | here << 1 | here >> 1 | before >> (WordBits - 1) | after << (WordBits - 1)
                                    : here;
  };
  return (selected & beside(~0U)) | (bits.rule == SiteRule::OtherKind ? ~selected & beside(0) & valid : 0);
}

/** Adds word `w` to a run of words. The result holds the run's last site as `before` and its first as `after`, which
 * are the links for the words that follow and precede the run. `earlier` is the result for the run so far. */
GPUDISTANCE_SHARED_INLINE Links
OfferLinks(Links earlier, int w, std::uint32_t sites)
{
  if (sites == 0)
    return earlier;
  return { (w + 1) * WordBits - 1 - LeadingZeros(sites), Min(earlier.after, w * WordBits + TrailingZeros(sites)) };
}

/** Stores the site words `begin` to `end` of a row, and returns their last and first site as OfferLinks() does. If the
 * range is the whole row, the sites may overwrite the eroded bits. */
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
    if (bits.wanted != nullptr)
      word |= ~bits.wanted[row * rows.words + w] & rows.Valid(w);
    sites[std::int64_t{ w } * bits.interleave] = word;
    offered = OfferLinks(offered, w, word);
  }
  return offered;
}

/** Writes the links of the words `begin` to `end` of a row, given the nearest sites outside that range. */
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
