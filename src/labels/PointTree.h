// A tree of bounding boxes over each set of points. Its leaves are the clusters, sorted along a Morton curve. Each
// level has one node for every `Fan` nodes of the level below, so all its sizes are known beforehand, and its nodes are
// built independently. The curve jumps in places, and a box across a jump would be large. So each cut between two nodes
// moves back to the largest jump among the last `Fan` places.
#ifndef gpudistance_labels_PointTree_h
#define gpudistance_labels_PointTree_h

#include "labels/Points.h"
#include "steps/Items.h"
#include "steps/Values.h"

namespace gpudistance
{
/** More children make the tree lower, but more of their boxes are measured in vain. */
constexpr int FanBits = 2;
constexpr int Fan = 1 << FanBits;
constexpr int MostChildren = 2 * Fan - 1;

/** Nodes are numbered with 32 bits. */
constexpr std::uint32_t NoNode = UINT32_MAX;
constexpr int MostLevels = 32 / FanBits;

/** Returns how many nodes a set of clusters has on a level. Its clusters are level 0, and its root is on level 1 or
 * higher. */
GPUDISTANCE_SHARED_INLINE std::int64_t
NodesOnLevel(std::int64_t clusters, int level)
{
  if (clusters == 0 || level == 0)
    return clusters;
  const std::int64_t below = ((clusters - 1) >> FanBits * (level - 1)) + 1;
  if (below > MostChildren)
    return CeilDivide(below, Fan);
  return level == 1 || (clusters - 1) >> FanBits * (level - 2) >= MostChildren ? 1 : 0;
}

template <typename TReal>
struct alignas(2 * sizeof(TReal)) Range
{
  TReal low;
  TReal high;
};

/** Node `k` is cluster `k`, and the other nodes follow those of all the clusters. */
template <typename TReal>
struct PointTree
{
  /** After the clusters, its array of stretches holds the children of each other node. */
  Points points;
  /** Where each set's nodes start that are no clusters, level after level, and then where the last set's end. */
  const std::int64_t * nodeStarts;
  /** For each node and axis, the lowest and the highest coordinate. */
  Range<TReal> * boxes;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  Root(std::int64_t set) const
  {
    return nodeStarts[set + 1] - 1;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  IsCluster(std::int64_t node) const
  {
    return node < points.clusterLists.total;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Range<TReal> *
  Box(std::int64_t node, int rank) const
  {
    return boxes + node * rank;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE const TReal *
  Point(std::int64_t point, int rank) const
  {
    return static_cast<const TReal *>(points.coordinates) + point * rank;
  }
};

/** Computes the clusters' boxes. An item is a cluster. */
template <typename TReal>
struct FitClustersTask : PointTree<TReal>
{
  static constexpr int Lanes = 1;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const int rank = this->points.rank;
    const Stretch cluster = this->points.StretchOf(item);
    for (int axis = 0; axis < rank; ++axis)
    {
      Range<TReal> range{ NoSite<TReal>(), -NoSite<TReal>() };
      for (int k = 0; k < cluster.count; ++k)
      {
        const TReal at = this->Point(cluster.first + k, rank)[axis];
        range = { Min(range.low, at), Max(range.high, at) };
      }
      this->Box(item, rank)[axis] = range;
    }
  }
};

/** Builds one level above the clusters, for all the sets. An item is a node, or a spare place after a set's nodes. */
template <typename TReal>
struct BuildLevelTask : PointTree<TReal>
{
  static constexpr int Lanes = 1;

  int level;

  /** Returns a set's first item, given its first cluster. This leaves room for the nodes of every set. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  FirstItem(std::int64_t set, std::int64_t cluster) const
  {
    return (cluster >> FanBits * level) + set;
  }

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const Points & sets = this->points;
    const std::int64_t * const starts = sets.clusterLists.starts;
    const std::int64_t set =
      FirstWhere(sets.clusterLists.count, [&](std::int64_t k) { return FirstItem(k + 1, starts[k + 1]) > item; });
    const std::int64_t clusters = starts[set + 1] - starts[set], number = item - FirstItem(set, starts[set]);
    const std::int64_t count = NodesOnLevel(clusters, level);
    if (number >= count)
      return;

    std::int64_t below = starts[set], first = this->nodeStarts[set];
    for (int lower = 1; lower < level; ++lower)
    {
      below = first;
      first += NodesOnLevel(clusters, lower);
    }
    const std::int64_t begin = number == 0 ? below : CutNear(below + number * Fan);
    const std::int64_t end =
      number + 1 == count ? below + NodesOnLevel(clusters, level - 1) : CutNear(below + (number + 1) * Fan);
    sets.SetStretch(first + number, { begin, static_cast<int>(end - begin) });
    for (int axis = 0; axis < sets.rank; ++axis)
    {
      Range<TReal> range = this->Box(begin, sets.rank)[axis];
      for (std::int64_t child = begin + 1; child < end; ++child)
      {
        const Range<TReal> more = this->Box(child, sets.rank)[axis];
        range = { Min(range.low, more.low), Max(range.high, more.high) };
      }
      this->Box(first + number, sets.rank)[axis] = range;
    }
  }

  /** Of `Fan` nodes that end with `last`, returns the one before which the curve jumps most. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  CutNear(std::int64_t last) const
  {
    const Points & sets = this->points;
    std::int64_t cut = last;
    std::uint64_t largest = 0;
    for (std::int64_t node = last; node > last - Fan; --node)
    {
      std::int64_t cluster = node;
      for (int lower = 1; lower < level; ++lower)
        cluster = sets.StretchOf(cluster).first;
      const std::uint64_t jump = sets.PlaceOf(cluster) ^ sets.PlaceOf(cluster - 1);
      cut = jump > largest ? node : cut;
      largest = Max(largest, jump);
    }
    return cut;
  }
};
} // namespace gpudistance

#endif
