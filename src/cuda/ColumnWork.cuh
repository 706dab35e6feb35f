// What a thread does with a band (see Band.cuh) before and after the search. It loads the band into the column's
// working arrays, and stores the solved voxels as cells or results. The task's options are the same in every thread, so
// most of them are branches around unrolled loops rather than separate kernels.
#ifndef gpudistance_cuda_ColumnWork_cuh
#define gpudistance_cuda_ColumnWork_cuh

#include "cuda/ColumnKinds.cuh"
#include "cuda/RowDistances.cuh"

namespace gpudistance::cuda
{
/** The lengths of a column's working arrays: first f and the minima as `T`, then the brackets and kinds as int. */
struct WorkRows
{
  int bands;
  /** The number of minima: one for each band, and in a long pass also the pyramid's higher levels. */
  int minima;
  /** How many of the arrays of ColumnKinds the task needs: 0, 1 or 3. */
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

  /** Returns the size of one column's arrays. */
  template <typename T>
  __host__ __device__ int
  Bytes() const
  {
    return (Values() + minima) * static_cast<int>(sizeof(T)) +
           (bands + 1 + kindArrays * bands) * static_cast<int>(sizeof(int));
  }
};

/** What a kernel stores. Choosing the output's form at run time takes a fifth of a pass, so the two usual forms in
 * float arithmetic have kernels of their own. */
enum class Stores : std::uint8_t
{
  Anything,
  /** Cells or results of any type, and also each voxel's best j. */
  Nearest,
  FloatCells,
  /** Float results that are not squared. */
  FloatRoots
};

/** Without `VInRegion`, the previous pass must have stored every band. */
template <typename T, typename TPitch, Stores VStores = Stores::Anything, bool VInRegion = true>
class ColumnWork
{
  static constexpr bool Tracks = VStores == Stores::Nearest;
  static constexpr bool IsFloatOnly = VStores == Stores::FloatCells || VStores == Stores::FloatRoots;

public:
  /** Works on the task's column `column`, which is number `lane` of the `pitch` interleaved columns in `arrays`. */
  __device__
  ColumnWork(const PassTask & task, std::int64_t column, WorkRows rows, void * arrays, int lane, TPitch pitch)
    : f{ static_cast<T *>(arrays) + lane, pitch }
    , minima{ { &f[rows.Values()], pitch } }
    , bracket{ reinterpret_cast<int *>(&minima[rows.minima] - lane) + lane, pitch }
    , m_Task(task)
    , m_Column(column)
    , m_Start(task.columns.Start(column))
    , m_Bands(rows.bands)
  {
  }

  Column<T, TPitch> f;
  BandMinima<T, TPitch> minima;
  /** The best j for each band's first voxel, and for the one after the last band. */
  Column<int, TPitch> bracket;

  [[nodiscard]] __device__ ColumnKinds<TPitch>
  Kinds() const
  {
    return { { &bracket[m_Bands + 1], bracket.pitch }, m_Bands };
  }

  __device__ void
  LoadBand(int band) const
  {
    if (m_Task.source == nullptr)
      LoadRowDistances(band);
    else if (!IsStored(band))
      LoadSkipped(band);
    else
      VisitCellType([&](auto zero) { this->template LoadCells<decltype(zero)>(band); });
    if (m_Task.NeedsKinds())
      Kinds().Read(m_Task, m_Start, Step(), band);
    if (band == m_Bands - 1)
      for (int j = 0; j < SpareRows; ++j)
        f[m_Bands * Band + j] = NoSite<T>();
  }

