#ifndef gpudistance_labels_PerLabel_h
#define gpudistance_labels_PerLabel_h

#include "labels/LabelImage.h"
#include "transform/Transform.h"

namespace gpudistance
{
/** Runs a transform whose rule is SiteRule::OtherKind, so that each voxel gets its distance to the nearest voxel of
 * another value. The back end must be able to reach the labels. The transform's selected bits are undefined afterwards.
 */
void
RunPassesPerLabel(Transform & transform, Executor & executor, const LabelImage & labels);
} // namespace gpudistance

#endif
