#ifndef gpudistance_app_Matching_h
#define gpudistance_app_Matching_h

#include "Compare/Case.h"

/** \file
 * Which label of a reference is compared with which of its prediction. The rows that come of it have only their
 * metrics' labels set. */

namespace gpudistance::app
{
/** In an image that has no other label, the engine lets this one stand for 1. */
constexpr std::int64_t White = 255;

/** Whether White is the only label in these rows of a case that has voxels in the image that `voxels` counts. */
bool
IsWhiteMask(const std::vector<Row> & rows, std::int64_t SurfaceMetrics::*voxels);

/** Sets the rows that the scoring asks for, if any, and the labels' own tolerances. Needs no pixels. A segment's name
 * that neither file has is an error, but only a warning if the case `isOneOfMany`. */
void
MatchChosen(LoadedCase & loaded, const Scoring & scoring, bool isOneOfMany, Reporter & reporter);

/** Sets a row for every label: by name if both files have names, and otherwise by number. For two images with one
 * label a voxel and no names to go by, it leaves that to the engine. */
void
MatchAll(LoadedCase & loaded, const Scoring & scoring, Reporter & reporter);

/** The row for two labels, either of which may stand for a name that its file lacks. */
Row
RowFor(const LoadedCase & loaded, LabelPair labels);
} // namespace gpudistance::app

#endif
