// The sparse method of a margin. Its time grows with the square of the margin, and it skips what is out of reach.
#ifndef gpudistance_jobs_margin_OnBits_h
#define gpudistance_jobs_margin_OnBits_h

#include "jobs/margin/Shape.h"
#include "labels/LabelImage.h"
#include "run/Run.h"
#include "run/Workspace.h"

namespace gpudistance
{
/** Returns whether the group's margin can run on bits, and should be faster there than by a transform. */
bool
RunsOnBits(const MarginGroup & group, const Shape & shape);

/** Returns the bits of the voxels that are within the margin of a `chosen` voxel or, when shrinking, of another value.
 * They are defined only for the voxels that the margin may change, and belong to `workspace`. The labels must be dense.
 */
const std::uint32_t *
ReachOnBits(const MarginGroup & group,
            const Shape & shape,
            const LabelImage & labels,
            std::uint32_t * chosen,
            const Call & call,
            Workspace & workspace);
} // namespace gpudistance

#endif
