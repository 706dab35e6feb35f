// What the jobs on label images share.
#ifndef gpudistance_core_Labels_h
#define gpudistance_core_Labels_h

#include "core/Items.h"
#include "core/Workspace.h"

namespace gpudistance
{
/** The image where the back end can read it. Throws if it holds anything but whole numbers, and so waits for floats. */
LabelImage
OpenLabels(Executor & executor, Workspace & workspace, const Layout & image, bool needsDense = false);

LabelImage
AsLabels(const Layout & image);

/** Writes a bit for each voxel that flips along `axis` wherever the value changes. */
void
MarkKinds(Executor & executor, const LabelImage & image, const Rows & rows, int axis, std::uint32_t * kinds);
} // namespace gpudistance

#endif
