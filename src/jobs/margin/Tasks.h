// The steps that follow a margin's transform. A cost is a squared distance in units of the margin.
#ifndef gpudistance_jobs_margin_Tasks_h
#define gpudistance_jobs_margin_Tasks_h

#include "base/Atomic.h"
#include "gpudistance/Margin.h"
#include "steps/Items.h"
#include "steps/NearestTask.h"
#include "steps/Values.h"

namespace gpudistance
{
constexpr double HighestMarginCost = MarginSlack * MarginSlack;

/** A later group of labels takes a voxel only below this share of the earlier cost, so rounding cannot break a tie. */
constexpr double ShareToBeat = 1 - 1e-6;

/** Writes one group's result to the output. An item is a word. */
struct ApplyMarginTask
{
  static constexpr int Lanes = WordBits;

  /** Holds the input, the output and the background. Its selected bits are the voxels of the group's labels. */
  NearestTask nearest;
  std::uint64_t minusZero;
  /** A dense Float32 or Float64 image of costs: to the group's voxels when growing, and else to another value. */
  const void * costs;
  PixelType costType;
  bool grows;
  bool overwrite;
  bool shell;
  /** If the group has only one label, a voxel that is grown over gets `label` without looking up its nearest site. */
  bool hasOneLabel;
  std::uint64_t label;
  /** If there are several groups, they are written in turn, and this dense image holds the cost that a later group must
   * beat to take a voxel. With one group it is null. */
  float * costsToBeat;
  /** Only the first group copies the unchanged voxels to the output. */
  bool isFirstGroup;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    if (costsToBeat != nullptr)
      VisitPixelBits(nearest.input.type, [&](auto zero) { this->template Write<decltype(zero), true>(item, lane); });
    else
      VisitPixelBits(nearest.input.type, [&](auto zero) { this->template Write<decltype(zero), false>(item, lane); });
  }

  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE T
  NearestLabel(const WordOfRow & word, int k) const
  {
    if (hasOneLabel)
      return static_cast<T>(label);
    const Rows & rows = nearest.bits.rows;
    int own[MaximumRank], site[MaximumRank];
    rows.Locate(word.row, own);
    own[rows.axis] = word.x + k;
    FindNearest(nearest, word.voxel + k, word.row, own, site);
    return SiteLabel<T>(nearest, site);
  }

  /** `InGroups` is a template parameter, so that a call with one group runs none of the code for several. */
  template <typename T, bool InGroups>
  GPUDISTANCE_SHARED_INLINE void
  Write(std::int64_t item, Lane lane) const
  {
    const Rows & rows = nearest.bits.rows;
    const WordOfRow word(rows, item);
    const T * const in = static_cast<const T *>(nearest.input.data) + nearest.input.Offset(word.voxel);
    T * const out = static_cast<T *>(nearest.output.data) + nearest.output.Offset(word.voxel);
    const auto background = static_cast<T>(nearest.backgroundBits);
    const std::uint32_t chosen = nearest.bits.selected[item];
    const bool isFirst = !InGroups || isFirstGroup;
    const std::int64_t inStep = nearest.input.stride[rows.axis], outStep = nearest.output.stride[rows.axis];
    // Every true byte of a bool image is the label 1.
    const T highest = sizeof(T) == 1 && nearest.input.isBool ? T{ 1 } : std::numeric_limits<T>::max();
    for (int k = lane.first; k < word.count; k += lane.step)
    {
      T value = Min(in[k * inStep], highest);
      const std::int64_t voxel = word.voxel + k;
      const double cost = costType == PixelType::Float32 ? static_cast<const float *>(costs)[voxel]
                                                         : static_cast<const double *>(costs)[voxel];
      const bool within = cost <= HighestMarginCost, isChosen = (chosen >> k & 1) != 0;
      [[maybe_unused]] bool isTaken = false;
      if (isChosen)
        value = shell == (!grows && within) ? value : background;
      else if (within && grows && (overwrite || value == background || (value | background) == minusZero) &&
               (isFirst || cost < costsToBeat[voxel]))
      {
        value = NearestLabel<T>(word, k);
        isTaken = true;
      }
      else if (!isFirst)
        continue;
      out[k * outStep] = value;
      if constexpr (InGroups)
        costsToBeat[voxel] = isChosen ? 0 : isTaken ? static_cast<float>(cost * ShareToBeat) : NoSite<float>();
    }
  }
};

/** Finds the bounding box of the selected bits. An item is a row. */
struct FindBoxTask
{
  static constexpr int Lanes = 1;

  Rows rows;
  const std::uint32_t * selected;
  /** Starts as zeros. For each axis, receives the image's size minus the first index, and one past the last index. */
  Counter * box;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::uint32_t * const words = selected + item * rows.words;
    int low = 0, high = rows.words - 1;
    while (low <= high && words[low] == 0)
      ++low;
    if (low > high)
      return;
    while (words[high] == 0)
      --high;
    int position[MaximumRank];
    rows.Locate(item, position);
    for (std::ptrdiff_t axis = 0; axis < rows.rank; ++axis)
    {
      const bool alongRow = axis == rows.axis;
      const int first = alongRow ? low * WordBits + TrailingZeros(words[low]) : position[axis];
      const int end = alongRow ? (high + 1) * WordBits - LeadingZeros(words[high]) : position[axis] + 1;
      AtomicRaise(box[2 * axis], rows.size[axis] - first);
      AtomicRaise(box[2 * axis + 1], end);
    }
  }
};
} // namespace gpudistance

#endif
