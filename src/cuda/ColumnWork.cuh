// What a thread does with a band of its column before and after the search: it loads the band into the working arrays,
// and stores the solved voxels as cells or results. The task's choices are the same in every thread, so they are
// branches around unrolled loops, and not more kernels.
#ifndef gpudistance_cuda_ColumnWork_cuh
#define gpudistance_cuda_ColumnWork_cuh

#include "cuda/Band.cuh"

namespace gpudistance::cuda
{
/** How many rows a column's working arrays have. They lie in this order, the first two of `T` and the rest of int. */
struct WorkRows
{
  int bands;
  /** The least f of each band, and any coarser levels after them. */
  int lowest;
  /** Each band's kinds as bits, and the nearest voxels of the other kind before and after it: 0, 1 or 3 arrays. */
  int kindArrays;

  static WorkRows
  For(const PassTask & task)
  {
    const int bands = CeilDivide(task.columns.length, Band);
    return { bands, bands, task.MeasuresToOtherKind() ? 3 : task.NeedsKinds() ? 1 : 0 };
  }

  __host__ __device__ int
  Values() const
  {
    return bands * Band + SpareRows;
  }

  /** For one column. */
  template <typename T>
  __host__ __device__ int
  Bytes() const
  {
    return (Values() + lowest) * static_cast<int>(sizeof(T)) +
           (bands + 1 + kindArrays * bands) * static_cast<int>(sizeof(int));
  }
};

template <typename T, typename TPitch>
class ColumnWork
{
public:
  /** `arrays` holds `pitch` interleaved columns, of which this is `lane`. It is the task's column `column`. */
  __device__
  ColumnWork(const PassTask & task, std::int64_t column, WorkRows rows, void * arrays, int lane, TPitch pitch)
    : f{ static_cast<T *>(arrays) + lane, pitch }
    , lowest{ &f[rows.Values()], pitch }
    , bracket{ reinterpret_cast<int *>(&lowest[rows.lowest] - lane) + lane, pitch }
    , m_Task(task)
    , m_Column(column)
    , m_Start(task.columns.Start(column))
    , m_Bands(rows.bands)
  {
  }

  Column<T, TPitch> f;
  Column<T, TPitch> lowest;
  /** The best j for each band's first voxel, and for the one after the last band. */
  Column<int, TPitch> bracket;

  __device__ void
  LoadBand(int band) const
  {
    if (m_Task.source == nullptr)
      LoadRowDistances(band);
    else
      VisitCellType([&](auto zero) { this->template LoadCells<decltype(zero)>(band); });
    if (m_Task.NeedsKinds())
      Kinds(band) = static_cast<int>(ReadKinds(band));
    if (band == m_Bands - 1)
      for (int j = 0; j < SpareRows; ++j)
        f[m_Bands * Band + j] = NoSite<T>();
  }

  /** For one thread of the column, once all its bands are loaded. */
  __device__ void
  LinkKinds() const
  {
    int other = -Nowhere;
    for (int band = 0; band < m_Bands; ++band)
    {
      const std::uint32_t kinds = Kinds(band);
      if (band > 0 && ((kinds ^ static_cast<std::uint32_t>(Kinds(band - 1)) >> (Band - 1)) & 1) != 0)
        other = band * Band - 1;
      OtherBefore(band) = other;
      if (const std::uint32_t unlike = Unlike(kinds, Band - 1); unlike != 0)
        other = (band + 1) * Band - 1 - LeadingZeros(unlike);
    }
    other = Nowhere;
    for (int band = m_Bands - 1; band >= 0; --band)
    {
      const std::uint32_t kinds = Kinds(band);
      if (band + 1 < m_Bands && ((kinds >> (Band - 1) ^ Kinds(band + 1)) & 1) != 0)
        other = (band + 1) * Band;
      OtherAfter(band) = other;
      if (const std::uint32_t unlike = Unlike(kinds, 0); unlike != 0)
        other = band * Band + TrailingZeros(unlike);
    }
  }

