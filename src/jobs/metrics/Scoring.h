#ifndef gpudistance_jobs_metrics_Scoring_h
#define gpudistance_jobs_metrics_Scoring_h

#include "jobs/metrics/Batch.h"
#include "run/Run.h"

namespace gpudistance
{
/** Returns a row for each pair of labels and each region in two images. */
std::vector<SurfaceMetrics>
ScoreImages(const ImagePair & images, const SurfaceOptions & options, const Call & call);
} // namespace gpudistance

#endif
