#ifndef gpudistance_app_Output_h
#define gpudistance_app_Output_h

#include "Compare/Comparison.h"
#include "Support/Escape.h"

/** \file
 * Writes scores as UTF-8 text that does not depend on the locale. The scores of folders have a column `case`. */

namespace gpudistance::app
{
/** A table with aligned columns, for people to read. */
std::string
ScoresTable(const Scores & scores);

/** A table of each label's means over the cases, under a line that explains them. */
std::string
SummaryTable(const Scores & scores);

/** A CSV header and the rows, and nothing else. `escape` turns a name into a field. */
std::string
ScoresCsv(const Scores & scores, std::string (*escape)(std::string_view) = CsvField);

/** All that is known, including the settings, the statistics of both directions, the failures and the summary. */
std::string
ScoresJson(const Scores & scores);
} // namespace gpudistance::app

#endif
