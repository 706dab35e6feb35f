#ifndef gpudistance_app_Layers_h
#define gpudistance_app_Layers_h

#include "Segments/Runs.h"

/** \file
 * Converts between the layers of a segmentation and a painted image, which has one label a voxel. A value that belongs
 * to no segment counts as 0, as it does in 3D Slicer. */

namespace gpudistance::app
{
/** Returns the header of the painted image. It has the layers' pixel type, unless the segments' numbers need a wider
 * one. */
Volume
PaintedHeader(const Volume & layers, const Segments & segments);

/** Returns an image like `header` that holds these segments' numbers. Where they overlap, the later one shows. */
Volume
Paint(Volume header, const Volume & layers, const Segments & segments);

Segments
SegmentsIn(const Segments & segments, unsigned int layer);

/** Replaces one layer with a painted image of its segments, turning their numbers back into their values. */
void
SetLayer(const Volume & layers, unsigned int layer, const Volume & painted, const Segments & segments);

/** Returns the labels in an image with one value a voxel. A value that is not a whole number counts as 0. */
std::set<std::int64_t>
LabelsIn(const Volume & volume);

/** Returns the runs of each value except 0 in one layer. */
std::map<std::int64_t, Runs>
RunsIn(const Volume & volume, unsigned int layer);

/** Returns the runs of each segment, in the segments' order. */
std::vector<Runs>
RunsOf(const Volume & layers, const Segments & segments);

/** Updates a segmentation's header fields for a result, which is either painted or has the segments in their layers. */
Fields
FieldsFor(const Volume & labels, const Segments & segments, Fields fields);
} // namespace gpudistance::app

#endif
