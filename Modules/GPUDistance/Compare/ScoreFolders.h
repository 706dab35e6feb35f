#ifndef gpudistance_app_ScoreFolders_h
#define gpudistance_app_ScoreFolders_h

#include "Compare/Comparison.h"

namespace gpudistance::app
{
/** Adds the cases and the failures of two folders to `scores`, by its scoring. The cases are opened in order, and as
 * many are read and scored at a time as the threads and the memory allow. The reporter and the listener hear of them in
 * order, on the calling thread. */
void
ScoreFolders(const Pairing & pairing, const Reporter & reporter, const CaseListener & listener, Scores & scores);
} // namespace gpudistance::app

#endif
