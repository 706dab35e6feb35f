#ifndef gpudistance_app_GrowSegments_h
#define gpudistance_app_GrowSegments_h

#include "Jobs/Measure.h"
#include "Segments/Segments.h"
#include "Support/Box.h"

namespace gpudistance::app
{
/** The box of an image that holds both the image and all that the measurement's margins grow. */
Box
BoxForMargin(const Volume & labels, const Measurement & measurement);

/** Grows each `chosen` segment as if it were alone, so that it does not matter which segments share a layer. Those that
 * come to overlap move to other layers, and `segments` is updated. The result has no `shown`. */
Measured
GrowSegments(const Reader & reader,
             const Volume & layers,
             Segments & segments,
             const std::vector<bool> & chosen,
             const Measurement & measurement,
             Reporter & reporter);
} // namespace gpudistance::app

#endif
