// Reads an image as labels, by the rule in gpudistance/Labels.h.
#ifndef gpudistance_labels_LabelInput_h
#define gpudistance_labels_LabelInput_h

#include "labels/LabelImage.h"
#include "run/Workspace.h"

namespace gpudistance
{
/** The image where the back end can read it, as a rounded copy if it needs that. Throws if a float image does not hold
 * labels, and waits for the GPU to check that. */
LabelImage
ReadLabels(Executor & executor, Workspace & workspace, const Layout & image, bool needsDense = false);

/** The same options, with the background and the labels as RoundLabel() reads them. */
MapOptions
WithRoundedLabels(MapOptions options);
} // namespace gpudistance

#endif
