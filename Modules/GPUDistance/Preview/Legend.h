#ifndef gpudistance_app_Legend_h
#define gpudistance_app_Legend_h

#include "Preview/Canvas.h"

#include <functional>

namespace gpudistance::app
{
constexpr Colour Ink{ 40, 44, 52 };

/** Gives voxels their colours, and draws the key to those colours. */
struct Legend
{
  /** The height of the key, in pixels. */
  static constexpr int Height = 40;

  std::function<Colour(std::size_t voxel)> colourOf;
  std::function<void(Canvas & canvas, int left, int top, int width)> drawKey;
};

/** Calls its argument with the linear index of each voxel that a preview shows. A legend covers only these voxels. */
using ShownVoxels = std::function<void(const std::function<void(std::size_t)> &)>;

/** A colour bar that starts at 0, with a second ramp for any negative values. Values that are not finite are grey. */
Legend
DistanceLegend(const Volume & distances, const ShownVoxels & forEachShown);

/** A legend that gives each label a colour of its own. */
Legend
LabelLegend(const Volume & labels, const ShownVoxels & forEachShown);
} // namespace gpudistance::app

#endif
