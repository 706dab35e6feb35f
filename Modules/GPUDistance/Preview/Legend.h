#ifndef gpudistance_app_Legend_h
#define gpudistance_app_Legend_h

#include "Preview/Canvas.h"
#include "Preview/Preview.h"

#include <functional>

namespace gpudistance::app
{
/** Gives voxels their colours, and draws the key to those colours. */
struct Legend
{
  std::function<Colour(std::size_t voxel)> colourOf;
  std::function<void(Canvas & canvas, int left, int top)> drawKey;
  int keyHeight = 0;
  /** The number to write on a voxel's label. It is set only if there are too many colours to tell them apart. */
  std::function<std::string(std::size_t voxel)> tagOf{};
};

/** Calls its argument with the linear index of each voxel that a preview shows. A legend covers only these voxels. */
using ShownVoxels = std::function<void(const std::function<void(std::size_t)> &)>;

/** A colour bar that starts at 0, with a second ramp for any negative values. Values that are not finite are grey. */
Legend
DistanceLegend(const Volume & distances, const ShownVoxels & forEachShown, int width);

/** A legend that gives each label a colour of its own, and leaves the background dark. No label may be NaN. */
Legend
LabelLegend(const Volume & labels,
            const Value & background,
            const LabelNames & names,
            const ShownVoxels & forEachShown,
            int width);

/** A label's number, followed by its name if it has one. */
std::string
LabelText(const Value & label, const LabelNames & names);
} // namespace gpudistance::app

#endif
