#ifndef gpudistance_app_Painting_h
#define gpudistance_app_Painting_h

#include "Compare/Case.h"

/** \file
 * The engine takes images with one label a voxel. So segments that may overlap are painted into such an image, one
 * layer at a time. */

namespace gpudistance::app
{
/** The labels that a row compares in each image, also if it is no region. */
LabelRegion
StructureOf(const LoadedCase & loaded, const Row & row);

/** The segments to paint into one image. It is empty for an image that has one label a voxel already. */
using Painting = std::set<std::int64_t>;

/** Labels of one layer share the painting of that layer. Labels of several layers need one of their own, in which only
 * their union is right. */
Painting
PaintingFor(const Segmentation & side, const std::vector<std::int64_t> & labels);

/** The ignored segment is painted last, over whatever it overlaps. */
Volume
Paint(const Segmentation & side, const Painting & painting, std::optional<std::int64_t> ignored);
} // namespace gpudistance::app

#endif
