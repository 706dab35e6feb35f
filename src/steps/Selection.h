// Which voxels count, as a test on their bits. That keeps the comparison in the input's own type, and one packing
// routine serves all the types of a size.
#ifndef gpudistance_steps_Selection_h
#define gpudistance_steps_Selection_h

#include "base/Layout.h"
#include "gpudistance/Distance.h"

namespace gpudistance
{
struct Selection
{
  /** A voxel is selected if its bits equal one of these; with `inverted`, if they equal none. */
  std::vector<std::uint64_t> keys;
  bool inverted = false;
};

/** The bits of `value` as a pixel. Throws, and calls it `role`, if the type cannot hold it. */
std::uint64_t
PixelBits(const Value & value, PixelType type, const char * role);

/** The same bits, but a float's -0 as 0: what LabelImage::Key() gives for that value. */
std::uint64_t
LabelKey(const Value & value, const Layout & image, const char * role);

Selection
Select(Target target, const MapOptions & options, const Layout & image);
} // namespace gpudistance

#endif
