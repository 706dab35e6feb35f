// Turns the squared distances from the structure's crossings into each row's figures and places. All the faces across
// one axis have the same area. So a row has one sorted list for each axis, and any area is three counts times three
// numbers, which does not depend on the order of the points.
#ifndef gpudistance_jobs_metrics_clearance_FigureTasks_h
#define gpudistance_jobs_metrics_clearance_FigureTasks_h

#include "base/Metric.h"
#include "jobs/metrics/AreaLists.h"
#include "jobs/metrics/FurthestTasks.h"
#include "jobs/metrics/clearance/CrossingTasks.h"

namespace gpudistance
{
/** A signed square is kept as this number plus or minus the bits of the square, and so sorts as an unsigned one. */
constexpr std::uint64_t SignedZero = std::uint64_t{ 1 } << 63;

GPUDISTANCE_SHARED_INLINE double
SignedRoot(std::uint64_t signedSquare)
{
  const bool isNegative = signedSquare < SignedZero;
  const double square = DoubleOf(isNegative ? SignedZero - signedSquare : signedSquare - SignedZero);
  return isNegative ? -std::sqrt(square) : std::sqrt(square);
}

/** What the tasks find for one row, apart from its quantiles. All but the key start as 0. */
struct ClearanceTally
{
  /** The other label's bits as a pixel. */
  std::uint64_t key;
  /** The least distance between the surfaces, and the least signed one. */
  double nearest;
  double lowest;
  double shareUnder;
  /** The inverted bits of the numbers of the places. They stay 0 where there is no place. */
  Counter notNearest;
  Counter notPartner;
  Counter notLowest;
};

/** The distances from the structure's crossings to the labels of some consecutive rows. */
struct RowBatch
{
  const Crossing * crossings;
  std::int64_t crossingCount;
  /** The search's squares, row after row, and the unit of their roots. */
  const std::uint64_t * squares;
  double unit;
  bool inside;
  /** The same with their signs, in the lists `3 * row + axis`. */
  std::uint64_t * signedSquares;
  const std::int64_t * listStarts;
  ClearanceTally * tallies;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint64_t
  SignedSquare(std::int64_t row, std::int64_t point) const
  {
    const std::uint64_t square = squares[row * crossingCount + point];
    return (crossings[point].otherKey == tallies[row].key) != inside ? SignedZero - square : SignedZero + square;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  Distance(std::uint64_t signedSquare) const
  {
    return SignedRoot(signedSquare) * unit;
  }
};

/** Fills the lists. An item is one crossing in one row. */
struct SignSquaresTask : RowBatch
{
  static constexpr int Lanes = 1;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::int64_t row = item / crossingCount, point = item - row * crossingCount;
    const Crossing & crossing = crossings[point];
    signedSquares[listStarts[UsualRank * row + crossing.axis] + crossing.number] = SignedSquare(row, point);
  }
};

/** Reads the sorted lists. A row has one item for each quantile, and then one for its tally. */
struct ReadFiguresTask : RowBatch
{
  static constexpr int Lanes = 1;

  double areas[UsualRank];
  /** The signed distances below this one are under the margin. */
  double limit;
  const double * shares;
  std::int64_t shareCount;
  /** For each row, the distance at each share. */
  double * quantiles;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::int64_t row = item / (shareCount + 1), which = item % (shareCount + 1);
    const double total = AreaBefore(row, [](std::uint64_t /*square*/) { return false; });
    if (which < shareCount)
    {
      const double wanted = total * shares[which] * (1 - AreaLists::Rounding);
      const auto reaches = [&](std::uint64_t square)
      { return AreaBefore(row, [&](std::uint64_t other) { return other > square; }) >= wanted; };
      quantiles[row * shareCount + which] = Distance(LeastWhere(row, reaches));
      return;
    }
    ClearanceTally & tally = tallies[row];
    tally.shareUnder = AreaBefore(row, [&](std::uint64_t square) { return Distance(square) >= limit; }) / total;
    tally.lowest = Distance(LeastWhere(row, [](std::uint64_t /*square*/) { return true; }));
    tally.nearest = NoSite<double>();
    for (std::int64_t list = UsualRank * row; list < UsualRank * (row + 1); ++list)
    {
      const std::int64_t zero = FirstIn(list, [](std::uint64_t square) { return square >= SignedZero; });
      for (std::int64_t k = Max(zero - 1, listStarts[list]); k < Min(zero + 1, listStarts[list + 1]); ++k)
        tally.nearest = Min(tally.nearest, std::abs(Distance(signedSquares[k])));
    }
  }

