// For each voxel i of a column, finds g[i], the least of (i - j)^2 + f[j] over all j. The best j never decreases as i
// grows. So the best j of the middle voxel splits the bracket (the range of candidates for j) between the two halves of
// the column, and the search recurses until runs of eight voxels are left, which are solved by brute force.
//
// Neighbouring columns are solved together, one in each vector lane. All the lanes search the union of their brackets,
// so every load is a plain vector. Extra candidates cannot change a minimum, and so the result is exact.
// Highway compiles this file once for each instruction set.
#if defined(gpudistance_cpu_ColumnSolver_inl_h) == defined(HWY_TARGET_TOGGLE)
#  ifdef gpudistance_cpu_ColumnSolver_inl_h
#    undef gpudistance_cpu_ColumnSolver_inl_h
#  else
#    define gpudistance_cpu_ColumnSolver_inl_h
#  endif

#  include "steps/Values.h"

#  include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gpudistance::cpu::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

/** The input `f`, the result `g`, and the best j in `at`, which is null unless it is wanted. Row j of a buffer starts
 * at element `j * pitch`. Each buffer has SpareRows more rows than the column, and in `f` those rows hold NoSite. */
template <typename T>
struct ColumnBuffers
{
  static constexpr int SpareRows = 8;

  T * f;
  T * g;
  T * at;
  std::ptrdiff_t pitch;
  int length;

  [[nodiscard]] ColumnBuffers
  From(int lane) const
  {
    return { f + lane, g + lane, at != nullptr ? at + lane : nullptr, pitch, length };
  }
};

template <typename D, bool VKeepsBestJ>
class ColumnSolver
{
public:
  using T = hn::TFromD<D>;

  /** `budget` is the most candidates that the solver may try. */
  ColumnSolver(const ColumnBuffers<T> & buffers, std::int64_t budget)
    : m_Buffers(buffers)
    , m_Budget(budget)
  {
  }

  /** Returns false if the budget ran out, which happens where the lanes' brackets lie far apart. */
  bool
  Solve()
  {
    const int last = m_Buffers.length - 1;
    Bracket whole{ 0, last };
    if (last >= 2 * Run)
    {
      const Bracket start = Search(0, whole);
      if (start.high < 0)
        whole.high = 0;
      else
      {
        const Bracket finish = Search(last, { start.low, last });
        whole = { start.low, Max(start.high, finish.high) };
      }
    }
    Split(0, last + 1, whole);
    return m_Budget >= 0;
  }

private:
  using V = hn::Vec<D>;

  static constexpr int Run = 8;
  /** A wider bracket is searched in groups of candidates. That is twice as fast, but finds j only to within a group. */
  static constexpr int WidestExactSearch = 48;
  static constexpr int Group = 4;

  /** Both ends are included. */
  struct Bracket
  {
    int low;
    int high;
  };

  HWY_INLINE static V
  Broadcast(int value)
  {
    return hn::Set(D(), static_cast<T>(value));
  }

  /** The square is not expanded into i^2 - 2ij + j^2, whose terms would cancel and lose precision near a site. */
  HWY_INLINE static V
  Cost(V offset, const T * f)
  {
    return hn::MulAdd(offset, offset, hn::LoadU(D(), f));
  }

  /** Brackets the best j of voxel `i` in the lanes that have a site. `high` is negative if no lane has one. */
  template <int VGroup>
  HWY_INLINE Bracket
  SearchInGroups(int i, Bracket bracket)
  {
    const D d;
    const std::ptrdiff_t pitch = m_Buffers.pitch;
    const V none = hn::Set(d, NoSite<T>());
    V best = none;
    V bestOffset = none;
    V offset = Broadcast(bracket.low - i);
    const T * f = m_Buffers.f + bracket.low * pitch;
    for (int j = bracket.low; j <= bracket.high; j += VGroup, f += VGroup * pitch)
    {
      V cost = Cost(offset, f);
      for (int k = 1; k < VGroup; ++k)
        cost = hn::Min(cost, Cost(hn::Add(offset, Broadcast(k)), f + k * pitch));
      bestOffset = hn::IfThenElse(hn::Lt(cost, best), offset, bestOffset);
      best = hn::Min(best, cost);
      offset = hn::Add(offset, Broadcast(VGroup));
    }
    m_Budget -= bracket.high - bracket.low + 1;

    const auto found = hn::Lt(best, none);
    if (hn::AllFalse(d, found))
      return { 0, -1 };
    const T lowest = hn::GetLane(hn::MinOfLanes(d, bestOffset));
    const T highest = hn::GetLane(hn::MaxOfLanes(d, hn::IfThenElse(found, bestOffset, hn::Neg(none))));
    return { i + static_cast<int>(lowest), Min(bracket.high, i + static_cast<int>(highest) + VGroup - 1) };
  }

