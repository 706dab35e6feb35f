#include "Commands/Compare.h"
#include "Compare/Output.h"
#include "Compare/Summary.h"
#include "Slicer/Module.h"

#include <fmt/ostream.h>

namespace gpudistance::app
{
namespace
{
/** Slicer's reader cannot keep a straight quotation mark or a line break, and it takes a bare # for a comment. */
std::string
NameField(std::string_view name)
{
  constexpr std::array curly{ "\xE2\x80\x9C", "\xE2\x80\x9D" };
  std::string text;
  std::size_t marks = 0;
  for (const char character : name)
    text += character == '"' ? curly[marks++ % 2] : std::string(1, character == '\n' ? ' ' : character);
  const std::string field = CsvField(text);
  return field.find('#') == std::string::npos || field.front() == '"' ? field : '"' + field + '"';
}

/** Writes the scores as a CSV file, and beside it the schema from which Slicer learns which columns are numbers. */
void
WriteTable(const Scores & scores, const Path & path)
{
  const std::string table = ScoresCsv(scores, NameField);
  const std::set<std::string> textColumns{ "case",   "name",   "unit",    "hausdorff_image",
                                           "region", "ignore", "dataset", "weighting" };
  std::string schema = "columnName,type\n";
  for (const std::string & column : Split(table.substr(0, table.find('\n')), ','))
  {
    const bool isText = textColumns.count(column) > 0;
    schema += Message("{},{}\n", column, isText ? "string" : column == "label" ? "long long" : "double");
  }
  WriteText(schema, Path(path).replace_extension(".schema.csv"));
  WriteText(table, path);
}
} // namespace

Values
RunModule(const Values & values, const Reporter & reporter)
{
  CommandWords words("compare", values);
  for (const char * parameter : { "pair", "percentile", "combine", "weighting", "ignoreGeometry" })
    words.Pass(parameter);
  // 3D Slicer always passes a tolerance. The user has not chosen the default one, and it does not suit tiny voxels.
  words.PassUnless("tolerance", 1);
  words.Pass("labelTolerances", "--tolerance");
  words.Pass("missedDistance", "--missed");
  // The files lie in Slicer's temporary folder, which holds no data set of theirs.
  words.words.emplace_back("--dataset=none");
  const Comparison comparison = ComparisonOf(*words.Parse("referenceVolume", "predictionVolume"));
  const Path table = values.at("table");
  CheckTextOutput(table);

  CaseListener listener;
  listener.scored = [](const ScoredCase &, std::size_t, std::size_t) {};
  listener.failed = [](const FailedCase & failure) { throw std::runtime_error(failure.cause); };
  const Scores scores = RunComparison(comparison, reporter, listener);
  if (!table.empty())
    WriteTable(scores, table);

  const Means means = Summarize(scores.cases, scores.scoring).all;
  return { { "compared", std::to_string(means.cases) },
           { "missed", std::to_string(means.missed) },
           { "dice", RealText(means.metrics.dice) },
           { "hausdorff", RealText(means.metrics.hausdorff) },
           { "hausdorffPercentile", RealText(means.metrics.hausdorffPercentile) },
           { "assd", RealText(means.metrics.assd) },
           { "surfaceDice", RealText(means.metrics.surfaceDice) },
           { "backendUsed", Message("{}", fmt::streamed(scores.cases.at(0).backend)) } };
}
} // namespace gpudistance::app
