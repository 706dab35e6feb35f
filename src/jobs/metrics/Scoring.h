#ifndef gpudistance_jobs_metrics_Scoring_h
#define gpudistance_jobs_metrics_Scoring_h

#include "jobs/metrics/Batch.h"
#include "run/Run.h"

namespace gpudistance
{
/** Returns a row for each pair of labels in two images. */
std::vector<SurfaceMetrics>
ScoreImages(const ImagePair & images, const SurfaceOptions & options, const Call & call);

/** For a dry run, which sees no labels: goes through the steps for a label that spans both images. */
void
ScoreLargestBox(const ImagePair & images, const SurfaceOptions & options, const Call & call);
} // namespace gpudistance

#endif
