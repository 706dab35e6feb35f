// The steps that read a float image as labels, by the rule in gpudistance/Labels.h. In each, an item is 32 voxels.
#ifndef gpudistance_labels_RoundingTasks_h
#define gpudistance_labels_RoundingTasks_h

#include "base/Cast.h"
#include "labels/LabelTable.h"

namespace gpudistance
{
/** How far a value may be from its label. */
constexpr double WidestLabelError = 0.05;

/** The nearest whole number, and never -0. */
GPUDISTANCE_SHARED_INLINE double
NearestWhole(double value)
{
  const double whole = std::rint(value);
  return whole == 0 ? 0 : whole;
}

/** Calls `task.Take(pixel, value)` for the lane's voxels of an item of `task.image`, whose pixels are `T`. */
template <typename T, typename TTask>
GPUDISTANCE_SHARED_INLINE void
TakePixels(const TTask & task, std::int64_t item, Lane lane)
{
  const std::int64_t end = Min(task.image.count, (item + 1) * WordBits);
  for (std::int64_t voxel = item * WordBits + lane.first; voxel < end; voxel += lane.step)
  {
    T & pixel = static_cast<T *>(task.image.data)[task.image.Offset(voxel)];
    task.Take(pixel, Widen<double>(pixel));
  }
}

/** Makes a task over items out of a step that takes one pixel of its float `image`. */
template <typename TStep>
struct ForEachFloat : TStep
{
  static constexpr int Lanes = WordBits;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    if (this->image.type == PixelType::Float32)
      TakePixels<float>(*this, item, lane);
    else if (this->image.type == PixelType::Float64)
      TakePixels<double>(*this, item, lane);
    else
      TakePixels<Half>(*this, item, lane);
  }
};

/** Looks for values that are not whole numbers. */
struct FindFraction
{
  enum Finding : std::uint8_t
  {
    NearALabel,
    FarFromLabels,
    Findings
  };

  Layout image;
  /** For each finding, the bits of one such value as a double, or 0 if there is none. The largest bits are kept. */
  Counter * found;

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Take(const T & /*pixel*/, double value) const
  {
    // Beyond 2^53 every finite value is whole, and the cast could overflow.
    const double size = std::abs(value);
    if (size < 0x1p53 ? static_cast<double>(static_cast<std::int64_t>(size)) == size
                      : size <= std::numeric_limits<double>::max())
      return;
    const bool isNear = std::abs(value - NearestWhole(value)) <= WidestLabelError;
    AtomicRaise(found[isNear ? NearALabel : FarFromLabels], BitsOf(value));
  }
};

/** Finds the highest and the lowest value that round to each label. All values must be near a label. */
struct FindSpreads
{
  /** These counters hold the largest 1 + error and 1 - error. The bits of positive doubles sort as the numbers do. */
  static constexpr int Above = LabelTable::Box;
  static constexpr int Below = LabelTable::Box + 1;

  Layout image;
  /** The table has rank 1. A key is the label's bits as a double, inverted so that the key is never 0. */
  LabelTable table;

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Take(const T & /*pixel*/, double value) const
  {
    const double label = NearestWhole(value);
    if (Counter * const slot = table.IsFull() ? nullptr : table.Find(~BitsOf(label)))
    {
      AtomicRaise(slot[Above], BitsOf(1 + (value - label)));
      AtomicRaise(slot[Below], BitsOf(1 - (value - label)));
    }
  }
};

/** Rounds the image in place. */
struct RoundPixel
{
  Layout image;

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Take(T & pixel, double value) const
  {
    pixel = Narrow<T>(NearestWhole(value), false);
  }
};

using FindFractionTask = ForEachFloat<FindFraction>;
using FindSpreadsTask = ForEachFloat<FindSpreads>;
using RoundLabelsTask = ForEachFloat<RoundPixel>;
} // namespace gpudistance

#endif