  HWY_INLINE Bracket
  Search(int i, Bracket bracket)
  {
    return bracket.high - bracket.low > WidestExactSearch ? SearchInGroups<Group>(i, bracket)
                                                          : SearchInGroups<1>(i, bracket);
  }

  void
  Split(int begin, int end, Bracket bracket)
  {
    while (end - begin > Run && bracket.high - bracket.low >= Run / 2 && m_Budget >= 0)
    {
      const int middle = begin + CeilDivide((end - begin) / 2, Run) * Run;
      const Bracket found = Search(middle, bracket);
      Split(begin, middle, { bracket.low, found.high });
      begin = middle;
      bracket.low = found.low;
    }
    for (; begin < end && m_Budget >= 0; begin += Run)
      SolveRun(begin, bracket);
  }

  HWY_INLINE void
  SolveRun(int i, Bracket bracket)
  {
    const D d;
    const std::ptrdiff_t pitch = m_Buffers.pitch;
    V g[Run];
    V at[Run];
    for (int k = 0; k < Run; ++k)
    {
      g[k] = hn::Set(d, NoSite<T>());
      at[k] = hn::Zero(d);
    }
    // Voxel k's offset from j equals voxel k - 1's offset from j - 1, so the offsets just shift along as j grows.
    V offset[Run];
    offset[0] = Broadcast(bracket.low - i);
    for (int k = 1; k < Run; ++k)
      offset[k] = hn::Sub(offset[0], Broadcast(k));
    const T * row = m_Buffers.f + bracket.low * pitch;
    for (int j = bracket.low; j <= bracket.high; ++j, row += pitch)
      for (int k = Run - 1; k >= 0; --k)
      {
        const V cost = Cost(offset[k], row);
        if constexpr (VKeepsBestJ)
          at[k] = hn::IfThenElse(hn::Lt(cost, g[k]), Broadcast(j), at[k]);
        g[k] = hn::Min(g[k], cost);
        offset[k] = k > 0 ? offset[k - 1] : hn::Add(offset[0], Broadcast(1));
      }
    m_Budget -= std::int64_t{ Run } * (bracket.high - bracket.low + 1);

    T * const gRows = m_Buffers.g + i * pitch;
    T * const atRows = VKeepsBestJ ? m_Buffers.at + i * pitch : nullptr;
    for (int k = 0; k < Run; ++k)
    {
      hn::StoreU(g[k], d, gRows + k * pitch);
      if constexpr (VKeepsBestJ)
        hn::StoreU(at[k], d, atRows + k * pitch);
    }
  }

  ColumnBuffers<T> m_Buffers;
  std::int64_t m_Budget;
};

/** Solves the first `count` columns. The buffers' other columns, up to the pitch, may be used as spare lanes. */
template <bool VKeepsBestJ, typename T>
void
SolveColumns(const ColumnBuffers<T> & buffers, int count)
{
  using Wide = hn::CappedTag<T, 64 / sizeof(T)>;
  constexpr int lanes = static_cast<int>(hn::MaxLanes(Wide()));
  // A column that is solved alone tries about this many candidates for each voxel. If the lanes together need more,
  // each column is solved alone, which keeps the worst case at n log n.
  constexpr std::int64_t candidatesPerVoxel = 24;
  for (int first = 0; first < count; first += lanes)
  {
    const std::int64_t budget = candidatesPerVoxel * lanes * buffers.length;
    if (first + lanes <= buffers.pitch && ColumnSolver<Wide, VKeepsBestJ>(buffers.From(first), budget).Solve())
      continue;
    for (int lane = first; lane < Min(count, first + lanes); ++lane)
      ColumnSolver<hn::CappedTag<T, 1>, VKeepsBestJ>(buffers.From(lane), INT64_MAX).Solve();
  }
}
} // namespace gpudistance::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
