// Which label of the reference is compared with which of the prediction.
#ifndef gpudistance_jobs_metrics_LabelPairing_h
#define gpudistance_jobs_metrics_LabelPairing_h

#include "gpudistance/Surface.h"
#include "labels/LabelStatistics.h"

namespace gpudistance
{
/** Holds the label statistics of both images. Side 0 is the reference, and side 1 is the prediction. */
struct LabelPairing
{
  LabelStatistics statistics[2];

  /** Drops a label from the reference's list. Returns its key, if the reference has it. */
  std::optional<std::uint64_t>
  Withdraw(std::int64_t label);

  /** Pairs each label of either image with itself. A mask whose only label is 255 may pair with the other's 1. */
  [[nodiscard]] std::vector<LabelPair>
  AllPairs() const;

  /** Returns the statistics of one side's label in a pair. They count no voxels if the image lacks the label. */
  [[nodiscard]] const LabelCount &
  CountOf(const LabelPair & labels, int side) const;

  /** Returns the tolerance for a label of the reference. A mask of 255 takes label 1's, unless 255 has its own. */
  [[nodiscard]] double
  ToleranceOf(std::int64_t label, const SurfaceOptions & options) const;
};
} // namespace gpudistance

#endif
