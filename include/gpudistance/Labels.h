#ifndef gpudistance_Labels_h
#define gpudistance_Labels_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/Value.h"
#include "gpudistance/View.h"

/** \file
 * How margins, surface metrics and per-label distances read the labels of a float image.
 *
 * A file's scaling can leave label 7 at 6.9999999 or 7.02. So a value within 0.05 of a whole number is that label. Any
 * other value is refused, NaN and infinity too. So are two values that round to one label but differ by more than 1e-5
 * times that label (or than 1e-5, for 0), since they were meant to be different: labels divided by 255, for example. */

namespace gpudistance
{
/** The label that a value stands for by that rule, or else the value itself. */
GPUDISTANCE_EXPORT Value
RoundLabel(const Value & value);

/** Replaces each value by its label, in place. An image that is refused, or of an integer type, stays as it is. */
GPUDISTANCE_EXPORT Report
RoundLabels(const View & image, const Context & = {});
} // namespace gpudistance

#endif
