// The steps that find a surface's crossings, and measure each voxel's distance to them along one axis.
#ifndef gpudistance_geometry_SiteTasks_h
#define gpudistance_geometry_SiteTasks_h

#include "geometry/Sites.h"

namespace gpudistance
{
/** An item is a stretch of a row. */
struct PackAboveTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  GreyImage image;
  std::uint32_t * bits;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    VisitPixelType(image.type,
                   [&](auto zero)
                   {
                     const auto * const pixels = static_cast<const decltype(zero) *>(image.pixels);
                     const double level = image.level;
                     PackStretch(
                       rows, item, lane, bits, [=](std::int64_t at) { return Widen<double>(pixels[at]) > level; });
                   });
  }
};

/** An item is a stretch of a row. */
struct MarkCrossingsTask
{
  static constexpr int Lanes = StretchOfRow::MostWords;

  Rows rows;
  int axis;
  /** How many rows apart two neighbours on the axis are, unless it is that of the rows. */
  std::int64_t rowStride;
  const std::uint32_t * inside;
  /** Whether `marks` holds all the changes of label, of which only those that touch the inside are kept. */
  bool holdsChanges;
  std::uint32_t * marks;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const StretchOfRow stretch(rows, item);
    const bool atStart = axis != rows.axis && stretch.row / rowStride % rows.size[axis] == 0;
    for (int w = stretch.first + lane.first; w < stretch.end; w += lane.step)
    {
      const std::int64_t word = stretch.row * rows.words + w;
      const std::uint32_t own = inside[word];
      const std::uint32_t before = axis == rows.axis ? own << 1 | (w > 0 ? inside[word - 1] >> (WordBits - 1) : own & 1)
                                                     : inside[atStart ? word : word - rowStride * rows.words];
      marks[word] = (holdsChanges ? marks[word] & (own | before) : own ^ before) & rows.Valid(w);
    }
  }
};

/** Writes each voxel's squared distance to the nearest site in its row, in voxels. Crossings along another axis count
 * as lying in their marked row. The result may have `padding` more rows at both ends of each slice. An item is one of
 * its rows. */
template <typename T>
struct SeedRowsTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  Sites sites;
  T * cells;
  int rowsInSlice = 1;
  int padding = 0;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const std::int64_t slice = item / (rowsInSlice + 2 * padding);
    const std::int64_t y = item - slice * (rowsInSlice + 2 * padding) - padding, row = slice * rowsInSlice + y;
    T * const out = cells + item * rows.length;
    int first = 0;
    T behind = NoSite<T>();
    // Fills the voxels from the last mark up to the next.
    const auto fill = [&](int end, T ahead)
    {
      for (int x = first + lane.first; x < end; x += lane.step)
      {
        const T gap = Min(static_cast<T>(x - first) + behind, static_cast<T>(end - 1 - x) + ahead);
        out[x] = gap * gap;
      }
    };
    for (int w = 0; w < rows.words && y >= 0 && y < rowsInSlice; ++w)
      for (std::uint32_t left = sites.bits[row * rows.words + w]; left != 0; left &= left - 1)
      {
        const int x = w * WordBits + TrailingZeros(left);
        const Fractions place = sites.axis == rows.axis ? sites.At(row * rows.length + x) : Fractions{ 0, 1 };
        fill(x, static_cast<T>(place.ahead));
        first = x;
        behind = static_cast<T>(place.behind);
      }
    fill(rows.length, NoSite<T>());
  }
};

/** The same for the crossings along another axis, in one sweep each way. An item is a bundle of neighbouring columns.
 */
template <typename T>
struct SeedColumnsTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  Sites sites;
  T * cells;
  /** A bundle is one word wide on a GPU. On the CPU, a whole stretch keeps memory streaming. */
  int wordsInBundle;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  BundlesInRow() const
  {
    return CeilDivide(rows.words, wordsInBundle);
  }

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, [[maybe_unused]] Lane lane) const
  {
    const std::int64_t line = item / BundlesInRow();
    const int w = static_cast<int>(item - line * BundlesInRow()) * wordsInBundle;
    const std::int64_t row = Columns{ rows.size[sites.axis], sites.stride / rows.length, 0 }.Start(line);
#ifdef __CUDA_ARCH__
    SeedInBands(row, w, lane.first);
#else
    Sweep<true>(row, w * WordBits);
    Sweep<false>(row, w * WordBits);
#endif
  }

