// Finds the place of each pair's Hausdorff distance, in two steps, so that ties do not depend on the points' order.
#ifndef gpudistance_jobs_metrics_FurthestTasks_h
#define gpudistance_jobs_metrics_FurthestTasks_h

#include "jobs/metrics/PairTally.h"
#include "labels/Points.h"
#include "steps/Items.h"

namespace gpudistance
{
/** Numbers the places in the box around both images. The first axis runs fastest. */
struct PointNumbering
{
  /** Added to a number, this puts the prediction's points after the reference's. */
  static constexpr std::uint64_t OnPrediction = std::uint64_t{ 1 } << 63;

  int rank;
  std::int64_t low[MaximumRank];
  std::uint64_t size[MaximumRank];

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint64_t
  NumberOf(const Points & points, std::int64_t point) const
  {
    std::uint64_t number = 0;
    for (int axis = rank; axis-- > 0;)
      number = number * size[axis] + static_cast<std::uint64_t>(points.Coordinate(point, axis) - low[axis]);
    return number;
  }

  /** Returns one coordinate of the place that has this number. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  Coordinate(std::uint64_t number, int axis) const
  {
    for (int lower = 0; lower < axis; ++lower)
      number /= size[lower];
    return low[axis] + static_cast<std::int64_t>(number % size[axis]);
  }
};

/** The first step, without `VPlaces`, finds each tally's largest square. The second finds the first point that has
 * that square. An item is a cluster. */
template <bool VPlaces>
struct FindFurthestTask
{
  static constexpr int Lanes = 1;

  Points points;
  const std::uint64_t * squares;
  PointNumbering numbering;
  PairTally * tallies;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::int64_t set = points.clusterLists.ListOf(item);
    const Stretch cluster = points.StretchOf(item);
    PairTally & tally = tallies[set / 2];
    Counter most = 0;
    for (std::int64_t point = cluster.first; point < cluster.first + cluster.count; ++point)
      if constexpr (!VPlaces)
        most = Max<Counter>(most, squares[point]);
      else if (squares[point] == tally.largestSquare)
        most = Max<Counter>(most, ~(numbering.NumberOf(points, point) + set % 2 * PointNumbering::OnPrediction));
    AtomicRaise(VPlaces ? tally.notFurthest : tally.largestSquare, most);
  }
};
} // namespace gpudistance

#endif