  /** Calls `solve(i, solved)` for each eight voxels of a band in ascending order, and stores them. `solve` may return
   * false instead if all eight are sites, which need no store if the target still `holdsCells`. */
  template <typename TSolve>
  __device__ void
  StoreBand(int band, TSolve solve, bool holdsCells = false) const
  {
    const bool measuresToOtherKind = !Tracks && m_Task.MeasuresToOtherKind();
    const std::uint32_t kinds = !Tracks && m_Task.NeedsKinds() ? Kinds().Bits(band) : 0;
    const int end = min(m_Task.columns.length, (band + 1) * Band);
    std::int64_t voxel = FirstVoxel(band);
#pragma unroll 1
    for (int i = band * Band; i < end; i += Eight, voxel += std::int64_t{ Eight } * Step())
    {
      Solved<T> solved;
      if (!solve(i, solved))
      {
        // A site's cell is 0, and so is its result of either sign.
        if (!holdsCells)
          Store(static_cast<float *>(m_Task.target) + voxel, Eight, {});
        continue;
      }
      if constexpr (Tracks)
      {
        Store(m_Task.nearest + voxel, end - i, solved.at);
        if (m_Task.target == nullptr)
          continue;
      }
      if (measuresToOtherKind)
        Kinds().Limit(kinds, i, m_Task.columns.length, solved.g);

      if (IsFloatOnly ? VStores == Stores::FloatCells : !m_Task.finishes)
        VisitCellType([&](auto zero) { this->template StoreCells<decltype(zero)>(voxel, end - i, solved.g); });
      else if (IsFloatOnly || m_Task.resultType == PixelType::Float32)
        StoreResults(m_Task.finish32, voxel, end - i, solved.g, kinds >> i % Band);
      else
        StoreResults(m_Task.finish64, voxel, end - i, solved.g, kinds >> i % Band);
    }
  }

  /** Solves and stores a band, given the best j at its first voxel and at the next band's. */
  __device__ void
  SolveBand(int band, int from, int to) const
  {
    int at[5] = { from, to, 0, 0, to };
    if (m_Task.columns.length > Eight)
      ProbeBracket<3>(f, minima, band * Band + Eight, from, to, at + 1);
    StoreBand(band,
              [&](int i, Solved<T> & solved)
              {
                solved = SolveEight<Tracks>(f, minima, i, at[0], at[1]);
      // Shifting keeps the array in registers.
#pragma unroll
                for (int k = 0; k < 4; ++k)
                  at[k] = at[k + 1];
                return true;
              });
  }

  /** Solves and stores a band without brackets if sites are near in every lane. The results have the same bits. */
  __device__ bool
  TrySolveNear(int band) const
  {
    if constexpr (IsFloatOnly)
      if (__all_sync(__activemask(), signbit(minima[band])))
      {
        StoreBand(
          band,
          [&](int i, Solved<T> & solved) { return SolveNear(f, i, m_Bands * Band, solved.g); },
          m_Task.target == m_Task.source && IsStored(band));
        return true;
      }
    return false;
  }

  /** Solves and stores the column if it `runs` and its slice has a complete list of rows. All the threads of a tile's
   * block must call this. */
  __device__ bool
  TrySolveListed(bool runs) const
  {
    const Region & region = m_Task.bits.region;
    if ((!Tracks && VStores != Stores::FloatCells) || region.fewRows == nullptr || m_Task.source != nullptr ||
        !region.extent->hasFewRows)
      return false;
    const FewRows & list = region.fewRows[runs ? m_Column / m_Task.bits.rows.length : 0];
    const int count = __ldg(&list.count);
    const bool isListed = runs && count <= FewRows::Capacity;
    for (int k = threadIdx.y; isListed && k < count; k += blockDim.y)
      f[k] = RowDistances(m_Task, m_Column, __ldg(list.rows + k)).At<T>(0);
    __syncthreads();
    for (int band = threadIdx.y; isListed && band < m_Bands; band += blockDim.y)
      SolveListed(list, count, band);
    return isListed;
  }

private:
  /** Solves and stores a band by trying each listed row, whose f are the first in `f`. The rows are in no order, so
   * ties compare their j. */
  __device__ void
  SolveListed(const FewRows & list, int count, int band) const
  {
    StoreBand(band,
              [&](int i, Solved<T> & solved)
              {
#pragma unroll
                for (int k = 0; k < Eight; ++k)
                {
                  solved.g[k] = NoSite<T>();
                  solved.at[k] = 0;
                }
#pragma unroll 1
                for (int number = 0; number < count; ++number)
                {
                  const int j = __ldg(list.rows + number);
                  const auto offset = static_cast<Offset<T>>(j - i);
                  const T own = f[number];
#pragma unroll
                  for (int k = 0; k < Eight; ++k)
                  {
                    const T cost = Cost(offset - k, own);
                    if constexpr (Tracks)
                      solved.at[k] = cost < solved.g[k] || (cost == solved.g[k] && j < solved.at[k]) ? j : solved.at[k];
                    solved.g[k] = min(solved.g[k], cost);
                  }
                }
                return true;
              });
  }