#ifdef __CUDA_ARCH__
  /** A lane owns one column, and takes it in bands of 32 voxels, whose marks the warp loads together. On the way down
   * it only notes, in each band's first cell, the next mark beyond that band. On the way up it writes the distances. */
  GPUDISTANCE_SHARED_INLINE void
  SeedInBands(std::int64_t row, int w, int lane) const
  {
    const int length = rows.size[sites.axis];
    const std::int64_t wordStride = sites.stride / rows.length * rows.words;
    const auto marksOf = [&](int band)
    {
      const std::uint32_t word =
        band + lane < length ? sites.bits[row * rows.words + w + (band + lane) * wordStride] : 0;
      std::uint32_t marks = 0;
      for (std::uint32_t left = __ballot_sync(~0U, word != 0); left != 0; left &= left - 1)
        marks |= (__shfl_sync(~0U, word, TrailingZeros(left)) >> lane & 1) << TrailingZeros(left);
      return marks;
    };
    const bool isInside = w * WordBits + lane < rows.length;
    const std::int64_t start = row * rows.length + w * WordBits + lane;
    int next = -1;
    for (int band = (length - 1) / WordBits * WordBits; band >= 0; band -= WordBits)
    {
      if (isInside)
        cells[start + band * sites.stride] = static_cast<T>(next);
      if (const std::uint32_t marks = marksOf(band); marks != 0)
        next = band + TrailingZeros(marks);
    }
    int last = 0;
    T behind = NoSite<T>(), ahead = next < 0 ? NoSite<T>() : FractionBefore<false>(start + (next - 1) * sites.stride);
    for (int band = 0; band < length; band += WordBits)
    {
      std::int64_t voxel = start + band * sites.stride;
      const int beyond = isInside ? static_cast<int>(cells[voxel]) : -1;
      std::uint32_t marks = marksOf(band);
      for (int j = band; j < Min(length, band + WordBits) && isInside; ++j, voxel += sites.stride)
      {
        if (j == next)
        {
          last = j;
          behind = FractionBefore<true>(voxel);
          marks &= marks - 1;
          next = marks != 0 ? band + TrailingZeros(marks) : beyond;
          ahead = next < 0 ? NoSite<T>() : FractionBefore<false>(start + (next - 1) * sites.stride);
        }
        const T gap = Min(static_cast<T>(j - last) + behind, static_cast<T>(next - 1 - j) + ahead);
        cells[voxel] = gap * gap;
      }
    }
  }
#else
  template <bool VUpwards>
  void
  Sweep(std::int64_t row, int x) const
  {
    constexpr int most = StretchOfRow::MostWords * WordBits;
    const int length = rows.size[sites.axis], count = Min(wordsInBundle * WordBits, rows.length - x);
    const std::int64_t wordStride = sites.stride / rows.length * rows.words;
    T last[most] = {}, fraction[most];
    std::fill_n(fraction, count, NoSite<T>());
    for (int n = 0; n < length; ++n)
    {
      const int j = VUpwards ? n : length - 1 - n;
      const std::int64_t voxel = row * rows.length + x + j * sites.stride;
      const std::int64_t word = row * rows.words + x / WordBits + (VUpwards ? j : j + 1) * wordStride;
      for (int w = 0; n > 0 && w * WordBits < count; ++w)
        for (std::uint32_t left = sites.bits[word + w]; left != 0; left &= left - 1)
        {
          const int k = w * WordBits + TrailingZeros(left);
          last[k] = static_cast<T>(n);
          fraction[k] = FractionBefore<VUpwards>(voxel + k);
        }
      for (int k = 0; k < count; ++k)
      {
        const T gap = (static_cast<T>(n) - last[k]) + fraction[k];
        cells[voxel + k] = VUpwards ? gap * gap : Min(cells[voxel + k], gap * gap);
      }
    }
  }
#endif

  /** Returns a voxel's distance to the crossing that a sweep has just passed. */
  template <bool VUpwards>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE T
  FractionBefore(std::int64_t voxel) const
  {
    if (sites.grey.pixels == nullptr)
      return 0.5;
    return static_cast<T>(VUpwards ? sites.At(voxel).behind : sites.At(voxel + sites.stride).ahead);
  }
};
} // namespace gpudistance

#endif
