#ifndef gpudistance_app_Margins_h
#define gpudistance_app_Margins_h

#include "Jobs/Measure.h"

#include "gpudistance/Margin.h"

/** \file
 * From the margins that users type to those that the engine takes for one image. */

namespace gpudistance::app
{
/** Throws UsageError if the measurement's margins do not suit this image. */
MarginOptions
MarginOptionsOf(const Geometry & geometry, const Measurement & measurement);
} // namespace gpudistance::app

#endif