  /** Stores what `solve(i)` returns for each eight voxels of a band, upwards. */
  template <bool VTracks, typename TSolve>
  __device__ void
  StoreBand(int band, TSolve solve) const
  {
    const std::uint32_t kinds = m_Task.NeedsKinds() ? Kinds(band) : 0;
    const int end = min(m_Task.columns.length, (band + 1) * Band);
    std::int64_t voxel = m_Start + band * Band * m_Task.columns.step;
#pragma unroll 1
    for (int i = band * Band; i < end; i += Eight, voxel += Eight * m_Task.columns.step)
    {
      Solved<T> solved = solve(i);
      if constexpr (VTracks)
      {
        Store(m_Task.nearest + voxel, end - i, solved.at);
        if (m_Task.target == nullptr)
          continue;
      }
      else if (m_Task.MeasuresToOtherKind())
        LimitByOtherKind(kinds, i, solved.g);

      if (!m_Task.finishes)
        VisitCellType([&](auto zero) { this->template StoreCells<decltype(zero)>(voxel, end - i, solved.g); });
      else if (m_Task.resultType == PixelType::Float32)
        StoreResults(m_Task.finish32, voxel, end - i, solved.g, kinds >> i % Band);
      else
        StoreResults(m_Task.finish64, voxel, end - i, solved.g, kinds >> i % Band);
    }
  }

  /** Solves and stores a band from its bracket. */
  template <bool VTracks>
  __device__ void
  SolveBand(int band) const
  {
    int at[5] = { bracket[band], bracket[band + 1], 0, 0, bracket[band + 1] };
    if (m_Task.columns.length > Eight)
      SplitBracket(f, band, at);
    StoreBand<VTracks>(band,
                       [&](int i)
                       {
                         const Solved<T> solved = SolveEight<VTracks>(f, i, at[0], at[1]);
      // Shifting keeps the array in registers.
#pragma unroll
                         for (int k = 0; k < 4; ++k)
                           at[k] = at[k + 1];
                         return solved;
                       });
  }

private:
  __device__ int &
  Kinds(int band) const
  {
    return bracket[m_Bands + 1 + band];
  }

  __device__ int &
  OtherBefore(int band) const
  {
    return Kinds(m_Bands + band);
  }

  __device__ int &
  OtherAfter(int band) const
  {
    return Kinds(2 * m_Bands + band);
  }

  /** The voxels of a band whose kind is not that of voxel `bit`. */
  __device__ static std::uint32_t
  Unlike(std::uint32_t kinds, int bit)
  {
    return (kinds >> bit & 1) != 0 ? ~kinds : kinds;
  }

  /** Four-byte arithmetic comes only with its own cells, or with doubles. */
  template <typename TVisit>
  __device__ void
  VisitCellType(TVisit visit) const
  {
    if (m_Task.cellType == PixelType::Float64)
      visit(double{});
    else if constexpr (sizeof(T) == 4)
      visit(T{});
    else if (m_Task.cellType == PixelType::Float32)
      visit(float{});
    else
      visit(std::uint32_t{});
  }

  /** Fills a band with `read(u)`. A whole band has all its reads in flight at once. */
  template <typename TRead>
  __device__ void
  Load(int band, TRead read) const
  {
    const int count = m_Task.columns.length - band * Band;
    T least = NoSite<T>();
    if (count >= Band)
    {
      T values[Band];
#pragma unroll
      for (int u = 0; u < Band; ++u)
        values[u] = read(u);
#pragma unroll
      for (int u = 0; u < Band; u += 2)
        least = Min3(least, f[band * Band + u] = values[u], f[band * Band + u + 1] = values[u + 1]);
    }
    else
    {
#pragma unroll 1
      for (int first = 0; first < Band; first += Eight)
      {
        T values[Eight];
#pragma unroll
        for (int u = 0; u < Eight; ++u)
          values[u] = NoSite<T>();
        if (first < count)
#pragma unroll
          for (int u = 0; u < Eight; ++u)
            values[u] = read(min(first + u, count - 1));
#pragma unroll
        for (int u = 0; u < Eight; ++u)
          least = min(least, f[band * Band + first + u] = first + u < count ? values[u] : NoSite<T>());
      }
    }
    lowest[band] = least;
  }

  template <typename TCell>
  __device__ void
  LoadCells(int band) const
  {
    const std::int64_t step = m_Task.columns.step;
    const TCell * const cells = static_cast<const TCell *>(m_Task.source) + m_Start + band * Band * step;
    const auto scale = static_cast<T>(m_Task.scale);
    Load(band, [&](int u) { return FromCell(cells[u * step], scale); });
  }

