#ifndef gpudistance_app_Grids_h
#define gpudistance_app_Grids_h

#include "Compare/Case.h"
#include "Support/Errors.h"

namespace gpudistance::app
{
/** Settles the geometries by which the two images of a case are compared. A picture takes what it lacks from the other
 * image, and a file with two geometries takes the one that suits the other image. Sets the case's unit as ReadCase()
 * describes, and the options' placements and sampling. Needs no pixels. Throws if the images cannot share a grid. */
void
ShareGrid(LoadedCase & loaded, const Scoring & scoring, double unit);

/** An error that names both files of a case. */
Failure
CannotCompare(const CaseFiles & files, const std::string & cause);
} // namespace gpudistance::app

#endif
