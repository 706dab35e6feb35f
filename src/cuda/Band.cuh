// The search along a column on the GPU. steps/PassTask.h defines f, g, cost, best j and bracket.
//
// A band is 32 consecutive voxels of a column, and one thread solves it. Given the best j at the band's two ends, the
// thread finds the best j at every eighth voxel, and then solves each eight voxels by trying every j in their bracket.
// The result is exact because the best j never decreases. Every search runs upwards with strict comparisons, so the
// lowest j wins a tie, and trying a few j past the end of a bracket does no harm.
#ifndef gpudistance_cuda_Band_cuh
#define gpudistance_cuda_Band_cuh

#include "steps/PassTask.h"

namespace gpudistance::cuda
{
constexpr int Band = WordBits;
/** A thread solves this many voxels together, in registers. More would share each read of f, but widen the bracket. */
constexpr int Eight = 8;

/** This many NoSite values follow a column's last band, for the searches that read past their bracket. */
constexpr int SpareRows = 4;
static_assert(Band + SpareRows <= ColumnMargin);

/** One of several columns that are interleaved `pitch` apart. `TPitch` is an int or a compile-time constant. */
template <typename T, typename TPitch>
struct Column
{
  T * first;
  TPitch pitch;

  __device__ T &
  operator[](int j) const
  {
    return first[j * pitch];
  }
};

/** Whether the columns lie in global memory (LongPass.cuh) rather than in shared memory (TilePass.cuh). */
template <typename TPitch>
constexpr bool IsLong = std::is_same_v<TPitch, int>;

/** Whether the 32 lanes (threads) of a warp have the same band of 32 neighbouring columns. */
template <typename TPitch>
constexpr bool IsWarpWide = std::is_same_v<TPitch, std::integral_constant<int, WordBits>>;

/** The type of j - i. */
template <typename T>
using Offset = std::conditional_t<std::is_integral_v<T>, int, T>;

/** Returns (j - i)^2 + f. The expanded form i^2 - 2ij + j^2 would lose its digits to cancellation near the sites. */
template <typename T>
__device__ T
Cost(Offset<T> offset, T f)
{
  if constexpr (std::is_integral_v<T>)
    return static_cast<T>(offset) * static_cast<T>(offset) + f;
  else
    return fma(offset, offset, f);
}

/** Returns the least of three costs. Costs are never negative or NaN, so as floats they sort like their bits, and
 * Hopper GPUs have one instruction for the minimum of three integers. */
template <typename T>
__device__ T
Min3(T a, T b, T c)
{
  if constexpr (std::is_same_v<T, float>)
    return __int_as_float(min(__float_as_int(a), min(__float_as_int(b), __float_as_int(c))));
  else if constexpr (std::is_same_v<T, double>)
    return Min(a, Min(b, c));
  else
    return min(a, min(b, c));
}

/** Returns a bound that is at least the cost of any site, and less than NoSite. */
template <typename T>
__device__ constexpr T
HighestCost()
{
  return std::is_integral_v<T> ? NoSite<T>() - 1 : std::numeric_limits<T>::max();
}

/** The least f of each band. For floats, a set sign bit marks a band that SolveNear() can solve. */
template <typename T, typename TPitch>
struct BandMinima : Column<T, TPitch>
{
  __device__ T
  Of(int band) const
  {
    if constexpr (std::is_same_v<T, float>)
      return fabsf((*this)[band]);
    else
      return (*this)[band];
  }
};

/** Searches for the best j of voxel `i`. The caller visits, in ascending order, each band that it cannot rule out. */
template <typename T, typename TPitch>
class BandScan
{
public:
  __device__
  BandScan(Column<T, TPitch> f, int i)
    : m_F(f)
    , m_I(i)
  {
  }

  /** Tries every j of a band, but records only the best group of eight. BestPosition() finds the j in that group. */
  __device__ void
  Visit(int band)
  {
    const int j = band * Band;
    const auto d = static_cast<Offset<T>>(j - m_I);
#pragma unroll
    for (int g = 0; g < Band; g += Eight)
    {
      T least = m_Best;
#pragma unroll
      for (int u = g; u < g + Eight; u += 2)
        least = Min3(least, Cost(d + u, m_F[j + u]), Cost(d + (u + 1), m_F[j + u + 1]));
      m_Group = least < m_Best ? j + g : m_Group;
      m_Best = least;
    }
  }

