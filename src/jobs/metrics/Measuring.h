#ifndef gpudistance_jobs_metrics_Measuring_h
#define gpudistance_jobs_metrics_Measuring_h

#include "jobs/metrics/CountedImages.h"

namespace gpudistance
{
/** Returns the counts of the label that a row has on one side. */
using CountOfRow = std::function<const LabelCount &(std::size_t row, int side)>;

/** Completes the rows, of which there must be some. Each must have its tolerance already. */
void
MeasureRows(const CountedImages & images,
            const CountOfRow & countOf,
            const SurfaceOptions & options,
            const Call & call,
            std::vector<SurfaceMetrics> & rows);
} // namespace gpudistance

#endif
