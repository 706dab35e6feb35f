// Which label of the reference is compared with which of the prediction.
#ifndef gpudistance_jobs_metrics_LabelPairing_h
#define gpudistance_jobs_metrics_LabelPairing_h

#include "labels/LabelStatistics.h"
#include "gpudistance/Surface.h"

namespace gpudistance
{
/** The censuses of both images. Side 0 is the reference. */
struct LabelPairing
{
  LabelStatistics statistics[2];

  /** Each label of either image with itself, but a mask of 255 with the other image's 1. */
  [[nodiscard]] std::vector<LabelPair>
  AllPairs() const;

  /** The voxels that one side of a pair stands for. It counts none for a label that is absent. */
  [[nodiscard]] const LabelCount &
  CountOf(const LabelPair & labels, int side) const;

  /** The tolerance for a label of the reference. A mask of 255 takes that of label 1, unless it has its own. */
  [[nodiscard]] double
  ToleranceOf(std::int64_t label, const SurfaceOptions & options) const;
};
} // namespace gpudistance

#endif
