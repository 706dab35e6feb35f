#ifndef gpudistance_app_WorstRow_h
#define gpudistance_app_WorstRow_h

#include "Compare/Case.h"

/** \file
 * Chooses the row that `compare --preview` shows, and draws it. */

namespace gpudistance::app
{
/** Throws if the preview would replace an image of one of these cases. */
void
CheckPreviewSpares(const Path & preview, const std::vector<CaseFiles> & cases);

/** Returns the case that has the worst row, or null if no case has a row. That is the first row with the greatest
 * finite Hausdorff distance. A missed label has no worst place, so it comes after every distance but 0. */
const ScoredCase *
FindWorstCase(const std::vector<ScoredCase> & cases);

/** Draws the worst row of a case, which must have one. Its title starts with `prefix`. */
Volume
DrawWorstRow(const LoadedCase & loaded, const ScoredCase & scored, const std::string & prefix);
} // namespace gpudistance::app

#endif
