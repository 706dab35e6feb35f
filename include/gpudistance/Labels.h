#ifndef gpudistance_Labels_h
#define gpudistance_Labels_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/Value.h"
#include "gpudistance/View.h"

/** \file
 * How margins, surface metrics and per-label distances read the labels of a float image.
 *
 * A file's scaling can turn label 7 into 6.9999999 or 7.02. So a value within 0.05 of a whole number counts as that
 * label. Any other value is refused, including NaN and infinity. Two values that round to the same label are also
 * refused if they differ by more than 1e-5 times the label (1e-5 for label 0). Such values were meant to be different
 * labels, for example before they were divided by 255. */

namespace gpudistance
{
/** Returns the label that one value of a float image stands for.
 * \param value Any number.
 * \return The whole number within 0.05 of `value`, or `value` itself if there is none. */
GPUDISTANCE_EXPORT Value
RoundLabel(const Value & value);

/** Replaces each value of a float image by its label, in place. An integer image is left as it is.
 * \param image The image to round.
 * \param context Where and how the call runs. The call waits for the GPU to check a float image.
 * \return The back end that ran, and the memory that it used.
 * \throws InvalidArgument If the image does not hold labels. The image is then unchanged. */
GPUDISTANCE_EXPORT Report
RoundLabels(const View & image, const Context & context = {});
} // namespace gpudistance

#endif
