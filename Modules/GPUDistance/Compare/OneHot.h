#ifndef gpudistance_app_OneHot_h
#define gpudistance_app_OneHot_h

#include "Compare/Case.h"

namespace gpudistance::app
{
/** Turns the channels of an image that has been read into labels: channel N is label N, and channel 0 the background.
 * If channels overlap, each becomes a segment in a layer of its own. Throws for a value other than 0, 1 or 255. */
void
LabelChannels(Segmentation & side, const Reporter & reporter);
} // namespace gpudistance::app

#endif
