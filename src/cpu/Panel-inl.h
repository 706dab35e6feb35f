// Takes a panel of neighbouring columns through a pass. One thread loads the panel row by row into its own buffers,
// solves the columns there, and stores the result. The loops along a row are plain, so that the compiler vectorises
// them. Highway compiles this file once for each instruction set.
#if defined(gpudistance_cpu_Panel_inl_h) == defined(HWY_TARGET_TOGGLE)
#  ifdef gpudistance_cpu_Panel_inl_h
#    undef gpudistance_cpu_Panel_inl_h
#  else
#    define gpudistance_cpu_Panel_inl_h
#  endif

#  include "cpu/ColumnSolver-inl.h"
#  include "cpu/Kernels.h"

#  include <algorithm>
#  include <cstring>
#  include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace gpudistance::cpu::HWY_NAMESPACE
{
template <typename T>
class Panel
{
public:
  static std::size_t
  BufferBytes(const PassTask & task, int pitch)
  {
    return (task.nearest != nullptr || task.NeedsKinds() ? 3 : 2) * Elements(task, pitch) * sizeof(T);
  }

  /** The panel has the columns from `first` up to `end`, which are at most `panels.width`. */
  Panel(const PassTask & task, const Panels & panels, std::int64_t first, std::int64_t end, void * buffer)
    : m_Task(task)
    , m_First(first)
    , m_Count(static_cast<int>(end - first))
  {
    const Span needed = task.NeededVoxels();
    m_FirstRow = Max(0, Min(needed.first, needed.end) - 1);
    const int length = Min(task.columns.length, needed.end + 1) - m_FirstRow;
    T * const f = static_cast<T *>(buffer);
    const std::size_t elements = Elements(task, panels.pitch);
    // No pass needs both the nearest sites and the voxels' kinds, so the two share the third buffer.
    T * const third = f + 2 * elements;
    m_Buffers = { f, f + elements, task.nearest != nullptr ? third : nullptr, panels.pitch, length };
    m_Kinds = task.NeedsKinds() ? third : nullptr;
  }

  void
  Run()
  {
    Load();
    if (m_Task.nearest != nullptr)
      SolveColumns<true>(m_Buffers, m_Count);
    else
      SolveColumns<false>(m_Buffers, m_Count);
    if (m_Task.NeedsKinds())
      LoadKinds();
    if (m_Task.MeasuresToOtherKind())
    {
      LimitByOtherKind(0, 1);
      LimitByOtherKind(m_Buffers.length - 1, -1);
    }
    Store();
  }

private:
  /** How many rows ahead to prefetch. The rows lie too far apart for the processor's own prefetcher. */
  static constexpr int PrefetchRows = 8;

  static std::size_t
  Elements(const PassTask & task, int pitch)
  {
    return static_cast<std::size_t>(task.columns.length + ColumnBuffers<T>::SpareRows) * pitch;
  }

  /** Calls `visit(lane, start, count)` for each run of columns that are neighbours in the image and do not cross a
   * multiple of `period`. `start` is the linear index of the run's first voxel. */
  template <typename TVisit>
  HWY_INLINE void
  ForEachRun(std::int64_t period, const TVisit & visit) const
  {
    for (int lane = 0; lane < m_Count;)
    {
      const std::int64_t column = m_First + lane;
      const auto count = static_cast<int>(Min<std::int64_t>(m_Count - lane, period - column % period));
      visit(lane, m_Task.columns.Start(column) + m_FirstRow * m_Task.columns.step, count);
      lane += count;
    }
  }

  /** Calls `visit(element, voxel, count)` for the `rows` of each run, with their place in the buffers and in `image`.
   */
  template <typename TPixel, typename TVisit>
  HWY_INLINE void
  ForEachRow(TPixel * image, Span rows, const TVisit & visit) const
  {
    const std::int64_t step = m_Task.columns.step;
    if (step == 1)
      return ForEachVoxelOfRows(image + m_First * m_Task.columns.length + m_FirstRow, rows, visit);
    ForEachRun(step,
               [&](int lane, std::int64_t start, int count) HWY_ATTR
               {
                 for (int j = rows.first; j < rows.end; ++j)
                 {
                   TPixel * const row = image + start + j * step;
                   if (j + PrefetchRows < rows.end)
                     for (int k = 0; k < count; k += 64 / sizeof(TPixel))
                       hwy::Prefetch(row + PrefetchRows * step + k);
                   visit(j * m_Buffers.pitch + lane, row, count);
                 }
               });
  }

  /** The same where the columns are the image's rows. A few at a time fill one cache line of the buffers. */
  template <typename TPixel, typename TVisit>
  HWY_INLINE void
  ForEachVoxelOfRows(TPixel * first, Span rows, const TVisit & visit) const
  {
    constexpr int together = 8;
    const std::int64_t length = m_Task.columns.length;
    const std::ptrdiff_t pitch = m_Buffers.pitch;
    for (int lane = 0, count = m_Count; lane < count; lane += together)
      for (int j = rows.first; j < rows.end; ++j)
        if (lane + together <= count)
          for (int k = lane; k < lane + together; ++k)
            visit(j * pitch + k, first + k * length + j, 1);
        else
          for (int k = lane; k < count; ++k)
            visit(j * pitch + k, first + k * length + j, 1);
  }

  /** Calls `visit(element, word, x, count)` for each stretch of a row that lies in one word of bits. */
  template <typename TVisit>
  HWY_INLINE void
  ForEachWord(const TVisit & visit) const
  {
    const Rows & rows = m_Task.bits.rows;
    const std::int64_t wordStep = m_Task.columns.step / rows.length * rows.words;
    ForEachRun(rows.length,
               [&](int lane, std::int64_t start, int count) HWY_ATTR
               {
                 const auto first = static_cast<int>(start % rows.length);
                 std::int64_t rowWord = start / rows.length * rows.words;
                 for (int j = 0; j < m_Buffers.length; ++j, rowWord += wordStep)
                   for (int x = first; x < first + count;)
                   {
                     const int stretch = Min(first + count - x, WordBits - x % WordBits);
                     if (stretch == WordBits)
                       visit(j * m_Buffers.pitch + lane + x - first, rowWord + x / WordBits, x & -WordBits, WordBits);
                     else
                       visit(j * m_Buffers.pitch + lane + x - first, rowWord + x / WordBits, x, stretch);
                     x += stretch;
                   }
               });
  }

  void
  Load()
  {
    if (m_Task.source == nullptr)
      LoadRowDistances();
    else if (m_Task.cellType == PixelType::Float32)
      LoadCells<float>();
    else if (m_Task.cellType == PixelType::UInt32)
      LoadCells<std::uint32_t>();
    else
      LoadCells<double>();

    const std::ptrdiff_t pitch = m_Buffers.pitch;
    const auto lanes = Min<std::ptrdiff_t>(pitch, CeilDivide(m_Count, Panels::MostLanes) * Panels::MostLanes);
    for (int j = lanes > m_Count ? 0 : m_Buffers.length; j < m_Buffers.length + ColumnBuffers<T>::SpareRows; ++j)
      std::fill(
        m_Buffers.f + j * pitch + (j < m_Buffers.length ? m_Count : 0), m_Buffers.f + j * pitch + lanes, NoSite<T>());
  }

  template <typename TCell>
  void
  LoadCells()
  {
    const auto scale = static_cast<T>(m_Task.scale);
    const Span stored = m_Task.StoredCells(), near = m_Task.NearCells();
    for (int j = 0; j < m_Buffers.length; ++j)
      if (!stored.Holds(m_FirstRow + j))
        std::fill_n(m_Buffers.f + j * m_Buffers.pitch, m_Count, near.Holds(m_FirstRow + j) ? 0 : NoSite<T>());
    ForEachRow(static_cast<const TCell *>(m_Task.source),
               { stored.first - m_FirstRow, stored.end - m_FirstRow },
               [&](std::ptrdiff_t element, const TCell * HWY_RESTRICT cells, int count) HWY_ATTR
               {
                 T * HWY_RESTRICT f = m_Buffers.f + element;
                 for (int k = 0; k < count; ++k)
                   f[k] = FromCell(cells[k], scale);
               });
  }

  /** The position of the highest set bit, read from a float's exponent. Every instruction set can convert vectors to
   * float, but few can scan their bits. Clearing the bit below each set one keeps the conversion from rounding up. */
  HWY_INLINE static int
  HighestBit(std::uint32_t bits)
  {
    const auto half = static_cast<float>(static_cast<std::int32_t>((bits & ~(bits >> 1)) >> 1));
    std::uint32_t pattern = 0;
    std::memcpy(&pattern, &half, sizeof(pattern));
    return Max(0, static_cast<int>(pattern >> 23) - 126);
  }

  /** The first pass has no input image. It takes each voxel's distance along x from the site bits. */
  void
  LoadRowDistances()
  {
    const SiteBits & bits = m_Task.bits;
    const auto scale = static_cast<T>(m_Task.scale);
    const int bias = bits.Bias();
    const int reach = bits.Reach();
    ForEachWord(
      [&](std::ptrdiff_t element, std::int64_t word, int x, int count) HWY_ATTR
      {
        T * HWY_RESTRICT f = m_Buffers.f + element;
        const std::uint32_t sites = bits.sites[word];
        const Links links = bits.links[word];
        const int firstBit = x % WordBits;
        if (sites == 0)
          for (int k = 0; k < count; ++k)
            f[k] = FromRowDistance(Min(x + k - links.before, links.after - x - k) + bias, reach, scale);
        else
          for (int k = 0; k < count; ++k)
          {
            const std::uint32_t low = sites << (WordBits - 1 - firstBit - k);
            const std::uint32_t high = sites >> (firstBit + k);
            const int before = low != 0 ? WordBits - 1 - HighestBit(low) : x + k - links.before;
            const int after = high != 0 ? HighestBit(high & (0U - high)) : links.after - x - k;
            f[k] = FromRowDistance(Min(before, after) + bias, reach, scale);
          }
      });
  }

  /** Loads each voxel's kind: 1 where the result will be negative, and 0 elsewhere. */
  void
  LoadKinds()
  {
    const std::uint32_t flip = m_Task.selectedIsNegative ? 0 : ~0U;
    ForEachWord(
      [&](std::ptrdiff_t element, std::int64_t word, int x, int count) HWY_ATTR
      {
        T * HWY_RESTRICT kinds = m_Kinds + element;
        const std::uint32_t negative = (m_Task.bits.selected[word] ^ flip) >> (x % WordBits);
        for (int k = 0; k < count; ++k)
          kinds[k] = static_cast<T>(static_cast<int>(negative >> k & 1U));
      });
  }

  /** Limits each result to the distance along the column to a voxel of the other kind. It sweeps the rows from `first`,
   * and keeps those distances in `f`, which the solver has finished with. */
  void
  LimitByOtherKind(int first, int direction)
  {
    T * HWY_RESTRICT gap = m_Buffers.f;
    const int count = m_Count;
    std::fill_n(gap, count, NoSite<T>());
    for (int j = first + direction; j >= 0 && j < m_Buffers.length; j += direction)
    {
      T * HWY_RESTRICT g = m_Buffers.g + j * m_Buffers.pitch;
      const T * kinds = m_Kinds + j * m_Buffers.pitch;
      const T * previous = kinds - direction * m_Buffers.pitch;
      for (int k = 0; k < count; ++k)
      {
        const T further = gap[k] + 1;
        gap[k] = kinds[k] == previous[k] ? further : 1;
        g[k] = Min(g[k], gap[k] * gap[k]);
      }
    }
  }

  void
  Store()
  {
    if (m_Task.nearest != nullptr)
      StoreEach<std::int32_t>(m_Task.nearest,
                              [at = m_Buffers.at, first = m_FirstRow](std::ptrdiff_t e) HWY_ATTR
                              { return first + static_cast<std::int32_t>(at[e]); });
    if (m_Task.target == nullptr)
      return;
    if (m_Task.finishes && m_Task.resultType == PixelType::Float32)
      m_Task.squared ? StoreResults<true>(m_Task.finish32) : StoreResults<false>(m_Task.finish32);
    else if (m_Task.finishes)
      m_Task.squared ? StoreResults<true>(m_Task.finish64) : StoreResults<false>(m_Task.finish64);
    else if (m_Task.cellType == PixelType::Float32)
      StoreCells<float>();
    else if (m_Task.cellType == PixelType::UInt32)
      StoreCells<std::uint32_t>();
    else
      StoreCells<double>();
  }

  template <typename TPixel, typename TValue>
  HWY_INLINE void
  StoreEach(void * image, const TValue & value) const
  {
    ForEachRow(static_cast<TPixel *>(image),
               { 0, m_Buffers.length },
               [&](std::ptrdiff_t element, TPixel * HWY_RESTRICT row, int count) HWY_ATTR
               {
                 const TValue local = value;
                 for (int k = 0; k < count; ++k)
                   row[k] = local(element + k);
               });
  }

  template <typename TCell>
  void
  StoreCells()
  {
    StoreEach<TCell>(m_Task.target, [g = m_Buffers.g](std::ptrdiff_t e) HWY_ATTR { return ToCell<TCell>(g[e]); });
  }

  template <bool VSquared, typename TResult>
  void
  StoreResults(Finish<TResult> finish)
  {
    const auto result = [finish](T value, bool negative) HWY_ATTR
    {
      const TResult distance = finish.Signed(finish.template Magnitude<VSquared>(value), negative);
      const TResult empty = finish.Empty(negative);
      return value < NoSite<T>() ? distance : empty;
    };
    const T * const g = m_Buffers.g;
    const T * const kinds = m_Kinds;
    if (m_Task.isSigned)
      StoreEach<TResult>(m_Task.target, [=](std::ptrdiff_t e) HWY_ATTR { return result(g[e], kinds[e] != 0); });
    else
      StoreEach<TResult>(m_Task.target, [=](std::ptrdiff_t e) HWY_ATTR { return result(g[e], false); });
  }

  const PassTask & m_Task;
  std::int64_t m_First;
  int m_Count;
  /** The buffers hold only the part of the columns that matters, which begins here. */
  int m_FirstRow;
  ColumnBuffers<T> m_Buffers{};
  T * m_Kinds;
};
} // namespace gpudistance::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
