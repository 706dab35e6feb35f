#ifndef gpudistance_app_MeasureLabels_h
#define gpudistance_app_MeasureLabels_h

#include "Jobs/Measure.h"

#include "gpudistance/Margin.h"

/** \file
 * Per-label distances and margins. They call the engine itself, which must see the image's true type and dimension. */

namespace gpudistance::app
{
/** The measurement's margins on the axes of this image. Throws UsageError if their count does not suit it. */
ResolvedMargins
MarginsOf(const Geometry & geometry, const Measurement & measurement);

MarginOptions
MarginOptionsOf(const Geometry & geometry, const Measurement & measurement);

/** For a quantity that IsPerLabel(). */
Measured
MeasureLabels(const Volume & input, const Measurement & measurement, Reporter & reporter);
} // namespace gpudistance::app

#endif
