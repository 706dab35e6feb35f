#ifndef gpudistance_app_SegmentationGrid_h
#define gpudistance_app_SegmentationGrid_h

#include "IO/Inspection.h"
#include "Support/Box.h"

/** \file
 * Where 3D Slicer shows the voxels of a segmentation file. Slicer may save only the box around the segments, and then
 * keeps the grid of the whole image in a field, as the reference geometry. */

namespace gpudistance::app
{
/** Whether a NRRD is in the layout of Slicer 4.5. Its coordinates are RAS whatever its header says, its origin is that
 * of the uncropped image, and a fourth axis lists its segments. */
bool
HasOldLayout(const Fields & fields);

/** Turns the inspection of a NRRD into that of the uncropped image in today's layout. Any file that is no segmentation
 * stays as it is. */
void
PlaceSegmentation(Inspection & inspection);

/** Notes in a segmentation's fields that its image now starts at this index of the image as it was. */
void
MoveFirstVoxel(Fields & fields, const Index & first);
} // namespace gpudistance::app

#endif
