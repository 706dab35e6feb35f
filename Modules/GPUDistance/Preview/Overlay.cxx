#include "Preview/Overlay.h"

#include "Input/Settings.h"
#include "gpudistance/Surface.h"

#include <algorithm>

namespace gpudistance::app
{
Index
Overlay::ToImage(const Index & voxel) const
{
  Index own{};
  for (std::size_t at = 0; at < 3; ++at)
    own[at] = (voxel[axis[at]] - start[axis[at]]) * step[at];
  return own;
}

Box
Overlay::ToGrid(const Box & box) const
{
  Box moved{ start, start };
  for (std::size_t at = 0; at < 3; ++at)
  {
    moved.first[axis[at]] += step[at] > 0 ? box.first[at] : -box.last[at];
    moved.last[axis[at]] += step[at] > 0 ? box.last[at] : -box.first[at];
  }
  return moved;
}

Overlay
OverlayOf(const Volume & prediction, const Volume & reference, bool ignoreGeometry)
{
  SurfaceOptions options;
  options.referencePlacement = PlacementOf(reference.geometry);
  options.predictionPlacement = PlacementOf(prediction.geometry);
  options.ignoreGeometry = ignoreGeometry;
  const GridMatch match = LineUp(ViewOf(reference), ViewOf(prediction), options);

  Overlay overlay;
  std::copy(match.origin.begin(), match.origin.end(), overlay.start.begin());
  for (std::size_t along = 0; along < match.axis.size(); ++along)
    if (const int own = match.axis[along]; own >= 0)
    {
      // Swapping leaves the grid's remaining axes to the image's axes of length 1.
      std::swap(overlay.axis[own], *std::find(overlay.axis.begin(), overlay.axis.end(), along));
      overlay.step[own] = match.flipped[along] ? -1 : 1;
    }
  return overlay;
}
} // namespace gpudistance::app
