#ifndef gpudistance_app_Runs_h
#define gpudistance_app_Runs_h

#include "Segments/Segments.h"
#include "Support/Box.h"

/** \file
 * Holds segments as runs of voxels. Runs take little memory, and may overlap without needing layers. */

namespace gpudistance::app
{
/** Consecutive voxels in one row. `start` is the linear index of the first. */
struct Run
{
  std::size_t start = 0;
  std::size_t length = 0;
};

using Runs = std::vector<Run>;

Box
BoxOf(const Run & run, const Geometry & image);

/** Sets the voxels of a run in one layer. */
void
Fill(const Volume & volume, unsigned int layer, const Run & run, std::int64_t value);

/** Converts runs from the indices of an image of the box `from` to those of an image of the box `to`. */
Runs
Reframed(Runs runs, const Box & from, const Box & to);

/** Returns an image like `header` in which `runs[i]` has the layer and value of `segments[i]`, and the rest is 0. Where
 * segments of one layer overlap, the later one shows. */
Volume
Draw(Volume header, const Segments & segments, const std::vector<Runs> & runs);

/** Removes the voxels of the `chosen` segments from all the other segments. */
void
Overwrite(std::vector<Runs> & runs, const std::vector<bool> & chosen, const Geometry & image);

/** Moves each `chosen` segment that overlaps another in its layer. It goes to the first layer where its voxels and its
 * value are free, which may be a new layer. Returns the number of layers. */
unsigned int
SeparateLayers(Segments & segments,
               const std::vector<Runs> & runs,
               const std::vector<bool> & chosen,
               const Geometry & image);
} // namespace gpudistance::app

#endif
