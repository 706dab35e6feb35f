#ifndef gpudistance_app_Summary_h
#define gpudistance_app_Summary_h

#include "Compare/Case.h"

namespace gpudistance::app
{
/** Dice, the Hausdorff distance, its percentile, the ASSD and surface Dice. */
using Figures = std::array<double, 5>;

Figures
FiguresOf(const SurfaceMetrics & metrics);

/** Their names in every format. */
std::array<std::string, 5>
FigureNames(double percentile);

/** The unit of the cases that are not in pixels, which they all share; or else 0. */
double
UnitOf(const std::vector<ScoredCase> & cases);

/** A case in pixels, if there is also a case whose distances do not count pixels. Their means are then NaN. */
const ScoredCase *
FindCaseInPixels(const std::vector<ScoredCase> & cases);

struct Means
{
  /** The rows whose label is in either image. The two Dices are means over these. */
  std::size_t cases = 0;
  /** Those of them whose label is in one image only. The distances count them as Scoring::missed says. */
  std::size_t missed = 0;
  Figures figures{};
};

struct LabelSummary
{
  /** Unset where the cases differ in it. */
  std::optional<std::int64_t> label;
  std::optional<std::int64_t> predictionLabel;
  std::string name;
  Means means;
};

struct Summary
{
  std::vector<LabelSummary> labels;
  /** Of every row of every case. */
  Means all;
};

/** Rows belong together if one pair asked for them; otherwise if they are known by one name, or have one label.
 * A label that has several names is split by them, and its rows without a name then stay apart. Where 255 is only ever
 * the label of masks, it belongs with 1. */
Summary
Summarize(const std::vector<ScoredCase> & cases, const Scoring & scoring);
} // namespace gpudistance::app

#endif
