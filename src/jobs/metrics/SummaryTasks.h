// The step that turns each pair's two sorted lists of distances into its summary, with either weighting.
#ifndef gpudistance_jobs_metrics_SummaryTasks_h
#define gpudistance_jobs_metrics_SummaryTasks_h

#include "gpudistance/Margin.h"
#include "jobs/metrics/AreaLists.h"
#include "jobs/metrics/PairTally.h"

namespace gpudistance
{
/** An item is a pair of labels. `TLists` is VoxelLists or AreaLists. */
template <typename TLists>
struct SummariseTask
{
  static constexpr int Lanes = 1;

  TLists sorted;
  const PairTally * tallies;
  double percentile;
  bool pools;
  PairSummary * summaries;
  /** The further tolerances, and each pair's surface Dices at them. */
  const double * tolerances;
  std::int64_t toleranceCount;
  double * surfaceDices;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    PairSummary & summary = summaries[item];
    summary = {};
    summary.tally = tallies[item];
    for (int side = 0; side < 2 && sorted.lists.total > 0; ++side)
      summary.weights[side] = sorted.WeightOfFirst(2 * item + side, sorted.List(2 * item + side).count);
    if (summary.weights[0] == 0 || summary.weights[1] == 0)
      return;

    for (int side = 0; side < 2; ++side)
      summary.directed[side] = sorted.Describe(2 * item + side, percentile);
    if (pools)
      summary.pooled = sorted.Pooled(item, percentile);
    const auto surfaceDice = [&](double tolerance)
    {
      double matched = 0;
      for (std::int64_t list = 2 * item; list < 2 * item + 2; ++list)
        matched += sorted.WeightOfFirst(list, sorted.List(list).CountUpTo(tolerance * MarginSlack));
      return matched / (summary.weights[0] + summary.weights[1]);
    };
    summary.surfaceDice = surfaceDice(summary.tally.tolerance);
    for (std::int64_t k = 0; k < toleranceCount; ++k)
      surfaceDices[item * toleranceCount + k] = surfaceDice(tolerances[k]);
  }
};
} // namespace gpudistance

#endif
