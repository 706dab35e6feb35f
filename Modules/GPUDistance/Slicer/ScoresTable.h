#ifndef gpudistance_app_ScoresTable_h
#define gpudistance_app_ScoresTable_h

#include "Compare/Comparison.h"

namespace gpudistance::app
{
/** Writes one case's scores as a CSV file that 3D Slicer reads rightly, and beside it the schema from which Slicer
 * learns which columns are numbers. An empty path stands for a table that is not wanted. */
void
WriteScoresTable(const Scores & scores, const Path & path);
} // namespace gpudistance::app

#endif
