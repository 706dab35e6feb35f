// The passes of a margin whose two sides differ on some axis. A cost is a squared distance in units of the margin,
// or infinity outside the margin.
#ifndef gpudistance_jobs_margin_AsymmetricTasks_h
#define gpudistance_jobs_margin_AsymmetricTasks_h

#include "jobs/margin/Shape.h"
#include "labels/LabelImage.h"
#include "steps/Items.h"
#include "steps/PassTask.h"

namespace gpudistance
{
/** Runs another task, unless `needed` points to 0. An item is a bundle of that task's items, so that a GPU finds out
 * quickly that there is nothing to do. */
template <typename TTask>
struct IfNeededTask
{
  static constexpr int Lanes = WordBits;
  static constexpr int MostItems = 1 << 16;

  TTask task;
  const Counter * needed;
  std::int64_t count;
  std::int64_t itemsEach;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    if (needed != nullptr && *needed == 0)
      return;
    const Lane alone{ 0, 1 }, overItems = TTask::Lanes == 1 ? lane : alone;
    const std::int64_t end = Min(count, (item + 1) * itemsEach);
    for (std::int64_t k = item * itemsEach + overItems.first; k < end; k += overItems.step)
      task(k, TTask::Lanes == 1 ? alone : lane);
  }
};

/** Writes the first costs: 0 where the selected bit equals `siteBit`, and infinity elsewhere. An item is a word. */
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

/** For one direction along an axis: the cost of a single step, and the most steps that can be within the margin. */
struct Side
{
  double weight;
  int reach;
};

/** One level of a pass (see PassTask.h) in which steps in the two directions have different weights. The cost is still
 * convex in the step, so the best j never decreases. Each level solves the voxels halfway between solved voxels,
 * within their bracket. A voxel with no site in reach takes itself as its best j, which is a valid bound because it
 * separates the sites that its neighbours can reach. An item is a voxel. */
struct AsymmetricPassTask
{
  static constexpr int Lanes = 1;

  Columns columns;
  Side before;
  Side after;
  /** The first level solves every multiple of its stride. Later levels solve only the odd multiples. */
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
    g[start + i * step] = least <= HighestMarginCost ? least : NoSite<double>();
    at[start + i * step] = best;
  }
};

/** Limits each cost of a pass to the cost of the column's nearest voxel of another value. An item is a column. */
struct AsymmetricEdgesTask
{
  static constexpr int Lanes = 1;

  /** The labels, which must be dense. */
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

  /** Each change of value limits the two runs of equal values that meet there. */
  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Limit(std::int64_t start) const
  {
    const auto limit = [&](int i, int steps, const Side & side)
    {
      double & cost = costs[start + i * columns.step];
      if (const double own = side.weight * steps * steps; own <= HighestMarginCost)
        cost = Min(cost, own);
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
