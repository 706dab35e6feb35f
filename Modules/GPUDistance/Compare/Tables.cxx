#include "Compare/Output.h"
#include "Compare/Summary.h"
#include "Support/Escape.h"
#include "Support/Text.h"

#include <iomanip>

namespace gpudistance::app
{
namespace
{
using Cells = std::vector<std::string>;

Cells
WithFigureNames(Cells cells, const Scoring & scoring)
{
  for (const std::string & name : FigureNames(scoring.percentile))
    cells.push_back(name);
  cells.emplace_back("unit");
  return cells;
}

Cells
WithFigures(Cells cells, const Figures & figures, double unit, std::string (*format)(double))
{
  for (const double figure : figures)
    cells.push_back(format(figure));
  cells.push_back(UnitText(unit));
  return cells;
}

std::string
Rounded(double figure)
{
  return std::isfinite(figure) ? Text(std::fixed, std::setprecision(6), figure) : RealText(figure);
}

std::string
LabelText(const std::optional<std::int64_t> & label)
{
  return label ? Text(*label) : "";
}

/** Such as `3`, or `3=7` where the prediction's label is another. */
std::string
PairText(const std::optional<std::int64_t> & label, const std::optional<std::int64_t> & predictionLabel)
{
  return LabelText(label) + (predictionLabel && predictionLabel != label ? Text('=', *predictionLabel) : "");
}

/** The characters in UTF-8 text. */
std::size_t
WidthOf(const std::string & text)
{
  const auto startsOne = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; };
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), startsOne));
}

/** Columns `case` and `name` are set to the left, and the others to the right. The first line is the header. */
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

/** The header and the rows, with the names and numbers of a table or of CSV. */
std::vector<Cells>
LinesOf(const Scores & scores, bool forCsv)
{
  const auto escape = forCsv ? CsvField : Printable;
  std::vector<Cells> lines{ WithFigureNames({ "case", "label", "name" }, scores.scoring) };
  for (const ScoredCase & scored : scores.cases)
    for (const Row & row : scored.rows)
      lines.push_back(WithFigures({ escape(scored.files.name),
                                    forCsv ? LabelText(row.label) : PairText(row.label, row.predictionLabel),
                                    escape(row.name) },
                                  FiguresOf(row.metrics),
                                  scored.unit,
                                  forCsv ? RealText : Rounded));
  if (!scores.ofFolders)
    for (Cells & cells : lines)
      cells.erase(cells.begin());
  return lines;
}

std::string
MissedText(const Missed & missed, double unit)
{
  if (missed.isSkipped)
    return "left out of the distances";
  return "its distances count as " +
         (missed.distance ? Text(*missed.distance, ' ', UnitText(unit)) : "the diagonal of the reference image");
}
} // namespace

std::string
ScoresTable(const Scores & scores)
{
  return Aligned(LinesOf(scores, false));
}

std::string
SummaryTable(const Scores & scores)
{
  std::vector<Cells> lines{ WithFigureNames({ "label", "name", "cases", "missed" }, scores.scoring) };
  const double unit = UnitOf(scores.cases);
  const auto add = [&](const std::string & label, const std::string & name, const Means & means)
  {
    lines.push_back(
      WithFigures({ label, Printable(name), Text(means.cases), Text(means.missed) }, means.figures, unit, Rounded));
  };
  const Summary summary = Summarize(scores.cases, scores.scoring);
  for (const LabelSummary & label : summary.labels)
    add(PairText(label.label, label.predictionLabel), label.name, label.means);
  add("all", "", summary.all);
  return Text("Means of ",
              scores.cases.size(),
              scores.cases.size() == 1 ? " case" : " cases",
              ". A label that only one image has is missed: Dice 0, and ",
              MissedText(scores.scoring.missed, unit),
              ".\n",
              Aligned(lines));
}

std::string
ScoresCsv(const Scores & scores)
{
  std::string text;
  for (const Cells & cells : LinesOf(scores, true))
    for (std::size_t column = 0; column < cells.size(); ++column)
      text += cells[column] + (column + 1 < cells.size() ? ',' : '\n');
  return text;
}
} // namespace gpudistance::app
