// The search for nearest points. It walks down the partner set's tree, nearest box first, and skips each box that is no
// nearer than the best point so far. Boxes and points are measured by the same operations, whose rounding is monotonic,
// so a box is never further than a point in it. The result is therefore the least of all the squares, whatever the
// shape of the tree. On a sheared grid the operations differ, so a box counts as a little nearer than it is.
//
// A thread of a GPU walks for one point. A thread of the CPU walks once for a whole cluster, in vectors.
#ifndef gpudistance_labels_PointSearchTask_h
#define gpudistance_labels_PointSearchTask_h

#include "base/Metric.h"
#include "labels/PointTree.h"

// GCC vectorises a short loop only if it has not unrolled the loop first.
#if defined(__GNUC__) && !defined(__clang__) && !defined(__CUDACC__)
#  define GPUDISTANCE_VECTOR_LOOP _Pragma("GCC unroll 1")
#else
#  define GPUDISTANCE_VECTOR_LOOP
#endif

namespace gpudistance
{
/** A node that a walk has yet to enter, and at most the square of the distance to its box. */
template <typename TReal>
struct alignas(8) Waiting
{
  std::uint32_t node;
#ifdef __CUDA_ARCH__
  // A kernel with a stack of over 1 KB makes the driver set more memory aside for every thread of the GPU.
  float bound;
#else
  TReal bound;
#endif

  GPUDISTANCE_SHARED_INLINE static Waiting
  Of(std::uint32_t node, TReal square)
  {
#ifdef __CUDA_ARCH__
    if constexpr (std::is_same_v<TReal, double>)
      return { node, __double2float_rd(square) };
    else
#endif
      return { node, square };
  }
};

/** Finds each point's squared distance to its partner set. An item is a cluster or a point. `VRank` is UsualRank, or
 * MaximumRank for any number of axes. Floats serve only for equal spacing, where they are exact. */
template <typename TReal, int VRank, bool VSheared = false>
struct FindNearestTask
{
  static constexpr int Lanes = 1;

  PointTree<TReal> tree;
  /** An upright grid is measured with the weights, and a sheared one with the metric. */
  double weights[VRank];
  Metric metric;
  bool byCluster;
  /** Unless this is 0, only the first set is measured: to this set, then to the next, and so on. */
  std::int64_t firstTarget;
  std::uint64_t * squares;

  /** Says that a point or a cluster is measured to a set. A point's square goes to `squares`, at the point's number. */
  struct Query
  {
    std::int64_t own;
    std::int64_t set;
    std::uint64_t * squares;
  };

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Query
  QueryOf(std::int64_t item, const Lists & lists) const
  {
    if (firstTarget == 0)
      return { item, lists.ListOf(item) ^ 1, squares };
    const std::int64_t turn = item / lists.starts[1];
    return { item - turn * lists.starts[1], firstTarget + turn, squares + turn * tree.points.pointLists.starts[1] };
  }

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
#ifndef __CUDA_ARCH__
    if (byCluster)
      return SearchForCluster(QueryOf(item, tree.points.clusterLists));
#endif
    SearchForPoint(QueryOf(item, tree.points.pointLists));
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  Rank() const
  {
    return VRank == UsualRank ? UsualRank : tree.points.rank;
  }

