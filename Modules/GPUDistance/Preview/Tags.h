#ifndef gpudistance_app_Tags_h
#define gpudistance_app_Tags_h

#include "Preview/Panel.h"

namespace gpudistance::app
{
/** Writes a short text once on each colour of a painted panel, where that colour has the most room, if it fits there.
 * `textOf` gives the text for a voxel, which may be empty. */
void
PaintTags(Canvas & canvas, const Panel & panel, const std::function<std::string(const Index &)> & textOf);
} // namespace gpudistance::app

#endif
