// What the jobs on label images share.
#ifndef gpudistance_core_Labels_h
#define gpudistance_core_Labels_h

#include "core/Items.h"
#include "core/Workspace.h"

namespace gpudistance
{
/** The image where the back end can read it, as a rounded copy if it needs that. Throws if a float image does not hold
 * labels, and waits for the GPU to check that. */
LabelImage
OpenLabels(Executor & executor, Workspace & workspace, const Layout & image, bool needsDense = false);

/** The same options, with the background and the labels as RoundLabel() reads them. */
MapOptions
WithRoundedLabels(MapOptions options);

LabelImage
AsLabels(const Layout & image);

/** Writes a bit for each voxel that flips along `axis` wherever the value changes. */
void
MarkKinds(Executor & executor, const LabelImage & image, const Rows & rows, int axis, std::uint32_t * kinds);
} // namespace gpudistance

#endif
