#ifndef gpudistance_app_Regions_h
#define gpudistance_app_Regions_h

#include "Compare/Case.h"

/** \file
 * Finds the labels of a case that make up each region, and the label that is ignored. */

namespace gpudistance::app
{
/** Sets the options' ignored label and regions. Needs no pixels, and follows the rows that the user has paired. Throws
 * for a name that neither image has, and for a member that cannot be told in one of them. */
void
MatchRegions(LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter);

/** Checks the numbers in the regions against the labels that the images hold. A number that the case's names do not
 * have either is an error. Without any names it is only noted, since a case may well lack a label. */
void
CheckRegions(LoadedCase & loaded, const Scoring & scoring);

/** Whether a data set with regions leaves this row of labels out, because it scores them only within its regions. */
bool
IsOnlyInRegions(const LoadedCase & loaded, const Row & row);
} // namespace gpudistance::app

#endif
