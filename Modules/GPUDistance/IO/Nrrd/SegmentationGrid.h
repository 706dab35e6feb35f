#ifndef gpudistance_app_SegmentationGrid_h
#define gpudistance_app_SegmentationGrid_h

#include "IO/Inspection.h"
#include "Support/Box.h"

/** \file
 * Where 3D Slicer shows the voxels of a segmentation file. Slicer may save only the box around the segments, and then
 * keeps the grid of the whole image in a field, as the reference geometry. */

namespace gpudistance::app
{
/** This field marks the layout of Slicer 4.5. In that layout the coordinates are RAS whatever the header says, the
 * origin is that of the uncropped image, and a fourth axis lists the segments. */
constexpr const char * OldExtentKey = "Segmentation_Extent";

/** Changes the inspection of a segmentation so that it reads as the uncropped image, in the current layout. Any other
 * NRRD is left alone. */
void
ApplySegmentationGrid(Inspection & inspection);

/** Records in a segmentation's fields that the image now starts at the voxel that had the index `first`. */
void
MoveFirstVoxel(Fields & fields, const Index & first);
} // namespace gpudistance::app

#endif
