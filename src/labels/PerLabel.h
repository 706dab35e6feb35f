#ifndef gpudistance_labels_PerLabel_h
#define gpudistance_labels_PerLabel_h

#include "labels/LabelImage.h"
#include "transform/Transform.h"

namespace gpudistance
{
/** Sets the bit of each voxel whose value differs from the previous voxel's on `axis`. If `wanted` is not null, it may
 * leave out the changes between two voxels that are not set there. The labels must be dense. */
void
MarkChanges(Executor & executor,
            const LabelImage & labels,
            const Rows & rows,
            int axis,
            const std::uint32_t * wanted,
            std::uint32_t * changes);

/** Runs a transform whose rule is SiteRule::OtherKind, so that each `wanted` voxel gets its distance to the nearest
 * voxel of another value. The labels must be dense, and `wanted` must hold all the voxels of some of them. */
void
RunPassesPerLabel(Transform & transform, Executor & executor, const LabelImage & labels, const std::uint32_t * wanted);
} // namespace gpudistance

#endif
