#ifndef gpudistance_jobs_metrics_Scoring_h
#define gpudistance_jobs_metrics_Scoring_h

#include "jobs/metrics/Batch.h"
#include "run/Run.h"

namespace gpudistance
{
/** Returns a row for each pair of labels in two images, which are this `item` of their batch. */
std::vector<SurfaceMetrics>
ScoreImages(const ImagePair & images, std::int64_t item, const SurfaceOptions & options, const Call & call);
} // namespace gpudistance

#endif
