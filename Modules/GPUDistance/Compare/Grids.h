#ifndef gpudistance_app_Grids_h
#define gpudistance_app_Grids_h

#include "Compare/Case.h"

namespace gpudistance::app
{
/** Gives the two images of a case the geometries by which they are compared. A picture takes what it lacks from the
 * other image, and a file with two places takes the one that suits the other image. Sets the case's unit as ReadCase()
 * describes, and the options' placements and sampling. Needs no pixels, and throws if the two cannot share a grid. */
void
ShareGrid(LoadedCase & loaded, const Scoring & scoring, double unit);

/** How a message about both files starts. */
std::string
CannotCompare(const CaseFiles & files);
} // namespace gpudistance::app

#endif
