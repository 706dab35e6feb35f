#ifndef gpudistance_jobs_metrics_PairTally_h
#define gpudistance_jobs_metrics_PairTally_h

#include "base/Atomic.h"
#include "gpudistance/Surface.h"

namespace gpudistance
{
/** What the tasks collect for one pair of labels. All but the tolerance start as 0. */
struct PairTally
{
  double tolerance;
  /** The voxels that both labels cover. */
  Counter overlap;
  /** The bits of the largest squared distance, and the inverted bits of the number of the first point that has it. */
  Counter largestSquare;
  Counter notFurthest;
};

/** What leaves the GPU for one pair of labels. In each array, the reference comes first. */
struct PairSummary
{
  PairTally tally;
  /** Each surface's number of points, or its area. The members after these are set only if neither is 0. */
  double weights[2];
  DirectedDistances directed[2];
  /** The percentile of all the distances together, if the options ask for it. */
  double pooled;
  double surfaceDice;
};
} // namespace gpudistance

#endif
