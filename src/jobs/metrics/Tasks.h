// The steps around the transform that compares two labels. They cut both surfaces out of the images, and collect the
// samples: the distances from each surface's voxels to the other surface. The sorted samples are summed in fixed order.
#ifndef gpudistance_jobs_metrics_Tasks_h
#define gpudistance_jobs_metrics_Tasks_h

#include "gpudistance/Margin.h"
#include "gpudistance/Surface.h"
#include "labels/LabelStatisticsTask.h"
#include "steps/Values.h"

namespace gpudistance
{
/** The state of one pair of labels. In each array, the reference comes first. */
struct PairTally
{
  std::int64_t first[2];
  /** Each list of samples starts at `first`, and has `count` samples so far. */
  Counter count[2];
  Counter overlap;
  double tolerance;
};

/** Writes both surfaces inside the pair's bounding box as the bits of a batch of two images, and counts the voxels that
 * both labels cover. An item is a word. */
struct CutSurfacesTask
{
  static constexpr int Lanes = 1;

  LabelImageWithBits images[2];
  std::uint64_t keys[2];
  /** The index in each image of the box's first voxel. */
  int corner[2][MaximumRank];
  /** The rows of the batch, whose last axis chooses between the two surfaces. */
  Rows rows;
  std::uint32_t * bits;
  PairTally * tally;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const WordOfRow word(rows, item);
    int position[MaximumRank];
    rows.Locate(word.row, position);
    position[0] = word.x;
    const int side = position[rows.rank - 1];
    const std::uint32_t inBox = ~0U >> (WordBits - word.count);
    bits[item] = LabelBits(side, images[side].surface, position, inBox);
    if (side == 0)
      if (const std::uint32_t both =
            LabelBits(1, images[1].foreground, position, LabelBits(0, images[0].foreground, position, inBox)))
        AtomicAdd(tally->overlap, CountBits(both));
  }

  /** Of the `wanted` voxels from `position` in the box on, returns those that are set in `from` and have the label. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  LabelBits(int side, const std::uint32_t * from, const int * position, std::uint32_t wanted) const
  {
    const LabelImageWithBits & image = images[side];
    const int x = position[0] + corner[side][0];
    if (wanted == 0 || x <= -WordBits || x >= image.rows.length)
      return 0;
    std::int64_t row = 0, offset = x * image.pixels.stride[0];
    for (int axis = image.rows.rank - 1; axis > 0; --axis)
    {
      const int at = position[axis] + corner[side][axis];
      if (at < 0 || at >= image.rows.size[axis])
        return 0;
      row = row * image.rows.size[axis] + at;
      offset += at * image.pixels.stride[axis];
    }

    from += row * image.rows.words;
    const int w = (x + WordBits) / WordBits - 1;
    const std::uint64_t low = w >= 0 ? from[w] : 0, high = w + 1 < image.rows.words ? from[w + 1] : 0;
    std::uint32_t own = wanted & static_cast<std::uint32_t>((high << WordBits | low) >> (x - w * WordBits));
    VisitPixelBits(image.pixels.type,
                   [&](auto zero)
                   {
                     for (std::uint32_t left = own; left != 0; left &= left - 1)
                       if (image.Key<decltype(zero)>(offset + TrailingZeros(left) * image.pixels.stride[0]) !=
                           keys[side])
                         own ^= left & (0U - left);
                   });
    return own;
  }
};

/** Appends each surface voxel's distance to the other surface to its list, in any order. An item is a word. */
struct CollectSamplesTask
{
  static constexpr int Lanes = 1;

  Rows rows;
  const std::uint32_t * bits;
  const double * distances;
  std::int64_t pair;
  PairTally * tally;
  ListedDistance * samples;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    if (bits[item] == 0)
      return;
    const WordOfRow word(rows, item);
    const int side = 2 * word.row < rows.count ? 0 : 1;
    const double * const other = distances + word.voxel + (1 - 2 * side) * (rows.count / 2 * rows.length);
    ListedDistance * sample = samples + tally->first[side] + AtomicAdd(tally->count[side], CountBits(bits[item]));
    for (std::uint32_t left = bits[item]; left != 0; left &= left - 1)
      *sample++ = { other[TrailingZeros(left)], 2 * pair + side };
  }
};

struct SortedList
{
  const ListedDistance * samples = nullptr;
  std::int64_t count = 0;

  GPUDISTANCE_SHARED_INLINE double
  operator[](std::int64_t k) const
  {
    return k < count ? samples[k].distance : NoSite<double>();
  }

