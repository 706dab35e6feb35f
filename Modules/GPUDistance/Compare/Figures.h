#ifndef gpudistance_app_Figures_h
#define gpudistance_app_Figures_h

#include "Compare/Case.h"

/** \file
 * What the reports say about a row and about the choices, in whatever format. */

namespace gpudistance::app
{
/** The surface Dice at each further tolerance, under a name such as `surface_dice_2` or `surface_dice_5um`. */
std::vector<NamedFigure>
FurtherDices(const SurfaceMetrics & metrics, const Scoring & scoring);

/** The engine's NamedFigures(), and then the FurtherDices(). */
std::vector<NamedFigure>
MainFigures(const SurfaceMetrics & metrics, const Scoring & scoring);

/** Metrics that are all 0, but have the names of this scoring's figures. */
SurfaceMetrics
BlankMetrics(const Scoring & scoring);

/** The image on whose surface the Hausdorff distance starts: `reference`, `prediction`, or an empty text. */
std::string
HausdorffImage(const SurfaceMetrics & metrics);

/** The label that is ignored, as the user or the data set gives it. */
std::optional<LabelChoice>
IgnoredChoice(const Scoring & scoring, bool usesDataset);

/** Lists a region's labels with `+` between them. */
std::string
MembersText(const RegionChoice & region);

bool
AnyUsesDataset(const std::vector<ScoredCase> & cases);
} // namespace gpudistance::app

#endif