  /** Returns whether the previous pass has stored the band. On a GPU, a region holds whole bands along z. */
  [[nodiscard]] __device__ bool
  IsStored(int band) const
  {
    return !VInRegion || m_Task.StoredCells().Holds(band * Band);
  }

  /** Loads a band that the previous pass has skipped, whose voxels are all sites or all without one. */
  __device__ void
  LoadSkipped(int band) const
  {
    const T value = m_Task.NearCells().Holds(band * Band) ? 0 : NoSite<T>();
    const int count = m_Task.columns.length - band * Band;
#pragma unroll
    for (int u = 0; u < Band; ++u)
      f[band * Band + u] = u < count ? value : NoSite<T>();
    if constexpr (IsFloatOnly)
      minima[band] = value == 0 && count >= Band ? -0.0f : value;
    else
      minima[band] = value;
  }

  /** In a tile the stride of a column's voxels is an int, so each address takes one instruction. */
  using Stride = std::conditional_t<IsLong<TPitch>, std::int64_t, int>;

  [[nodiscard]] __device__ Stride
  Step() const
  {
    return static_cast<Stride>(m_Task.columns.step);
  }

  [[nodiscard]] __device__ std::int64_t
  FirstVoxel(int band) const
  {
    return m_Start + std::int64_t{ band * Band } * Step();
  }

  /** Calls `visit` with a zero of the cell type. Four-byte arithmetic has only cells of its own type or of double. */
  template <typename TVisit>
  __device__ void
  VisitCellType(TVisit visit) const
  {
    if constexpr (IsFloatOnly)
      visit(float{});
    else if (m_Task.cellType == PixelType::Float64)
      visit(double{});
    else if constexpr (sizeof(T) == 4)
      visit(T{});
    else if (m_Task.cellType == PixelType::Float32)
      visit(float{});
    else
      visit(std::uint32_t{});
  }

  /** Fills a band's f with `read(u, isNext)` in ascending order, and writes the band's minimum. Past the column's end,
   * `u` repeats and `isNext` is false. A whole band issues all its reads before it uses any, to hide their latency. */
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
        values[u] = read(u, true);
      T worst = 0;
#pragma unroll
      for (int first = 0; first < Band; first += Eight)
      {
        T own = NoSite<T>();
#pragma unroll
        for (int u = first; u < first + Eight; u += 2)
          own = Min3(own, f[band * Band + u] = values[u], f[band * Band + u + 1] = values[u + 1]);
        least = min(least, own);
        worst = max(worst, own);
      }
      if constexpr (IsFloatOnly)
        least = worst <= NearCost ? -least : least;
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
            values[u] = read(min(first + u, count - 1), first + u < count);
#pragma unroll
        for (int u = 0; u < Eight; ++u)
          least = min(least, f[band * Band + first + u] = first + u < count ? values[u] : NoSite<T>());
      }
    }
    minima[band] = least;
  }

  template <typename TCell>
  __device__ void
  LoadCells(int band) const
  {
    const TCell * cell = static_cast<const TCell *>(m_Task.source) + FirstVoxel(band) - Step();
    const auto scale = static_cast<T>(m_Task.scale);
    Load(band, [&](int /*u*/, bool isNext) { return FromCell(*(cell += isNext ? Step() : 0), scale); });
  }

  __device__ void
  LoadRowDistances(int band) const
  {
    const RowDistances rows(m_Task, m_Column, band * Band);
    if constexpr (IsFloatOnly && IsWarpWide<TPitch>)
      if (rows.AreOneWord() && (band + 1) * Band <= m_Task.columns.length)
        return rows.FillBand(&f[band * Band], &minima[band]);
    Load(band, [&](int u, bool /*isNext*/) { return rows.At<T>(u); });
  }

  template <typename TPixel>
  __device__ void
  Store(TPixel * pixel, int count, const TPixel (&values)[Eight]) const
  {
    const auto store = [&](int limit)
    {
#pragma unroll
      for (int k = 0; k < Eight; ++k, pixel += Step())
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
      // This is Finish::Magnitude(), but skips the steps that would change nothing.
      each([&](int k) { return static_cast<TResult>(g[k]); });
      if (IsFloatOnly || !m_Task.squared)
        each([&](int k) { return Root(results[k]); });
      if (finish.scale != 1 || finish.limit < NoSite<TResult>())
        each([&](int k) { return min(results[k] * finish.scale, finish.limit); });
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