  /** Sums are taken relative to this middle sample, so that computing the variance does not cancel digits. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  Middle() const
  {
    return (*this)[count / 2];
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  CountWithin(double tolerance) const
  {
    std::int64_t low = 0;
    for (std::int64_t high = count; low < high;)
      if (const std::int64_t k = (low + high) / 2; (*this)[k] <= tolerance * MarginSlack)
        low = k + 1;
      else
        high = k;
    return low;
  }
};

/** Returns a percentile of two lists taken together, interpolated linearly between ranks. */
GPUDISTANCE_SHARED_INLINE double
Percentile(double percent, SortedList a, SortedList b = {})
{
  const auto ranked = [&](std::int64_t rank)
  {
    // A binary search finds how many of the `rank` smallest samples are in `a`.
    std::int64_t low = Max<std::int64_t>(0, rank - b.count);
    for (std::int64_t high = Min(rank, a.count); low < high;)
      if (const std::int64_t k = (low + high) / 2; a[k] < b[rank - k - 1])
        low = k + 1;
      else
        high = k;
    return Min(a[low], b[rank - low]);
  };
  const std::int64_t last = a.count + b.count - 1;
  const double place = percent * static_cast<double>(last) / 100;
  const auto rank = static_cast<std::int64_t>(place);
  const double below = ranked(rank);
  return below + (place - static_cast<double>(rank)) * (ranked(Min(rank + 1, last)) - below);
}

struct Moments
{
  double sum;
  double squares;
};

struct SortedLists
{
  /** A list is summed in this many slices, which gives a long one several threads. */
  static constexpr int Slices = 64;

  const PairTally * tallies;
  const ListedDistance * samples;
  Moments * moments;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE SortedList
  List(std::int64_t list) const
  {
    const PairTally & tally = tallies[list / 2];
    return { samples + tally.first[list % 2], static_cast<std::int64_t>(tally.count[list % 2]) };
  }
};

/** Sums the samples and their squares. An item is one slice of a list. */
struct SumSlicesTask : SortedLists
{
  static constexpr int Lanes = 1;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const SortedList list = List(item / Slices);
    const double middle = list.Middle();
    Moments slice{};
    for (std::int64_t k = item % Slices * list.count / Slices; k < (item % Slices + 1) * list.count / Slices; ++k)
    {
      const double apart = list.samples[k].distance - middle;
      slice = { slice.sum + apart, std::fma(apart, apart, slice.squares) };
    }
    moments[item] = slice;
  }
};

/** Computes the metrics from the sorted samples and their sums. An item is a pair of labels. */
struct SummariseTask : SortedLists
{
  static constexpr int Lanes = 1;

  double percentile;
  Combine combine;
  SurfaceMetrics * metrics;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE DirectedDistances
  Describe(std::int64_t number) const
  {
    const SortedList list = List(number);
    Moments all{};
    for (const Moments * slice = moments + number * Slices; slice < moments + (number + 1) * Slices; ++slice)
      all = { all.sum + slice->sum, all.squares + slice->squares };
    const double shift = all.sum / static_cast<double>(list.count);
    const double variance = all.squares / static_cast<double>(list.count) - shift * shift;
    return { list[list.count - 1],
             list.Middle() + shift,
             Percentile(50, list),
             std::sqrt(Max(0.0, variance)),
             Percentile(percentile, list) };
  }

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const SortedList a = List(2 * item), b = List(2 * item + 1);
    const DirectedDistances there = Describe(2 * item), back = Describe(2 * item + 1);
    const auto count = static_cast<double>(a.count + b.count);
    const double tolerance = tallies[item].tolerance;

    SurfaceMetrics & row = metrics[item];
    row.referenceToPrediction = there;
    row.predictionToReference = back;
    row.dice =
      2 * static_cast<double>(tallies[item].overlap) / static_cast<double>(row.referenceVoxels + row.predictionVoxels);
    row.hausdorff = Max(there.maximum, back.maximum);
    row.hausdorffPercentile = combine == Combine::Max      ? Max(there.percentile, back.percentile)
                              : combine == Combine::Pooled ? Percentile(percentile, a, b)
                                                           : (there.percentile + back.percentile) / 2;
    row.assd = combine == Combine::Mean
                 ? (there.mean + back.mean) / 2
                 : (there.mean * static_cast<double>(a.count) + back.mean * static_cast<double>(b.count)) / count;
    const double share = static_cast<double>(a.CountWithin(tolerance) + b.CountWithin(tolerance)) / count;
    row.surfaceDice = tolerance >= 0 ? share : tolerance; // Without a tolerance, both are NaN.
  }
};
} // namespace gpudistance

#endif
