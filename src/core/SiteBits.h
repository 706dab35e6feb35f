// The sites, at one bit a voxel. Each row is cut into words of 32 voxels, and each word is linked to the nearest sites
// before and after it. Any voxel's distance along its row is then two bit scans away, so that pass is never stored.
#ifndef gpudistance_core_SiteBits_h
#define gpudistance_core_SiteBits_h

#include "core/HostDevice.h"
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
    return rows.measured[rows.axis] ? rows.length : 0;
  }
};

/** Finds the site words of one row. */
class RowSites
{
public:
  GPUDISTANCE_SHARED_INLINE
  RowSites(const SiteBits & bits, std::int64_t row)
    : m_Rows(bits.rows)
    , m_Rule(bits.rule)
    , m_Selected(bits.selected + row * bits.rows.words)
  {
    if (m_Rule != SiteRule::Contour)
      return;
    for (int axis = m_Rows.axis + 1; axis < m_Rows.rank; ++axis)
    {
      const std::int64_t rest = row / m_Rows.size[axis];
      const std::int64_t position = row - rest * m_Rows.size[axis];
      row = rest;
      if (m_Rows.measured[axis] && position > 0)
        m_HasLower |= 1U << axis;
      if (m_Rows.measured[axis] && position + 1 < m_Rows.size[axis])
        m_HasUpper |= 1U << axis;
    }
  }

  GPUDISTANCE_SHARED_INLINE std::uint32_t
  operator()(int w) const
  {
    const std::uint32_t own = m_Selected[w];
    if (m_Rule == SiteRule::Selected)
      return own;
    if (m_Rule == SiteRule::OtherKind)
      return ((own & Beside(m_Selected, w, ~0U)) | (~own & Beside(m_Selected, w, 0))) & m_Rows.Valid(w);
    return own != 0 ? own & NearUnselected(w) : 0;
  }

private:
  /** The voxels of a word that are, or are beside in their row, a selected voxel; with `flip`, an unselected one. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  Beside(const std::uint32_t * row, int w, std::uint32_t flip) const
  {
    const std::uint32_t word = (row[w] ^ flip) & m_Rows.Valid(w);
    if (!m_Rows.measured[m_Rows.axis])
      return word;
    const std::uint32_t before = w > 0 ? row[w - 1] ^ flip : 0;
    const std::uint32_t after = w + 1 < m_Rows.words ? row[w + 1] ^ flip : 0;
    return word | word << 1 | word >> 1 | before >> (WordBits - 1) | after << (WordBits - 1);
  }

  /** Visits the neighbouring rows like an odometer whose wheels go 0, -1, +1, skipping rows outside the image. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  NearUnselected(int w) const
  {
    std::uint32_t near = 0, atLower = 0, atUpper = 0;
    const std::uint32_t * row = m_Selected;
    for (int axis = 0; axis < m_Rows.rank;)
    {
      near |= Beside(row, w, ~0U);
      std::int64_t stride = m_Rows.words;
      for (axis = m_Rows.axis + 1; axis < m_Rows.rank; stride *= m_Rows.size[axis++])
      {
        const std::uint32_t wheel = 1U << axis;
        const int from = (atUpper & wheel) != 0 ? 1 : (atLower & wheel) != 0 ? -1 : 0;
        const int to = from == 0 && (m_HasLower & wheel) != 0 ? -1 : from != 1 && (m_HasUpper & wheel) != 0 ? 1 : 0;
        row += (to - from) * stride;
        atLower = to < 0 ? atLower | wheel : atLower & ~wheel;
        atUpper = to > 0 ? atUpper | wheel : atUpper & ~wheel;
        if (to != 0)
          break;
      }
    }
    return near;
  }

  const Rows & m_Rows;
  SiteRule m_Rule;
  const std::uint32_t * m_Selected;
  std::uint32_t m_HasLower = 0;
  std::uint32_t m_HasUpper = 0;
};

/** Stores the site words `begin` to `end` of a row. Returns the links that they give to the words outside them. */
GPUDISTANCE_SHARED_INLINE Links
MarkSites(const SiteBits & bits, std::int64_t row, int begin, int end)
{
  const RowSites find(bits, row);
  std::uint32_t * const sites = bits.sites + bits.FirstWord(row);
  Links offered{ -Nowhere, Nowhere };
  for (int w = begin; w < end; ++w)
  {
    const std::uint32_t word = find(w);
    sites[std::int64_t{ w } * bits.interleave] = word;
    if (word != 0)
      offered = { (w + 1) * WordBits - 1 - LeadingZeros(word), Min(offered.after, w * WordBits + TrailingZeros(word)) };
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
