// Sorted lists of distances in which each sample has an area. The sums are kept for every 64 samples and for every 64
// of those runs, so the area of any beginning of a list takes few additions, in a fixed order.
#ifndef gpudistance_jobs_metrics_AreaLists_h
#define gpudistance_jobs_metrics_AreaLists_h

#include "jobs/metrics/VoxelLists.h"

namespace gpudistance
{
/** A point's pattern travels through the sort in the bits of its square, from the bit `shift` on. With equal spacing
 * those bits are free. Otherwise the square is rounded to make room, by at most 3e-14 of itself.
 * A `lift` of 1 halves that: it first moves the square up by one bit, into the place of its sign. */
struct PatternInSquare
{
  static constexpr int Bits = 8;

  std::uint64_t * squares;
  std::uint8_t * patterns;
  int shift;
  int lift;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint64_t
  WithoutPattern(std::uint64_t square) const
  {
    return square >> (shift + Bits) << (shift + Bits);
  }
};

/** An item is a point. */
struct PackPatternsTask : PatternInSquare
{
  static constexpr int Lanes = 1;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::uint64_t half = std::uint64_t{ 1 } << (shift + Bits - 1);
    squares[item] = WithoutPattern((squares[item] << lift) + half) | std::uint64_t{ patterns[item] } << shift;
  }
};

/** Takes the patterns out again, and replaces the squares with the distances. An item is a point. */
struct UnpackPatternsTask : PatternInSquare
{
  static constexpr int Lanes = 1;

  double unit;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    patterns[item] = static_cast<std::uint8_t>(squares[item] >> shift);
    squares[item] = WithoutPattern(squares[item]) >> lift;
    TakeRootsTask{ squares, unit }(item, lane);
  }
};

/** The distances count relative to the list's middle sample, as in VoxelLists. */
struct AreaSums
{
  double area;
  double distances;
  double squares;

  GPUDISTANCE_SHARED_INLINE void
  Add(const AreaSums & more)
  {
    area += more.area;
    distances += more.distances;
    squares += more.squares;
  }
};

struct AreaLists : SortedLists
{
  /** Level 0 is the samples. An element of a higher level sums a run of 2^RunBits elements of the level below. */
  static constexpr int RunBits = 6;
  static constexpr int TopLevel = 2;
  /** A share of the area counts as reached if it is missed by no more than this much of itself, which is rounding. */
  static constexpr double Rounding = 1e-13;

  const std::uint8_t * patterns;
  /** The area of each pattern. */
  const double * areas;
  /** For each level above the samples, the sums of its whole runs. */
  AreaSums * runs[TopLevel];

  /** Returns where a list's elements start on a level, given its first sample. Its whole runs fit before the next
   * list's. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE static std::int64_t
  FirstRun(std::int64_t sample, int level)
  {
    return sample >> RunBits * level;
  }

  /** Adds a list's elements on one level to `sums`. */
  GPUDISTANCE_SHARED_INLINE void
  AddElements(std::int64_t list, int level, std::int64_t begin, std::int64_t end, AreaSums & sums) const
  {
    const std::int64_t first = FirstRun(lists.starts[list], level);
    const double middle = List(list).Middle();
    if (level > 0)
      for (std::int64_t k = first + begin; k < first + end; ++k)
        sums.Add(runs[level - 1][k]);
    else
      for (std::int64_t k = first + begin; k < first + end; ++k)
      {
        const double area = areas[patterns[k]], apart = samples[k] - middle;
        sums.Add({ area, area * apart, area * apart * apart });
      }
  }

  /** Sums the first `count` samples of a list. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE AreaSums
  SumFirst(std::int64_t list, std::int64_t count) const
  {
    AreaSums sums{};
    std::int64_t begin = 0;
    for (int level = TopLevel; level >= 0; --level)
    {
      const std::int64_t end = count >> RunBits * level;
      AddElements(list, level, begin, end, sums);
      begin = end << RunBits;
    }
    return sums;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  WeightOfFirst(std::int64_t list, std::int64_t count) const
  {
    return SumFirst(list, count).area;
  }

  /** Returns the first distance at which a list's area reaches a percentage of its `total`. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  Percentile(std::int64_t list, double percent, double total) const
  {
    const SortedList sorted = List(list);
    const double wanted = total * percent / 100 * (1 - Rounding);
    // On each level, take whole elements for as long as they stay short of the wanted area.
    AreaSums sums{};
    std::int64_t taken = 0;
    for (int level = TopLevel; level >= 0; --level)
    {
      taken <<= RunBits;
      for (AreaSums more = sums; taken < (sorted.count - 1) >> RunBits * level; sums = more, ++taken)
      {
        AddElements(list, level, taken, taken + 1, more);
        if (more.area >= wanted)
          break;
      }
    }
    return sorted[taken];
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE DirectedDistances
  Describe(std::int64_t list, double percent) const
  {
    const SortedList sorted = List(list);
    const AreaSums all = SumFirst(list, sorted.count);
    const double shift = all.distances / all.area;
    return { sorted[sorted.count - 1],
             sorted.Middle() + shift,
             Percentile(list, 50, all.area),
             std::sqrt(Max(0.0, all.squares / all.area - shift * shift)),
             Percentile(list, percent, all.area) };
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  Pooled(std::int64_t pair, double percent) const
  {
    const auto areaUpTo = [&](double distance)
    {
      double area = 0;
      for (std::int64_t list = 2 * pair; list < 2 * pair + 2; ++list)
        area += WeightOfFirst(list, List(list).CountUpTo(distance));
      return area;
    };
    auto least = NoSite<double>();
    const double wanted = areaUpTo(least) * percent / 100 * (1 - Rounding);
    for (std::int64_t list = 2 * pair; list < 2 * pair + 2; ++list)
    {
      const SortedList sorted = List(list);
      least =
        Min(least, sorted[FirstWhere(sorted.count, [&](std::int64_t k) { return areaUpTo(sorted[k]) >= wanted; })]);
    }
    return least;
  }
};

/** Sums the runs of one level. An item is a run, or a spare place after a list's runs. */
struct SumRunsTask : AreaLists
{
  static constexpr int Lanes = 1;

  int level;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::int64_t list =
      FirstWhere(lists.count, [&](std::int64_t k) { return FirstRun(lists.starts[k + 1], level) > item; });
    const std::int64_t run = item - FirstRun(lists.starts[list], level);
    if (run >= List(list).count >> RunBits * level)
      return;
    AreaSums sums{};
    AddElements(list, level - 1, run << RunBits, (run + 1) << RunBits, sums);
    runs[level - 1][item] = sums;
  }
};
} // namespace gpudistance

#endif
