#ifndef gpudistance_jobs_metrics_Scoring_h
#define gpudistance_jobs_metrics_Scoring_h

#include "jobs/metrics/Batch.h"
#include "run/Run.h"

namespace gpudistance
{
struct ScoredImages
{
  /** One for each pair of labels and each region. */
  std::vector<SurfaceMetrics> rows;
  /** Whether the reference has ignored voxels, and labels of which none has an inside, as when only single slices are
   * labelled. */
  bool isLabelledInSheets = false;
};

ScoredImages
ScoreImages(const ImagePair & images, const SurfaceOptions & options, const Call & call);
} // namespace gpudistance

#endif
