#ifndef gpudistance_app_Matching_h
#define gpudistance_app_Matching_h

#include "Compare/Case.h"

/** \file
 * Decides which label of a reference is compared with which label of its prediction. The resulting rows are not yet
 * scored: of their metrics, only the labels are set. */

namespace gpudistance::app
{
/** Masks are often saved as 0 and 255. If an image has no other label, the engine lets 255 stand for 1. */
constexpr std::int64_t White = 255;

/** Whether one image of a case holds no label but White. `voxels` chooses the image, by naming its count of voxels. */
bool
IsWhiteMask(const std::vector<Row> & rows, std::int64_t SurfaceMetrics::*voxels);

/** The numbers of an image's own segments and, if it has only one layer, also the labels that belong to no segment. */
std::set<std::int64_t>
LabelsOf(const Segmentation & side, const Value & backgroundValue);

/** Sets the rows that the user has asked for, if any, and the labels' own tolerances. Needs no pixels. If neither file
 * has a chosen segment, that is an error, or only a warning if the case `isOneOfMany`. */
void
MatchChosen(LoadedCase & loaded, const Scoring & scoring, bool isOneOfMany, const Reporter & reporter);

/** Sets a row for every label, by name or by number. If there are no layers, names or regions to go by, it leaves the
 * pairing to the engine. */
void
MatchAll(LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter);

/** Makes the row for two labels. Either label may be a placeholder for a name that its file lacks. */
Row
RowFor(const LoadedCase & loaded, LabelPair labels);
} // namespace gpudistance::app

#endif
