#ifndef gpudistance_app_Output_h
#define gpudistance_app_Output_h

#include "Compare/Comparison.h"

/** \file
 * Scores as UTF-8 text, which does not depend on the locale. Those of folders have a column `case`. */

namespace gpudistance::app
{
/** Aligned columns, for people. */
std::string
ScoresTable(const Scores & scores);

/** Each label's means over the cases, as aligned columns under a line that explains them. */
std::string
SummaryTable(const Scores & scores);

/** A header and the rows, and nothing else. */
std::string
ScoresCsv(const Scores & scores);

/** All that is known: the settings, both directions' figures, the failures and the summary too. */
std::string
ScoresJson(const Scores & scores);
} // namespace gpudistance::app

#endif
