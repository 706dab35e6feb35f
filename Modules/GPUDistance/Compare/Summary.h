#ifndef gpudistance_app_Summary_h
#define gpudistance_app_Summary_h

#include "Compare/Case.h"

namespace gpudistance::app
{
/** Returns the unit that all cases share, apart from those in pixels. It is 0 if all cases are in pixels. */
double
UnitOf(const std::vector<ScoredCase> & cases);

/** Returns a case in pixels if another case has true lengths, and otherwise null. The mean distances are then NaN. */
const ScoredCase *
FindCaseInPixels(const std::vector<ScoredCase> & cases);

/** How one figure is spread over the cases. */
struct Spread
{
  std::string name;
  double median = 0;
  /** The population standard deviation, which divides by the number of values. */
  double standardDeviation = 0;
  /** The greatest distance or the least overlap, and the first case that has it. That is empty if there is no value. */
  double worst = 0;
  std::string worstCase;
};

/** The means over several rows. They stand in the metrics of this row, whose labels are unset where the rows differ. */
struct Means : Row
{
  /** The number of rows whose label is in at least one of the two images. The means are taken over these. */
  std::size_t cases = 0;
  /** How many of those rows have their label in one image only. The distances count them as Scoring::missed says. */
  std::size_t missed = 0;
  /** One for each of the MainFigures(). */
  std::vector<Spread> spreads;
};

struct Summary
{
  std::vector<Means> labels;
  /** The means over every row of every case. */
  Means all;
};

/** Groups the rows of all cases by label, and takes the means. Rows belong together if the same pair or region asked
 * for them, and otherwise if they are known by one name or have one label. A label that has several names is split by
 * name, and its rows without a name form a group of their own. If 255 only ever occurs in masks, it is grouped with 1.
 */
Summary
Summarize(const std::vector<ScoredCase> & cases, const Scoring & scoring);
} // namespace gpudistance::app

#endif