  /** Returns the square of the displacement that is `step(axis)` along each axis. */
  template <typename TStep>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE TReal
  Square(const TStep & step) const
  {
    const auto along = [&](int axis) { return step(axis) * step(axis); };
    if constexpr (VSheared)
      return metric.Square(step(0), step(1), step(2));
    else if constexpr (std::is_same_v<TReal, float>)
      return along(0) + along(1) + along(2);
    else
    {
      // Whether a product and a sum are fused must not be left to the compiler, which could choose differently.
#if defined(__CUDA_ARCH__) || defined(FP_FAST_FMA)
      const auto add = [&](double sum, int axis) { return std::fma(along(axis), weights[axis], sum); };
#else
      const auto add = [&](double sum, int axis) { return sum + along(axis) * weights[axis]; };
#endif
      double sum = add(add(along(0) * weights[0], 1), 2);
      for (int axis = UsualRank; axis < Rank(); ++axis)
        sum = add(sum, axis);
      return sum;
    }
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE static TReal
  Gap(TReal at, Range<TReal> range)
  {
    return at - Min(Max(at, range.low), range.high);
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE static TReal
  Gap(Range<TReal> one, Range<TReal> other)
  {
    const TReal high = Min(one.high, other.high);
    return Max(Max(one.low, other.low), high) - high;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE static Interval
  Steps(TReal at, Range<TReal> range)
  {
    return { at - range.high, at - range.low };
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE static Interval
  Steps(Range<TReal> one, Range<TReal> other)
  {
    return { one.low - other.high, one.high - other.low };
  }

  /** Returns at most the square of the distance to a box. `from(axis)` is a point's coordinate, or a box's range. */
  template <typename TFrom>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE TReal
  Bound(const TFrom & from, const Range<TReal> * box) const
  {
    if constexpr (VSheared)
    {
      constexpr double belowRounding = 1 - 1e-12;
      return belowRounding * metric.LeastSquare(Steps(from(0), box[0]), Steps(from(1), box[1]), Steps(from(2), box[2]));
    }
    else
      return Square([&](int axis) { return Gap(from(axis), box[axis]); });
  }

  /** Calls `visit(cluster)` for each cluster of a set whose box is nearer to `from` than a limit. `from` is a point or
   * a box. The limit is a square that starts as infinity, and each visit returns its new value. */
  template <typename TFrom, typename TVisit>
  GPUDISTANCE_SHARED_INLINE void
  Walk(std::int64_t set, const TFrom * from, const TVisit & visit) const
  {
    if (const std::int64_t * const starts = tree.nodeStarts + set; starts[0] == starts[1])
      return;
    Waiting<TReal> stack[MostLevels * (MostChildren - 1) + 1];
    int size = 0;
    TReal limit = NoSite<TReal>();
    const auto pop = [&]
    {
      while (size > 0)
        if (stack[--size].bound < limit)
          return stack[size].node;
      return NoNode;
    };
    for (auto node = static_cast<std::uint32_t>(tree.Root(set));; node = pop())
    {
      // The threads of a warp first all find their next cluster, and then visit them together.
      while (node != NoNode && !tree.IsCluster(node))
      {
        const Stretch children = tree.points.StretchOf(node);
        TReal nearest = NoSite<TReal>();
        int place = 0;
        for (int k = 0; k < children.count; ++k)
        {
          const std::uint32_t child = static_cast<std::uint32_t>(children.first) + k;
          const Range<TReal> * const box = tree.Box(child, Rank());
          const TReal bound = Bound([&](int axis) { return from[axis]; }, box);
#ifdef __CUDA_ARCH__
          if (bound < limit)
#endif
            stack[size] = Waiting<TReal>::Of(child, bound);
          place = bound < nearest ? size : place;
          nearest = Min(nearest, bound);
          size += bound < limit ? 1 : 0;
        }
        if (nearest < limit)
        {
          node = stack[place].node;
          stack[place] = stack[--size];
        }
        else
          node = pop();
      }
      if (node == NoNode)
        return;
      limit = visit(node);
    }
  }

  GPUDISTANCE_SHARED_INLINE void
  SearchForPoint(Query query) const
  {
    const TReal * own = tree.Point(query.own, Rank());
    const TReal inRegisters[] = { own[0], own[1], own[2] };
    own = VRank == UsualRank ? inRegisters : own;
    TReal best = NoSite<TReal>();
    const auto visit = [&](std::int64_t node)
    {
      const Stretch cluster = tree.points.StretchOf(node);
      const TReal * other = tree.Point(cluster.first, Rank());
      for (int k = 0; k < cluster.count; ++k, other += Rank())
        best = Min(best, Square([&](int axis) { return own[axis] - other[axis]; }));
      return best;
    };
    Walk(query.set, own, visit);
    query.squares[query.own] = BitsOf(best);
  }

#ifndef __CUDA_ARCH__
  /** A cluster's points are taken this many at a time. Longer runs share more work, but can skip fewer boxes. */
  static constexpr int RunLength = 4;

  struct Run
  {
    TReal at[VRank][RunLength];
    TReal best[RunLength];
  };

  void
  SearchForCluster(Query query) const
  {
    const Stretch own = tree.points.StretchOf(query.own);
    const int count = CeilDivide(own.count, RunLength);
    Run runs[MostInStretch / RunLength];
    for (int run = 0; run < count; ++run)
      for (int k = 0; k < RunLength; ++k)
      {
        const TReal * const point = tree.Point(own.first + Min(run * RunLength + k, own.count - 1), Rank());
        for (int axis = 0; axis < Rank(); ++axis)
          runs[run].at[axis][k] = point[axis];
        runs[run].best[k] = NoSite<TReal>();
      }
    Walk(query.set, tree.Box(query.own, Rank()), [&](std::int64_t node) { return Visit(node, runs, count); });
    for (int k = 0; k < own.count; ++k)
      query.squares[own.first + k] = BitsOf(runs[k / RunLength].best[k % RunLength]);
  }

  /** Measures the runs to a cluster, and returns the largest of their best squares. */
  TReal
  Visit(std::int64_t node, Run * runs, int count) const
  {
    const Range<TReal> * const box = tree.Box(node, Rank());
    const Stretch cluster = tree.points.StretchOf(node);
    TReal worst[RunLength] = {};
    for (Run * run = runs; run < runs + count; ++run)
    {
      TReal best[RunLength], gains[RunLength];
      GPUDISTANCE_VECTOR_LOOP
      for (int k = 0; k < RunLength; ++k)
      {
        best[k] = run->best[k];
        gains[k] = best[k] - Bound([&](int axis) { return run->at[axis][k]; }, box);
      }
      if (Largest(gains) > 0)
      {
        const TReal * other = tree.Point(cluster.first, Rank());
        for (int point = 0; point < cluster.count; ++point, other += Rank())
        {
          GPUDISTANCE_VECTOR_LOOP
          for (int k = 0; k < RunLength; ++k)
            best[k] = Min(best[k], Square([&](int axis) { return run->at[axis][k] - other[axis]; }));
        }
      }
      GPUDISTANCE_VECTOR_LOOP
      for (int k = 0; k < RunLength; ++k)
      {
        run->best[k] = best[k];
        worst[k] = Max(worst[k], best[k]);
      }
    }
    return Largest(worst);
  }

  static TReal
  Largest(const TReal (&values)[RunLength])
  {
    TReal largest = values[0];
    for (int k = 1; k < RunLength; ++k)
      largest = Max(largest, values[k]);
    return largest;
  }
#endif
};
} // namespace gpudistance

#endif
