// A margin's last step, and the passes of a lopsided one. A cost is a squared distance in units of the margin.
#ifndef gpudistance_core_MarginTasks_h
#define gpudistance_core_MarginTasks_h

#include "core/Atomic.h"
#include "core/Items.h"
#include "core/NearestTask.h"
#include "core/PassTask.h"
#include "core/Values.h"
#include "gpudistance/Margin.h"

namespace gpudistance
{
constexpr double HighestMarginCost = MarginSlack * MarginSlack;

/** Costs that differ only by rounding are a tie, which the earlier group of labels wins. */
constexpr double ShareToBeat = 1 - 1e-6;

/** Writes the labels. An item is a word. */
struct ApplyMarginTask
{
  static constexpr int Lanes = WordBits;

  /** Has the input, the output, the background and, as its selected bits, the chosen voxels. */
  NearestTask nearest;
  std::uint64_t minusZero;
  /** Dense, and Float32 or Float64: to the chosen voxels when growing, and to another value when shrinking. */
  const void * costs;
  PixelType costType;
  bool grows;
  bool overwrite;
  bool shell;
  /** Then no site needs to be found. */
  bool hasOneLabel;
  std::uint64_t label;
  /** Null, unless labels have different margins, and each group of them is written in turn. Then it is dense, and holds
   * the cost that a later group must beat to take a voxel. */
  float * costsToBeat;
  /** Only the first group writes the voxels that it leaves as they are. */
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

  /** `InGroups` is known when compiling, so that a single group does not pay for the others. */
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
    for (int k = lane.first; k < word.count; k += lane.step)
    {
      T value = in[k * nearest.input.stride[rows.axis]];
      if constexpr (sizeof(T) == 1)
        value = nearest.input.isBool && value != 0 ? T{ 1 } : value;
      const std::int64_t voxel = word.voxel + k;
      const double cost = costType == PixelType::Float32 ? static_cast<const float *>(costs)[voxel]
                                                         : static_cast<const double *>(costs)[voxel];
      const bool within = cost <= HighestMarginCost, isChosen = (chosen >> k & 1) != 0;
      const bool isTaken = !isChosen && grows && within &&
                           (overwrite || value == background || (value | background) == minusZero) &&
                           (isFirst || cost < costsToBeat[voxel]);
      if (!isFirst && !isChosen && !isTaken)
        continue;
      if (isChosen)
        value = shell == (!grows && within) ? value : background;
      else if (isTaken)
        value = NearestLabel<T>(word, k);
      out[k * nearest.output.stride[rows.axis]] = value;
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
  /** It starts as zeros. On each axis: how far the box's first voxel is from the image's end, and the box's own end. */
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

/** The costs before any pass: 0 where the selected bit is `siteBit`. An item is a word. */
struct SeedCostsTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  const std::uint32_t * selected;
  std::uint32_t siteBit;
  double * costs;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const WordOfRow word(rows, item);
    for (int k = lane.first; k < word.count; k += lane.step)
      costs[word.voxel + k] = (selected[item] >> k & 1) == siteBit ? 0 : NoSite<double>();
  }
};

/** What a squared step to one side costs, and how many steps can be within the margin. */
struct Side
{
  double weight;
  int reach;
};

/** One level of an axis pass in which the two sides weigh differently. The cost is still convex in the step, so the
 * best j never decreases: each level solves the voxels halfway between those that are known, within their bracket. A
 * voxel with no site in reach takes itself as its j, which parts its neighbours' sites as well. An item is a voxel. */
struct LopsidedPassTask
{
  static constexpr int Lanes = 1;

  Columns columns;
  Side before;
  Side after;
  /** The first level solves every multiple of its stride, and the others the odd ones. */
  int stride;
  bool isFirst;
  const double * f;
  double * g;
  std::int32_t * at;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  VoxelsInColumn() const
  {
    const int multiples = CeilDivide(columns.length, stride);
    return isFirst ? multiples : multiples / 2;
  }

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::int64_t step = columns.step, layer = item / step, block = layer / VoxelsInColumn();
    const auto k = static_cast<int>(layer - block * VoxelsInColumn());
    const int i = (isFirst ? k : 2 * k + 1) * stride;
    const std::int64_t start = block * columns.length * step + item - layer * step;

    int low = Max(0, i - before.reach), high = Min(columns.length - 1, i + after.reach);
    if (!isFirst)
    {
      const int previous = at[start + (i - stride) * step];
      const int next = i + stride < columns.length ? at[start + (i + stride) * step] : high;
      low = Max(low, Min(previous, next));
      high = Min(high, Max(previous, next));
    }
    double least = NoSite<double>();
    int best = i;
    for (int j = low; j <= high; ++j)
    {
      const double cost = (j < i ? before : after).weight * (i - j) * (i - j) + f[start + j * step];
      best = cost < least ? j : best;
      least = Min(least, cost);
    }
    g[start + i * step] = least;
    at[start + i * step] = best;
  }
};

/** After such a pass, limits each cost by that of the nearest other value in the column. An item is a column. */
struct LopsidedEdgesTask
{
  static constexpr int Lanes = 1;

  /** Dense. */
  LabelImage input;
  Columns columns;
  Side before;
  Side after;
  double * costs;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    VisitPixelBits(input.pixels.type, [&](auto zero) { this->template Limit<decltype(zero)>(columns.Start(item)); });
  }

  /** Each change of value reaches back to the one before it, and on to the next. */
  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Limit(std::int64_t start) const
  {
    const auto limit = [&](int i, int steps, const Side & side)
    {
      double & cost = costs[start + i * columns.step];
      cost = Min(cost, side.weight * steps * steps);
    };
    for (int i = 1, first = 0; i < columns.length; ++i)
    {
      if (input.Key<T>(start + i * columns.step) != input.Key<T>(start + first * columns.step))
      {
        for (int j = Max(first, i - after.reach); j < i; ++j)
          limit(j, i - j, after);
        first = i;
      }
      if (first > 0 && i - first < before.reach)
        limit(i, i + 1 - first, before);
    }
  }
};
} // namespace gpudistance

#endif
