// The search along a column, on the GPU. A thread owns a band of 32 voxels of one column. Given the best j at the
// band's two ends, it finds it at every eighth voxel, and then each eight voxels by brute force over their bracket.
// Every comparison is strict and runs upwards, so the lowest j wins a tie, and reading a little past a bracket does no
// harm.
#ifndef gpudistance_cuda_Band_cuh
#define gpudistance_cuda_Band_cuh

#include "core/PassTask.h"

namespace gpudistance::cuda
{
constexpr int Band = WordBits;
constexpr int Eight = 8;

/** Rows of NoSite after a column's last band, for the searches that read past their bracket. */
constexpr int SpareRows = 8;
static_assert(Band + SpareRows <= ColumnMargin);

/** One of several interleaved columns. `TPitch` is an int, or a constant that folds into the addresses. */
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

/** The type of j - i. */
template <typename T>
using Offset = std::conditional_t<std::is_integral_v<T>, int, T>;

/** Never expanded into i^2 - 2ij + j^2, which cancels beside the sites. */
template <typename T>
__device__ T
Cost(Offset<T> offset, T f)
{
  if constexpr (std::is_integral_v<T>)
    return static_cast<T>(offset * offset) + f;
  else
    return fma(offset, offset, f);
}

/** For costs, which are never negative or NaN. Such floats order like their bits, and Hopper has a three-way minimum
 * of integers. */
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

/** A cost that every site's is at most, and NoSite's is not. */
template <typename T>
__device__ constexpr T
HighestCost()
{
  return std::is_integral_v<T> ? NoSite<T>() - 1 : std::numeric_limits<T>::max();
}

/** The search for one voxel's best j, through whichever bands its caller cannot rule out, taken upwards. */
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

  /** Tracks only the best group of eight; BestPosition() finds the place in it. */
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

  /** 0 in a column without a site. */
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

/** The cost for the voxel `shift` past the one that `offset` is taken from. Floats leave out the constant shift^2,
 * which changes no comparison, and so get it from the unshifted cost in one instruction. */
template <typename T>
__device__ T
ShiftedCost(Offset<T> offset, T f, int shift)
{
  if constexpr (std::is_integral_v<T>)
    return Cost(offset - shift, f);
  else
    return shift == 0 ? Cost(offset, f) : fma(offset, static_cast<T>(-2 * shift), Cost(offset, f));
}

/** From the best j at a band's two ends, at[0] and at[4], finds it at every eighth voxel between them. */
template <typename T, typename TPitch>
__device__ void
SplitBracket(Column<T, TPitch> f, int band, int (&at)[5])
{
  constexpr int group = 4;
  at[1] = at[2] = at[3] = at[0];
  if (at[4] <= at[0])
    return;
  const int middle = band * Band + Band / 2;
  T best[3] = { NoSite<T>(), NoSite<T>(), NoSite<T>() };
  auto d = static_cast<Offset<T>>(at[0] - middle);
#pragma unroll 1
  for (int j = at[0]; j <= at[4]; j += group, d += group)
#pragma unroll
    for (int k = 0; k < 3; ++k)
    {
      T least = best[k];
#pragma unroll
      for (int u = 0; u < group; ++u)
        least = min(least, ShiftedCost(d + u, f[j + u], (k - 1) * Eight));
      at[k + 1] = least < best[k] ? j : at[k + 1];
      best[k] = least;
    }
#pragma unroll
  for (int k = 0; k < 3; ++k)
  {
    const int first = at[k + 1];
    d = static_cast<Offset<T>>(first - middle);
#pragma unroll
    for (int u = group - 1; u >= 0; --u)
      at[k + 1] = ShiftedCost(d + u, f[first + u], (k - 1) * Eight) == best[k] ? first + u : at[k + 1];
  }
}

/** Eight neighbouring voxels' costs and, where they are tracked, their best j. */
template <typename T>
struct Solved
{
  T g[Eight];
  int at[Eight];
};

/** Voxels i to i + 7, by brute force over their bracket. */
template <bool VTracks, typename T, typename TPitch>
__device__ Solved<T>
SolveEight(Column<T, TPitch> f, int i, int from, int to)
{
  Solved<T> solved;
#pragma unroll
  for (int k = 0; k < Eight; ++k)
  {
    solved.g[k] = NoSite<T>();
    solved.at[k] = from;
  }
  auto d = static_cast<Offset<T>>(from - i);
#pragma unroll 1
  do
  {
    const T a = f[from], b = f[from + 1];
#pragma unroll
    for (int k = 0; k < Eight; ++k)
    {
      const T first = Cost(d - k, a);
      const T least = Min3(solved.g[k], first, Cost(d - (k - 1), b));
      if constexpr (VTracks)
        solved.at[k] = least < solved.g[k] ? (least == first ? from : from + 1) : solved.at[k];
      solved.g[k] = least;
    }
    d += 2;
  } while ((from += 2) <= to);
  return solved;
}
} // namespace gpudistance::cuda

#endif