  /** Returns the place of a list's first square that passes a test, or else its end. All larger squares must pass. */
  template <typename TTest>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  FirstIn(std::int64_t list, const TTest & passes) const
  {
    const std::int64_t start = listStarts[list];
    return start +
           FirstWhere(listStarts[list + 1] - start, [&](std::int64_t k) { return passes(signedSquares[start + k]); });
  }

  /** Returns the area of a row's crossings whose squares fail such a test. */
  template <typename TTest>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  AreaBefore(std::int64_t row, const TTest & passes) const
  {
    double area = 0;
    for (int axis = 0; axis < UsualRank; ++axis)
    {
      const std::int64_t list = UsualRank * row + axis;
      area = std::fma(static_cast<double>(FirstIn(list, passes) - listStarts[list]), areas[axis], area);
    }
    return area;
  }

  /** Returns a row's least square that passes such a test. The largest must pass. */
  template <typename TTest>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint64_t
  LeastWhere(std::int64_t row, const TTest & passes) const
  {
    std::uint64_t least = UINT64_MAX;
    for (std::int64_t list = UsualRank * row; list < UsualRank * (row + 1); ++list)
      if (const std::int64_t first = FirstIn(list, passes); first < listStarts[list + 1])
        least = Min(least, signedSquares[first]);
    return least;
  }
};

/** Distances that differ by no more than this share tie, so that rounding does not decide a place. */
constexpr double TieWidth = 1e-13;

/** Finds the first crossings that have each row's two least distances. An item is one crossing in one row. */
struct FindPlacesTask : RowBatch
{
  static constexpr int Lanes = 1;

  Points points;
  PointNumbering numbering;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::int64_t row = item / crossingCount, point = item - row * crossingCount;
    const double distance = Distance(SignedSquare(row, point));
    ClearanceTally & tally = tallies[row];
    if (tally.nearest == NoSite<double>())
      return;
    if (std::abs(distance) <= tally.nearest * (1 + TieWidth))
      AtomicRaise(tally.notNearest, ~numbering.NumberOf(points, point));
    if (distance <= tally.lowest + std::abs(tally.lowest) * TieWidth)
      AtomicRaise(tally.notLowest, ~numbering.NumberOf(points, point));
  }
};

/** Finds the first crossing of each row's label that is nearest to the row's place on the structure. An item is a
 * cluster of any set but the first. */
struct FindPartnersTask
{
  static constexpr int Lanes = 1;

  Points points;
  PointNumbering numbering;
  /** Measures the steps between points. */
  Metric metric;
  ClearanceTally * tallies;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::int64_t number = points.clusterLists.starts[1] + item;
    ClearanceTally & tally = tallies[points.clusterLists.ListOf(number) - 1];
    double from[UsualRank] = {};
    for (int axis = 0; axis < numbering.rank; ++axis)
      from[axis] = static_cast<double>(numbering.Coordinate(~tally.notNearest, axis));
    // The place may itself have won a tie, and the metric rounds in another way than the search.
    const double reach = tally.nearest * (1 + 4 * TieWidth);
    const Stretch cluster = points.StretchOf(number);
    for (std::int64_t point = cluster.first; point < cluster.first + cluster.count; ++point)
    {
      const auto step = [&](int axis) { return points.Coordinate(point, axis) - from[axis]; };
      if (metric.Square(step(0), step(1), step(2)) <= reach * reach)
        AtomicRaise(tally.notPartner, ~numbering.NumberOf(points, point));
    }
  }
};
} // namespace gpudistance

#endif
