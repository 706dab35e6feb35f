#ifndef gpudistance_app_Output_h
#define gpudistance_app_Output_h

#include "Compare/Comparison.h"
#include "Support/Escape.h"

#include <iosfwd>

/** \file
 * Writes scores as UTF-8 text that does not depend on the locale. The scores of folders have a column `case`. */

namespace gpudistance::app
{
/** A table with aligned columns, for people to read. Lines above it state the choices that are not the default. */
std::string
ScoresTable(const Scores & scores);

/** Tables of each label's means and spread over the cases, each under a line that explains it. */
std::string
SummaryTable(const Scores & scores);

/** A CSV header and the rows, and nothing else. `escape` turns a name into a field. */
std::string
ScoresCsv(const Scores & scores, std::string (*escape)(std::string_view) = CsvField);

/** The header of a CSV file of surface points. */
void
WritePointsHeader(std::ostream & stream);

/** One line for each point of each surface of a case, which must have been scored with `listsPoints`. */
void
WritePoints(std::ostream & stream, const ScoredCase & scored);

/** All that is known, including the settings, the statistics of both directions, the failures and the summary. */
std::string
ScoresJson(const Scores & scores);
} // namespace gpudistance::app

#endif
