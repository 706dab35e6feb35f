#include "Compare/Output.h"
#include "Compare/Summary.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
using Cells = std::vector<std::string>;

/** Completes a header with the names of the metrics and the unit. */
Cells
HeaderOf(Cells cells, const Scoring & scoring)
{
  SurfaceMetrics any;
  any.percentile = scoring.percentile;
  for (const NamedFigure & figure : NamedFigures(any))
    cells.push_back(figure.name);
  cells.emplace_back("unit");
  return cells;
}

/** Completes a line with the metrics, to six decimals or with all digits, and the unit. */
Cells
LineOf(Cells cells, const SurfaceMetrics & metrics, double unit, bool rounds)
{
  for (const auto & [name, value] : NamedFigures(metrics))
    cells.push_back(rounds && std::isfinite(value) ? Message("{:.6f}", value) : RealText(value));
  cells.push_back(UnitText(unit));
  return cells;
}

/** Writes a row's label. With `showsPair` it is `3=7`, for example, if the prediction's label is another. */
std::string
LabelText(const Row & row, bool showsPair)
{
  const bool differs = showsPair && row.predictionLabel && row.predictionLabel != row.label;
  return (row.label ? std::to_string(*row.label) : "") + (differs ? Message("={}", *row.predictionLabel) : "");
}

/** Counts the characters of UTF-8 text. */
std::size_t
WidthOf(const std::string & text)
{
  const auto startsOne = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; };
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), startsOne));
}

/** Aligns the columns `case` and `name` to the left, and the others to the right. The first line is the header. */
std::string
Aligned(const std::vector<Cells> & lines)
{
  const Cells & header = lines.front();
  std::vector<std::size_t> widths(header.size());
  for (const Cells & cells : lines)
    for (std::size_t column = 0; column < cells.size(); ++column)
      widths[column] = std::max(widths[column], WidthOf(cells[column]));

  std::string text;
  for (const Cells & cells : lines)
    for (std::size_t column = 0; column < cells.size(); ++column)
    {
      const std::string room(widths[column] - WidthOf(cells[column]), ' ');
      const bool isText = header[column] == "case" || header[column] == "name";
      text += isText ? cells[column] + room : room + cells[column];
      text += column + 1 < cells.size() ? "  " : "\n";
    }
  return text;
}

/** The header and the rows of a table for people, or of a CSV file. */
std::vector<Cells>
LinesOf(const Scores & scores, std::string (*escape)(std::string_view), bool isForPeople)
{
  std::vector<Cells> lines{ HeaderOf({ "case", "label", "name" }, scores.scoring) };
  for (const ScoredCase & scored : scores.cases)
    for (const Row & row : scored.rows)
    {
      const Cells start{ escape(scored.files.name), LabelText(row, isForPeople), escape(row.name) };
      lines.push_back(LineOf(start, row.metrics, scored.unit, isForPeople));
    }
  if (!scores.ofFolders)
    for (Cells & cells : lines)
      cells.erase(cells.begin());
  return lines;
}
} // namespace

std::string
ScoresTable(const Scores & scores)
{
  return Aligned(LinesOf(scores, Printable, true));
}

std::string
SummaryTable(const Scores & scores)
{
  std::vector<Cells> lines{ HeaderOf({ "label", "name", "cases", "missed" }, scores.scoring) };
  const double unit = UnitOf(scores.cases);
  const auto add = [&](const std::string & label, const Means & means)
  {
    const Cells start{ label, Printable(means.name), std::to_string(means.cases), std::to_string(means.missed) };
    lines.push_back(LineOf(start, means.metrics, unit, true));
  };
  const Summary summary = Summarize(scores.cases, scores.scoring);
  for (const Means & means : summary.labels)
    add(LabelText(means, true), means);
  add("all", summary.all);

  const auto & [isSkipped, distance] = scores.scoring.missed;
  const std::string counted =
    distance ? Message("{:g} {}", *distance, UnitText(unit)) : "the diagonal of the reference image";
  const std::string rule = isSkipped ? "left out of the distances" : "its distances count as " + counted;
  const std::string cases = Message(scores.cases.size() == 1 ? "{} case" : "{} cases", scores.cases.size());
  return Message("Means of {}. A label that only one image has is missed: Dice 0, and {}.\n", cases, rule) +
         Aligned(lines);
}

std::string
ScoresCsv(const Scores & scores, std::string (*escape)(std::string_view))
{
  std::string text;
  for (const Cells & cells : LinesOf(scores, escape, false))
    for (std::size_t column = 0; column < cells.size(); ++column)
      text += cells[column] + (column + 1 < cells.size() ? ',' : '\n');
  return text;
}
} // namespace gpudistance::app
