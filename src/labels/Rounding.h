// Reads an image as labels, by the rule in gpudistance/Labels.h.
#ifndef gpudistance_labels_Rounding_h
#define gpudistance_labels_Rounding_h

#include "labels/LabelImage.h"
#include "run/Workspace.h"

namespace gpudistance
{
/** Returns the image in memory that the back end can read, as a rounded copy if its values need rounding. For a float
 * image, this waits for the GPU, and throws if the values are not labels. */
LabelImage
ReadLabels(Executor & executor, Workspace & workspace, const Layout & image, bool needsDense = false);

/** Returns whether some value lies too far from a whole number to be a label. For a float image, this waits. */
bool
HoldsGreyValues(Executor & executor, const Layout & image);

/** Returns the options with RoundLabel() applied to the background and the labels. */
MapOptions
WithRoundedLabels(MapOptions options);
} // namespace gpudistance

#endif
