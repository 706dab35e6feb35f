#ifndef gpudistance_transform_Region_h
#define gpudistance_transform_Region_h

#include "run/Workspace.h"
#include "transform/Plan.h"

namespace gpudistance
{
/** Plans a region (see steps/Region.h) without its pointers. Returns nothing for passes that cannot have a region, and
 * for an image so small that its survey would cost more than it can save. */
std::optional<Region>
PlanRegion(const TransformSpec & spec, const std::vector<PlannedPass> & passes, bool tracksNearest, Memory memory);

/** Surveys the bits, and returns the region with its pointers, which are to memory of `workspace`. */
Region
SurveyRegion(Region region, const SiteBits & bits, const std::uint32_t * selected, Executor &, Workspace & workspace);

/** Writes the results that the last pass leaves out. */
void
FillOutsideRegion(const PassTask & last, Executor & executor);
} // namespace gpudistance

#endif
