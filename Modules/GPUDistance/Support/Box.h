#ifndef gpudistance_app_Box_h
#define gpudistance_app_Box_h

#include "Support/Volume.h"

#include "gpudistance/Value.h"

/** \file
 * Boxes of voxels, for cropping and padding an image without moving anything in space. */

namespace gpudistance::app
{
using Index = std::array<std::int64_t, 3>;

/** The voxels from `first` to `last`, both included. A box may reach outside its image. The default box is
 * empty. */
struct Box
{
  Index first{};
  Index last{ -1, -1, -1 };
};

bool
IsEmpty(const Box & box);

/** The number of voxels along an axis. */
std::int64_t
SideOf(const Box & box, std::size_t axis);

bool
IsInside(const Index & voxel, const Box & box);

Index
MiddleOf(const Box & box);

/** Calls `visit` with the index of each voxel in a box, with x running fastest. */
template <typename TVisit>
void
ForEachVoxel(const Box & box, const TVisit & visit)
{
  for (std::int64_t z = box.first[2]; z <= box.last[2]; ++z)
    for (std::int64_t y = box.first[1]; y <= box.last[1]; ++y)
      for (std::int64_t x = box.first[0]; x <= box.last[0]; ++x)
        visit(Index{ x, y, z });
}

/** The position of a voxel among all the voxels of an image. */
std::size_t
LinearIndex(const Index & voxel, const Geometry & image);

/** The box that covers a whole image. */
Box
BoxOf(const Geometry & geometry);

/** The smallest box that holds both boxes. */
Box
Union(const Box & one, const Box & other);

Box
Intersection(const Box & one, const Box & other);

/** The geometry that the image has once it is cropped or padded to the box. */
Geometry
GeometryOf(const Box & box, Geometry image);

/** Copies a box out of an image. Voxels outside the image get `fill`, which must fit the pixel type. */
Volume
CutOut(const Volume & volume, const Box & box, const Value & fill = 0);
} // namespace gpudistance::app

#endif
