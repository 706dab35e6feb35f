// Solves neighbouring columns together, one a vector lane, by halving. The best j of a middle voxel splits the bracket
// between the halves. Each half gets the union of the lanes' brackets, so every load is a plain vector, and runs of
// eight voxels are finished by brute force. Highway compiles this file once for each instruction set.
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

/** Row j of each starts `j * pitch` elements in. All have SpareRows more rows than the column, which in `f` hold
 * NoSite. `at` is null unless the best j is wanted. */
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

template <typename D, bool VTracks>
class ColumnSolver
{
public:
  using T = hn::TFromD<D>;

  /** `budget` bounds the candidates that it may try. */
  ColumnSolver(const ColumnBuffers<T> & buffers, std::int64_t budget)
    : m_Buffers(buffers)
    , m_Budget(budget)
  {
  }

  /** False if the budget ran out first, as it does where the lanes' brackets lie far apart. */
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
  /** Wider brackets are searched in groups, which is twice as fast, and widens the result by up to a group. */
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

  /** Never expanded into i^2 - 2ij + j^2, which cancels beside the sites. */
  HWY_INLINE static V
  Cost(V offset, const T * f)
  {
    return hn::MulAdd(offset, offset, hn::LoadU(D(), f));
  }

  /** The range of the lanes' best j for voxel `i`. Lanes without a site stay out of it; `high` is negative if all do.
   */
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
    // Each voxel's offset is the one that the voxel before it had for the j before.
    V offset[Run];
    offset[0] = Broadcast(bracket.low - i);
    for (int k = 1; k < Run; ++k)
      offset[k] = hn::Sub(offset[0], Broadcast(k));
    const T * row = m_Buffers.f + bracket.low * pitch;
    for (int j = bracket.low; j <= bracket.high; ++j, row += pitch)
      for (int k = Run - 1; k >= 0; --k)
      {
        const V cost = Cost(offset[k], row);
        if constexpr (VTracks)
          at[k] = hn::IfThenElse(hn::Lt(cost, g[k]), Broadcast(j), at[k]);
        g[k] = hn::Min(g[k], cost);
        offset[k] = k > 0 ? offset[k - 1] : hn::Add(offset[0], Broadcast(1));
      }
    m_Budget -= std::int64_t{ Run } * (bracket.high - bracket.low + 1);

    T * const gRows = m_Buffers.g + i * pitch;
    T * const atRows = VTracks ? m_Buffers.at + i * pitch : nullptr;
    for (int k = 0; k < Run; ++k)
    {
      hn::StoreU(g[k], d, gRows + k * pitch);
      if constexpr (VTracks)
        hn::StoreU(at[k], d, atRows + k * pitch);
    }
  }

  ColumnBuffers<T> m_Buffers;
  std::int64_t m_Budget;
};

/** Solves the first `count` columns. The buffers' other columns, up to the pitch, may be used as spare lanes. */
template <bool VTracks, typename T>
void
SolveColumns(const ColumnBuffers<T> & buffers, int count)
{
  using Wide = hn::CappedTag<T, 64 / sizeof(T)>;
  constexpr int lanes = static_cast<int>(hn::MaxLanes(Wide()));
  // About what a voxel costs a lane on its own. Past that the lanes part, which keeps the worst case at n log n.
  constexpr std::int64_t candidatesPerVoxel = 24;
  for (int first = 0; first < count; first += lanes)
  {
    const std::int64_t budget = candidatesPerVoxel * lanes * buffers.length;
    if (first + lanes <= buffers.pitch && ColumnSolver<Wide, VTracks>(buffers.From(first), budget).Solve())
      continue;
    for (int lane = first; lane < Min(count, first + lanes); ++lane)
      ColumnSolver<hn::CappedTag<T, 1>, VTracks>(buffers.From(lane), INT64_MAX).Solve();
  }
}
} // namespace gpudistance::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
