#ifndef gpudistance_app_Masks_h
#define gpudistance_app_Masks_h

#include "Compare/Case.h"

/** \file
 * Reads a folder with one mask for each structure as one segmentation. A mask is held as runs of voxels, so only the
 * masks that are being decoded take the memory of a volume. */

namespace gpudistance::app
{
/** Reads the headers of the masks in a case's folder, and makes a segment of each. Throws unless they share a grid. */
void
OpenMasks(Segmentation & side, const Settings & settings);

/** Reads a mask's voxels. Throws if the image holds more than one value beside the background. */
Runs
ReadMask(const Reader & reader, const Settings & settings);

/** Spreads the segments over as few layers as it finds, so that none overlaps another in its layer. */
void
LayMasks(Segmentation & side);
} // namespace gpudistance::app

#endif