  __device__ T
  BestCost() const
  {
    return m_Best;
  }

  /** Returns the best j, or 0 in a column without a site. */
  __device__ int
  BestPosition() const
  {
    const auto d = static_cast<Offset<T>>(m_Group - m_I);
    int place = 0;
#pragma unroll
    for (int u = Eight - 1; u >= 0; --u)
      place = Cost(d + u, m_F[m_Group + u]) == m_Best ? u : place;
    return m_Best < NoSite<T>() ? m_Group + place : 0;
  }

private:
  Column<T, TPitch> m_F;
  int m_I;
  T m_Best = NoSite<T>();
  int m_Group = 0;
};

/** Calls `visit(j, offset)` for every `VGroup`th j from `from` to `to`, where `offset(u)` is j + u - i. `VSteps` calls
 * are unrolled together, so that they share the offsets which they have in common. */
template <typename T, int VGroup, int VSteps, typename TVisit>
__device__ void
ForEachGroup(int from, int to, int i, TVisit visit)
{
#pragma unroll 1
  for (auto d = static_cast<Offset<T>>(from - i);; from += VGroup * VSteps, d += VGroup * VSteps)
#pragma unroll
    for (int first = 0; first < VGroup * VSteps; first += VGroup)
    {
      visit(from + first, [&](int u) { return first + u == 0 ? d : d + (first + u); });
      if (to - from < first + VGroup)
        return;
    }
}

/** Like ForEachGroup() for the voxels `i` to `i + last`, but skips the bands of a wide bracket that cannot win. In a
 * wide bracket the best j mostly jumps from `from` straight to `to`. If a j between them costs more than both at some
 * voxel, then it loses to `from` before that voxel and to `to` after it. The test uses the voxel where both ends cost
 * the same, which rules out the most. Only long columns skip, since in a tile the test slows the narrow brackets. */
template <typename T, int VGroup, typename TPitch, typename TVisit>
__device__ void
ForEachOpenGroup(Column<T, TPitch> f, BandMinima<T, TPitch> minima, int from, int to, int i, int last, TVisit visit)
{
  const bool isWide = IsLong<TPitch> && to - from > 2 * Band;
  ForEachGroup<T, VGroup, 4>(from, isWide ? from | (Band - 1) : to, i, visit);
  if (!isWide)
    return;
  const auto cost = [&](int j, int voxel) { return Cost(static_cast<Offset<T>>(j - voxel), f[j]); };
  const auto lead = static_cast<float>(static_cast<Offset<T>>(cost(to, i) - cost(from, i)));
  const int even = i + min(max(__float2int_rn(lead / (2.0f * (to - from))), 0), last);
  const T bound = max(cost(from, even), cost(to, even));
#pragma unroll 1
  for (int j = from / Band * Band + Band; j <= to; j += Band)
  {
    // Each lane first skips to its next band, so that the warp then scans its bands without diverging.
    while (j + Band <= to &&
           Cost(static_cast<Offset<T>>(max(0, max(j - even, even - j - (Band - 1)))), minima.Of(j / Band)) > bound)
      j += Band;
    ForEachGroup<T, VGroup, 2>(j, min(to, j + Band - 1), i, visit);
  }
}

/** Writes to `at` the best j, within a bracket, for each of the `VCount` voxels i, i + 8, and so on. */
template <int VCount, typename T, typename TPitch>
__device__ void
ProbeBracket(Column<T, TPitch> f, BandMinima<T, TPitch> minima, int i, int from, int to, int * at)
{
  constexpr int group = SpareRows;
  T best[VCount];
#pragma unroll
  for (int k = 0; k < VCount; ++k)
  {
    best[k] = NoSite<T>();
    at[k] = from;
  }
  if (to <= from)
    return;
  ForEachOpenGroup<T, group>(f,
                             minima,
                             from,
                             to,
                             i,
                             (VCount - 1) * Eight,
                             [&](int j, auto offset)
                             {
#pragma unroll
                               for (int k = 0; k < VCount; ++k)
                               {
                                 const auto cost = [&](int u) { return Cost(offset(u - k * Eight), f[j + u]); };
                                 const T least = Min3(Min3(best[k], cost(0), cost(1)), cost(2), cost(3));
                                 at[k] = least < best[k] ? j : at[k];
                                 best[k] = least;
                               }
                             });
#pragma unroll
  for (int k = 0; k < VCount; ++k)
  {
    const auto d = static_cast<Offset<T>>(at[k] - i - k * Eight);
    int place = group - 1;
#pragma unroll
    for (int u = group - 2; u >= 0; --u)
      place = Cost(d + u, f[at[k] + u]) == best[k] ? u : place;
    at[k] += place;
  }
}

/** Returns the best j for voxel `i` within a bracket. No j further than sqrt(f(i)) can win, which may narrow it. */
template <typename T, typename TPitch>
__device__ int
Probe(Column<T, TPitch> f, BandMinima<T, TPitch> minima, int i, int from, int to)
{
  constexpr float small = 1 << 20;
  if (const auto own = static_cast<float>(f[i]); own < small)
  {
    const auto reach = static_cast<int>(Root(own));
    from = max(from, i - reach);
    to = min(to, i + reach);
  }
  int at = 0;
  ProbeBracket<1>(f, minima, i, from, to, &at);
  return at;
}

/** Eight neighbouring voxels' costs and, where they are tracked, their best j. */
template <typename T>
struct Solved
{
  T g[Eight];
  int at[Eight];
};

/** Solves the voxels i to i + 7 by trying every j in their bracket. `VTracks` also finds their best j. */
template <bool VTracks, typename T, typename TPitch>
__device__ Solved<T>
SolveEight(Column<T, TPitch> f, BandMinima<T, TPitch> minima, int i, int from, int to)
{
  Solved<T> solved;
#pragma unroll
  for (int k = 0; k < Eight; ++k)
  {
    solved.g[k] = NoSite<T>();
    solved.at[k] = from;
  }
  ForEachOpenGroup<T, 2>(f,
                         minima,
                         from,
                         to,
                         i,
                         Eight - 1,
                         [&](int j, auto offset)
                         {
                           const T a = f[j], b = f[j + 1];
#pragma unroll
                           for (int k = 0; k < Eight; ++k)
                           {
                             const T least = Min3(solved.g[k], Cost(offset(-k), a), Cost(offset(1 - k), b));
                             if constexpr (VTracks)
                               solved.at[k] = least < solved.g[k] ? j : solved.at[k];
                             solved.g[k] = least;
                           }
                         });
  // The loop has recorded only the best pair of j. Move to its second j if the first costs more.
  if constexpr (VTracks)
#pragma unroll
    for (int k = 0; k < Eight; ++k)
      solved.at[k] +=
        Min(Cost(static_cast<Offset<T>>(solved.at[k] - i - k), f[solved.at[k]]), NoSite<T>()) > solved.g[k] ? 1 : 0;
  return solved;
}

/** If one of eight neighbouring voxels has an f this low, no j more than eight steps from a voxel can beat it. */
constexpr float NearCost = (Eight + 1) * (Eight + 1) - (Eight - 1) * (Eight - 1);

/** Solves eight voxels from `i` on that meet NearCost, without a bracket. The search goes outwards until the offset
 * alone costs too much in every lane. The column's bands end at `end`. Returns false if all the voxels are sites. */
template <typename TPitch>
__device__ bool
SolveNear(Column<float, TPitch> f, int i, int end, float (&g)[Eight])
{
  const auto allWithin = [&](float cost)
  {
    int worst = 0;
#pragma unroll
    for (int k = 0; k < Eight; ++k)
      worst = max(worst, __float_as_int(g[k]));
    return __all_sync(__activemask(), __int_as_float(worst) <= cost);
  };
  float window[3 * Eight];
  float * const own = window + Eight;
#pragma unroll
  for (int k = 0; k < Eight; ++k)
    g[k] = own[k] = f[i + k];
  if (allWithin(0))
    return false;
#pragma unroll
  for (int d = 1; d <= Eight; ++d)
  {
    own[-d] = i > 0 ? f[i - d] : NoSite<float>();
    own[Eight - 1 + d] = i + Eight < end ? f[i + Eight - 1 + d] : NoSite<float>();
#pragma unroll
    for (int k = 0; k < Eight; ++k)
      g[k] = Min3(g[k], own[k - d] + d * d, own[k + d] + d * d);
    if (d < Eight && allWithin((d + 1) * (d + 1)))
      break;
  }
  return true;
}
} // namespace gpudistance::cuda

#endif
