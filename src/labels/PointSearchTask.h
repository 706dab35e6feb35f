// The search for nearest points. It walks down the partner set's tree, nearest box first, and skips each box that is no
// nearer than the best point so far. Boxes and points are measured by the same operations, whose rounding is monotonic,
// so a box is never further than a point in it. The result is therefore the least of all the squares, whatever the
// shape of the tree.
//
// A thread of a GPU walks for one point. A thread of the CPU walks once for a whole cluster, in vectors.
#ifndef gpudistance_labels_PointSearchTask_h
#define gpudistance_labels_PointSearchTask_h

#include "labels/PointTree.h"

#include <cstring>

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
template <typename TReal, int VRank>
struct FindNearestTask
{
  static constexpr int Lanes = 1;

  PointTree<TReal> tree;
  double weights[VRank];
  bool byCluster;
  std::uint64_t * squares;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
#ifndef __CUDA_ARCH__
    if (byCluster)
      return SearchForCluster(item);
#endif
    SearchForPoint(item);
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
    if constexpr (std::is_same_v<TReal, float>)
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

  GPUDISTANCE_SHARED_INLINE void
  Store(std::int64_t point, double square) const
  {
    std::memcpy(squares + point, &square, sizeof(square));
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
          const TReal bound = Square([&](int axis) { return Gap(from[axis], box[axis]); });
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
  SearchForPoint(std::int64_t point) const
  {
    const TReal * own = tree.Point(point, Rank());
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
    Walk(tree.points.pointLists.ListOf(point) ^ 1, own, visit);
    Store(point, best);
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
  SearchForCluster(std::int64_t number) const
  {
    const Stretch own = tree.points.StretchOf(number);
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
    Walk(tree.points.clusterLists.ListOf(number) ^ 1,
         tree.Box(number, Rank()),
         [&](std::int64_t node) { return Visit(node, runs, count); });
    for (int k = 0; k < own.count; ++k)
      Store(own.first + k, runs[k / RunLength].best[k % RunLength]);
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
        gains[k] = best[k] - Square([&](int axis) { return Gap(run->at[axis][k], box[axis]); });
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
