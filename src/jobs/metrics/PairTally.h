#ifndef gpudistance_jobs_metrics_PairTally_h
#define gpudistance_jobs_metrics_PairTally_h

#include "base/Atomic.h"
#include "gpudistance/Surface.h"

namespace gpudistance
{
/** What the tasks know of one pair of labels. In each array, the reference comes first. */
struct PairTally
{
  LabelPair labels;
  std::int64_t voxels[2];
  double tolerance;
  /** The voxels that both labels cover. */
  Counter overlap;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  IsInBoth() const
  {
    return voxels[0] > 0 && voxels[1] > 0;
  }
};
} // namespace gpudistance

#endif