  /** The site words of the first pass's columns lie side by side. */
  __device__ void
  LoadRowDistances(int band) const
  {
    const SiteBits & bits = m_Task.bits;
    const std::int64_t bundle = m_Column / bits.rows.length;
    const auto x = static_cast<int>(m_Column - bundle * bits.rows.length);
    const std::int64_t first = (bundle * bits.rows.words + x / WordBits) * m_Task.columns.length + band * Band;
    const std::uint32_t * sites = bits.sites + first;
    const int2 * links = reinterpret_cast<const int2 *>(bits.links + first);
    const auto scale = static_cast<T>(m_Task.scale);
    const int bias = bits.Bias();
    const int reach = bits.Reach();
    Load(band,
         [&](int u)
         {
           const int2 link = __ldg(links + u);
           const Gaps gaps = GapsInWord(__ldg(sites + u), { link.x, link.y }, x);
           return FromRowDistance(min(gaps.before, gaps.after) + bias, reach, scale);
         });
  }

  /** A bit for each voxel whose result is negative. Past the column's end the last voxel repeats. */
  __device__ std::uint32_t
  ReadKinds(int band) const
  {
    const Rows & rows = m_Task.bits.rows;
    const std::int64_t row = m_Start / rows.length;
    const auto x = static_cast<int>(m_Start - row * rows.length);
    const std::int64_t step = m_Task.columns.step / rows.length * rows.words;
    const std::uint32_t * word = m_Task.bits.selected + row * rows.words + x / WordBits + band * Band * step;
    const int last = m_Task.columns.length - 1 - band * Band;
    std::uint32_t kinds = 0;
#pragma unroll
    for (int u = 0; u < Band; ++u)
      kinds = __funnelshift_r(kinds, __ldg(word + min(u, last) * step) >> x % WordBits, 1);
    return m_Task.selectedIsNegative ? kinds : ~kinds;
  }

  __device__ void
  LimitByOtherKind(std::uint32_t kinds, int i, T (&g)[Eight]) const
  {
    const Links links{ OtherBefore(i / Band), OtherAfter(i / Band) };
#pragma unroll
    for (int k = 0; k < Eight; ++k)
    {
      const Gaps gaps = GapsInWord(Unlike(kinds, i % Band + k), links, i + k);
      g[k] = min(g[k], FromRowDistance(min(gaps.before, gaps.after), m_Task.columns.length, T{ 1 }));
    }
  }

  template <typename TPixel>
  __device__ void
  Store(TPixel * pixel, int count, const TPixel (&values)[Eight]) const
  {
    const auto store = [&](int limit)
    {
#pragma unroll
      for (int k = 0; k < Eight; ++k, pixel += m_Task.columns.step)
        if (k < limit)
          *pixel = values[k];
    };
    count >= Eight ? store(Eight) : store(count);
  }

  template <typename TCell>
  __device__ void
  StoreCells(std::int64_t voxel, int count, const T (&g)[Eight]) const
  {
    TCell cells[Eight];
#pragma unroll
    for (int k = 0; k < Eight; ++k)
      cells[k] = ToCell<TCell>(g[k]);
    Store(static_cast<TCell *>(m_Task.target) + voxel, count, cells);
  }

  template <typename TResult>
  __device__ void
  StoreResults(const Finish<TResult> & finish,
               std::int64_t voxel,
               int count,
               const T (&g)[Eight],
               std::uint32_t negative) const
  {
    TResult results[Eight];
    const auto each = [&](auto result)
    {
#pragma unroll
      for (int k = 0; k < Eight; ++k)
        results[k] = result(k);
    };
    // After the last pass, one voxel without a site means that there is none for the whole column.
    if (!(g[0] < NoSite<T>()))
      each([&](int /*k*/) { return finish.Empty(m_Task.isSigned && (negative & 1) != 0); });
    else
    {
      if (m_Task.squared)
        each([&](int k) { return finish.template Magnitude<true>(g[k]); });
      else
        each([&](int k) { return finish.template Magnitude<false>(g[k]); });
      if (m_Task.isSigned)
        each([&](int k) { return finish.Signed(results[k], (negative >> k & 1) != 0); });
    }
    Store(static_cast<TResult *>(m_Task.target) + voxel, count, results);
  }

  const PassTask & m_Task;
  std::int64_t m_Column;
  std::int64_t m_Start;
  int m_Bands;
};
} // namespace gpudistance::cuda

#endif
