#ifndef gpudistance_transform_Region_h
#define gpudistance_transform_Region_h

#include "run/Workspace.h"
#include "steps/RegionTasks.h"
#include "transform/Plan.h"

namespace gpudistance
{
/** Plans a region (see steps/Region.h). Returns nothing for passes that cannot have one, and for an image so small that
 * its survey would cost more than it can save. */
std::optional<ExtentRule>
PlanRegion(const TransformSpec & spec, const std::vector<PlannedPass> & passes, bool tracksNearest, Memory memory);

/** Surveys the `selected` bits, and gives the region to the passes. Its memory belongs to `workspace`. */
void
SurveyRegion(const ExtentRule & rule,
             const std::uint32_t * selected,
             std::vector<PlannedPass> & passes,
             Executor & executor,
             Workspace & workspace);

/** Writes the results that the last pass leaves out. */
void
FillOutsideRegion(const PassTask & last, Executor & executor);
} // namespace gpudistance

#endif
