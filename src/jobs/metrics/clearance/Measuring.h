#ifndef gpudistance_jobs_metrics_clearance_Measuring_h
#define gpudistance_jobs_metrics_clearance_Measuring_h

#include "gpudistance/Clearance.h"
#include "jobs/metrics/CountedImages.h"

namespace gpudistance
{
struct MeasuredClearances
{
  std::vector<ClearanceRow> rows;
  /** Whether the structure, and whether a row's label, touches an edge that makes no crossings. These are only set with
   * ClearanceOptions::inside. */
  bool isCutOff[2];
};

/** Returns a row for each of some labels of the second image. The images must have them, and the option's label. */
MeasuredClearances
MeasureClearances(const CountedImages & images,
                  const std::vector<std::int64_t> & labels,
                  const ClearanceOptions & options,
                  const Call & call);
} // namespace gpudistance

#endif
