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
  operator()(std::int64_t item, Lane lane) const
  {
    const std::int64_t line = item / BundlesInRow();
    const int w = static_cast<int>(item - line * BundlesInRow()) * wordsInBundle;
    const std::int64_t row = Columns{ rows.size[sites.axis], sites.stride / rows.length, 0 }.Start(line);
    if (const int x = w * WordBits + lane.first; x < rows.length)
    {
      Sweep<true>(row, x);
      Sweep<false>(row, x);
    }
  }

#ifdef __CUDA_ARCH__
  /** A batch of rows is read before any is written, which hides the latency of memory. */
  template <bool VUpwards>
  GPUDISTANCE_SHARED_INLINE void
  Sweep(std::int64_t row, int x) const
  {
    constexpr int batch = 16;
    const int length = rows.size[sites.axis];
    const std::int64_t wordStride = sites.stride / rows.length * rows.words, start = row * rows.length + x;
    const std::uint32_t * const marks = sites.bits + row * rows.words + x / WordBits;
    int last = 0;
    T fraction = NoSite<T>();
    for (int done = 0; done < length; done += batch)
    {
      std::uint32_t marked = 0;
      T earlier[batch];
#  pragma unroll
      for (int k = 0; k < batch; ++k)
      {
        const int n = Min(done + k, length - 1), j = VUpwards ? n : length - 1 - n;
        marked |= (marks[(VUpwards ? j : Min(j + 1, length - 1)) * wordStride] >> x % WordBits & 1) << k;
        earlier[k] = VUpwards ? NoSite<T>() : cells[start + j * sites.stride];
      }
#  pragma unroll
      for (int k = 0; k < batch; ++k)
        if (const int n = done + k; n < length)
        {
          const std::int64_t voxel = start + (VUpwards ? n : length - 1 - n) * sites.stride;
          if (n > 0 && (marked >> k & 1) != 0)
          {
            last = n;
            fraction = FractionBefore<VUpwards>(voxel);
          }
          const T gap = static_cast<T>(n - last) + fraction;
          if (VUpwards || gap * gap < earlier[k])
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
