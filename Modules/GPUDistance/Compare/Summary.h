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

struct Means
{
  /** The rows whose label is in either image. The two Dices are means over these. */
  std::size_t cases = 0;
  /** Those of them whose label is in one image only. The distances are means over the others, or else infinite. */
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
 * A label that has several names is split by them, and its rows without a name then stay apart. */
Summary
Summarize(const std::vector<ScoredCase> & cases, const Scoring & scoring);
} // namespace gpudistance::app

#endif
