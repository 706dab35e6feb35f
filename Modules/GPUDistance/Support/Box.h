#ifndef gpudistance_app_Box_h
#define gpudistance_app_Box_h

#include "Support/Volume.h"

#include "gpudistance/Value.h"

/** \file
 * Boxes of voxels, for cropping and padding an image without moving anything in space. */

namespace gpudistance::app
{
using Index = std::array<std::int64_t, 3>;

/** The voxels from `first` to `last`, both included. It may reach outside its image, and by default is empty. */
struct Box
{
  Index first{};
  Index last{ -1, -1, -1 };
};

bool
IsEmpty(const Box & box);

/** All of an image. */
Box
BoxOf(const Geometry & geometry);

/** The least box that holds both. */
Box
Union(const Box & one, const Box & other);

Box
Intersection(const Box & one, const Box & other);

/** The grid of a box of this image. */
Geometry
GeometryOf(const Box & box, Geometry image);

/** A copy of a box of this image. What lies outside the image gets `fill`, which must fit the pixel type. */
Volume
CutOut(const Volume & volume, const Box & box, const Value & fill = 0);
} // namespace gpudistance::app

#endif
