#ifndef gpudistance_app_Overlay_h
#define gpudistance_app_Overlay_h

#include "Support/Box.h"

namespace gpudistance::app
{
/** How an image lies over a grid that its voxels line up with. By default the image is that grid. */
struct Overlay
{
  /** For each axis of the image, the grid's axis that it runs along, and 1 or -1 for the way that it runs. */
  std::array<std::size_t, 3> axis{ 0, 1, 2 };
  Index step{ 1, 1, 1 };
  /** The index in the grid of the image's first voxel. */
  Index start{};

  [[nodiscard]] Index
  ToImage(const Index & voxel) const;

  [[nodiscard]] Box
  ToGrid(const Box & box) const;
};

/** Lays the prediction over the reference's grid, as SurfaceDistances() does. Throws if their voxels do not line up. */
Overlay
OverlayOf(const Volume & prediction, const Volume & reference, bool ignoreGeometry);
} // namespace gpudistance::app

#endif
