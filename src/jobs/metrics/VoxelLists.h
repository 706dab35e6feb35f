// Sorted lists of distances in which each sample counts once, and their statistics. The sums run in a fixed order.
#ifndef gpudistance_jobs_metrics_VoxelLists_h
#define gpudistance_jobs_metrics_VoxelLists_h

#include "gpudistance/Surface.h"
#include "steps/Items.h"
#include "steps/SortTask.h"
#include "steps/Values.h"

#include <cstring>

namespace gpudistance
{
/** Replaces the bits of the search's squares with those of the distances. An item is one of them. */
struct TakeRootsTask
{
  static constexpr int Lanes = 1;

  std::uint64_t * samples;
  double unit;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    double sample = 0;
    std::memcpy(&sample, samples + item, sizeof(sample));
    sample = std::sqrt(sample) * unit;
    std::memcpy(samples + item, &sample, sizeof(sample));
  }
};

struct SortedList
{
  const double * samples = nullptr;
  std::int64_t count = 0;

  GPUDISTANCE_SHARED_INLINE double
  operator[](std::int64_t k) const
  {
    return k < count ? samples[k] : NoSite<double>();
  }

  /** Sums are taken relative to this middle sample, so that computing the variance does not cancel digits. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  Middle() const
  {
    return (*this)[count / 2];
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  CountUpTo(double distance) const
  {
    return FirstWhere(count, [&](std::int64_t k) { return !(samples[k] <= distance); });
  }
};

/** Returns a percentile of two lists taken together, interpolated linearly between ranks. */
GPUDISTANCE_SHARED_INLINE double
Percentile(double percent, bool ranksInFloat32, SortedList a, SortedList b = {})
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
  const double place = ranksInFloat32 ? static_cast<float>(percent / 100) * static_cast<float>(last)
                                      : percent * static_cast<double>(last) / 100;
  const std::int64_t rank = Min(static_cast<std::int64_t>(place), last);
  const double below = ranked(rank);
  return below + (place - static_cast<double>(rank)) * (ranked(Min(rank + 1, last)) - below);
}

struct alignas(16) Moments
{
  double sum;
  double squares;
};

/** The lists `2 * pair` and `2 * pair + 1` have the distances from the pair's reference and from its prediction. */
struct SortedLists
{
  Lists lists;
  const double * samples;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE SortedList
  List(std::int64_t list) const
  {
    return { samples + lists.starts[list], lists.starts[list + 1] - lists.starts[list] };
  }
};

struct VoxelLists : SortedLists
{
  /** A list is summed in this many slices, which gives a long one several threads. */
  static constexpr int Slices = 64;
  /** Only a list of at least this length has its slices summed beforehand, so short ones need no room for sums. */
  static constexpr int LongList = 128;
  /** From this length on, a GPU gives each slice a whole warp. That wastes threads, but reads memory in order. */
  static constexpr int HugeList = 8192;

  /** Has room for `Slices` sums for every `LongList` samples. */
  Moments * moments;
  bool ranksInFloat32;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Moments &
  KeptSum(std::int64_t list, int slice) const
  {
    return moments[lists.starts[list] / LongList * Slices + slice];
  }

  /** On a GPU, `VLanes` is 1 or a warp, whose lanes all get the same sums. */
  template <int VLanes>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE static Moments
  SumSlice(SortedList list, int slice, [[maybe_unused]] int lane)
  {
    const double middle = list.Middle();
    const std::int64_t begin = slice * list.count / Slices, end = (slice + 1) * list.count / Slices;
    Moments sums{};
    const auto add = [&](double apart) { sums = { sums.sum + apart, std::fma(apart, apart, sums.squares) }; };
#ifdef __CUDA_ARCH__
    if constexpr (VLanes > 1)
    {
      // The lanes load the next samples while they add the current ones in order. Adding 0 changes no bit.
      const auto load = [&](std::int64_t k) { return k + lane < end ? list.samples[k + lane] : middle; };
      double next = load(begin);
      for (std::int64_t k = begin; k < end; k += VLanes)
      {
        const double apart = next - middle;
        next = load(k + VLanes);
        for (int from = 0; from < VLanes; ++from)
          add(__shfl_sync(~0U, apart, from));
      }
    }
    else
#endif
      for (std::int64_t k = begin; k < end; ++k)
        add(list.samples[k] - middle);
    return sums;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE static double
  WeightOfFirst(std::int64_t /*list*/, std::int64_t count)
  {
    return static_cast<double>(count);
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE DirectedDistances
  Describe(std::int64_t number, double percent) const
  {
    const SortedList list = List(number);
    Moments all{};
    const auto add = [&](Moments more) { all = { all.sum + more.sum, all.squares + more.squares }; };
    if (list.count >= LongList)
    {
      const Moments * const kept = &KeptSum(number, 0);
      for (int slice = 0; slice < Slices; ++slice)
        add(kept[slice]);
    }
    else
      for (int slice = 0; slice < Slices; ++slice)
        add(SumSlice<1>(list, slice, 0));
    const double shift = all.sum / static_cast<double>(list.count);
    const double variance = all.squares / static_cast<double>(list.count) - shift * shift;
    return { list[list.count - 1],
             list.Middle() + shift,
             Percentile(50, false, list),
             std::sqrt(Max(0.0, variance)),
             Percentile(percent, ranksInFloat32, list) };
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  Pooled(std::int64_t pair, double percent) const
  {
    return Percentile(percent, ranksInFloat32, List(2 * pair), List(2 * pair + 1));
  }
};

/** Sums the samples and their squares in the slices of the long lists, or of the huge ones. An item is a slice. */
template <bool VHuge>
struct SumSlicesTask : VoxelLists
{
  static constexpr int Lanes = VHuge ? 32 : 1;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const auto slice = static_cast<int>(item % Slices);
    const SortedList list = List(item / Slices);
    if (list.count < LongList || (list.count >= HugeList) != VHuge)
      return;
    const Moments sums = SumSlice<Lanes>(list, slice, lane.first);
    if (lane.first == 0)
      KeptSum(item / Slices, slice) = sums;
  }
};
} // namespace gpudistance

#endif
