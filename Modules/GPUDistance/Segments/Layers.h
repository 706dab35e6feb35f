#ifndef gpudistance_app_Layers_h
#define gpudistance_app_Layers_h

#include "Segments/Runs.h"

/** \file
 * Between the layers of a segmentation and images with one label a voxel. A value that is no segment's counts as 0, as
 * it does in 3D Slicer. */

namespace gpudistance::app
{
/** What Paint() gives, without pixels: of the same type, unless the segments' numbers need a wider one. */
Volume
PaintedHeader(const Volume & layers, const Segments & segments);

/** An image like `header` with the numbers of these segments. Where they overlap, the later one shows. */
Volume
Paint(Volume header, const Volume & layers, const Segments & segments);

Segments
SegmentsIn(const Segments & segments, unsigned int layer);

/** The reverse of painting one layer's segments. */
void
SetLayer(const Volume & layers, unsigned int layer, const Volume & painted, const Segments & segments);

/** The whole numbers in an image with one value a voxel. */
std::set<std::int64_t>
LabelsIn(const Volume & volume);

/** The runs of each value but 0 in one layer. */
std::map<std::int64_t, Runs>
RunsIn(const Volume & volume, unsigned int layer);

/** The runs of each segment, in their order. */
std::vector<Runs>
RunsOf(const Volume & layers, const Segments & segments);

/** The fields for labels that were made from these segments, painted or in their own layers. */
Fields
FieldsFor(const Volume & labels, const Segments & segments, Fields fields);
} // namespace gpudistance::app

#endif
