#include "Slicer/ScoresTable.h"

#include "Compare/Summary.h"
#include "Slicer/TextOutput.h"
#include "Support/Escape.h"
#include "Support/Text.h"

namespace gpudistance::app
{
namespace
{
/** Slicer's reader has no way to keep a straight quotation mark or a line break, and takes a bare # for a comment. */
std::string
NameField(const std::string & name)
{
  constexpr std::array curly{ "\xE2\x80\x9C", "\xE2\x80\x9D" };
  std::string text;
  std::size_t marks = 0;
  for (const char character : name)
    text += character == '"' ? curly[marks++ % 2] : std::string(1, character == '\n' ? ' ' : character);
  const std::string field = CsvField(text);
  return field.find('#') == std::string::npos || field.front() == '"' ? field : '"' + field + '"';
}
} // namespace

void
WriteScoresTable(const Scores & scores, const Path & path)
{
  if (path.empty())
    return;
  std::string table = "label,name";
  std::string schema = "columnName,type\nlabel,long long\nname,string\n";
  for (const std::string & figure : FigureNames(scores.scoring.percentile))
  {
    table += ',' + figure;
    schema += figure + ",double\n";
  }
  table += ",unit\n";
  schema += "unit,string\n";

  const ScoredCase & scored = scores.cases.at(0);
  for (const Row & row : scored.rows)
  {
    table += Text(row.label ? Text(*row.label) : "", ',', NameField(row.name));
    for (const double figure : FiguresOf(row.metrics))
      table += ',' + RealText(figure);
    table += ',' + UnitText(scored.unit) + '\n';
  }
  WriteText(schema, Path(path).replace_extension(".schema.csv"));
  WriteText(table, path);
}
} // namespace gpudistance::app
