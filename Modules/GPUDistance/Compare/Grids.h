#ifndef gpudistance_app_Grids_h
#define gpudistance_app_Grids_h

#include "Compare/Case.h"

namespace gpudistance::app
{
/** Gives the two images of a case the geometries by which they are compared, and the options the sampling and the
 * placements. Single slices become 2-D, and a TIFF or PNG takes what it lacks from the other image. Needs no pixels,
 * and throws if the two cannot share a grid. */
void
ShareGrid(LoadedCase & loaded, const Scoring & scoring);

/** How a message about both files starts. */
std::string
CannotCompare(const CaseFiles & files);
} // namespace gpudistance::app

#endif
