#ifndef gpudistance_app_Runs_h
#define gpudistance_app_Runs_h

#include "Segments/Segments.h"
#include "Support/Box.h"

/** \file
 * Segments as runs of voxels, which take little memory and belong to no layer. */

namespace gpudistance::app
{
/** Neighbours in one row. `start` is the first one's place among all the voxels of an image. */
struct Run
{
  std::size_t start = 0;
  std::size_t length = 0;
};

using Runs = std::vector<Run>;

Box
BoxOf(const Run & run, const Geometry & image);

/** The runs in an image of the box `to` that are the same voxels as these in an image of the box `from`. */
Runs
Reframed(Runs runs, const Box & from, const Box & to);

/** An image like `header` that is 0 but for the runs of each segment, which are in the same order. */
Volume
Draw(Volume header, const Segments & segments, const std::vector<Runs> & runs);

/** Takes the voxels of the segments that are `chosen` from all the others. */
void
Overwrite(std::vector<Runs> & runs, const std::vector<bool> & chosen, const Geometry & image);

/** Moves a `chosen` segment that overlaps another in its layer to the first layer with room for it and for its value,
 * which may be a new one. Returns the number of layers. */
unsigned int
SeparateLayers(Segments & segments,
               const std::vector<Runs> & runs,
               const std::vector<bool> & chosen,
               const Geometry & image);
} // namespace gpudistance::app

#endif
