#include "Compare/Figures.h"
#include "Compare/Output.h"
#include "Compare/Summary.h"
#include "Support/Table.h"

namespace gpudistance::app
{
namespace
{
/** Completes a header with the names of the metrics and the unit. */
Cells
HeaderOf(Cells cells, const Scoring & scoring)
{
  for (const NamedFigure & figure : MainFigures(BlankMetrics(scoring), scoring))
    cells.push_back(figure.name);
  cells.emplace_back("unit");
  return cells;
}

/** Completes a line with the metrics and the unit. */
Cells
LineOf(Cells cells, const SurfaceMetrics & metrics, const Scoring & scoring, double unit)
{
  for (const NamedFigure & figure : MainFigures(metrics, scoring))
    cells.push_back(Rounded(figure.value));
  cells.push_back(UnitText(unit));
  return cells;
}

/** Writes a row's label. It is `3=7`, for example, if the prediction's label is another. */
std::string
LabelText(const Row & row)
{
  const bool differs = row.predictionLabel && row.predictionLabel != row.label;
  return (row.label ? std::to_string(*row.label) : "") + (differs ? Message("={}", *row.predictionLabel) : "");
}

/** One line for each choice that the columns do not show, unless it is the default. */
std::string
NotesOf(const Scores & scores)
{
  const Scoring & scoring = scores.scoring;
  const bool usesDataset = AnyUsesDataset(scores.cases);
  Cells notes;
  if (usesDataset)
    notes.push_back(Message("The labels are described by {}.", scoring.dataset->file));
  for (const RegionChoice & region : scoring.ScoredRegions(usesDataset))
    notes.push_back(Message("The region {} is {}.", region.name, MembersText(region)));
  if (const std::optional<LabelChoice> ignored = IgnoredChoice(scoring, usesDataset))
    notes.push_back(Message("The voxels of the reference's label {} are ignored.", ChoiceText(*ignored)));
  if (scoring.weighting == Weighting::Area)
    notes.emplace_back("Surface points are weighted by area.");
  std::string text;
  for (const std::string & note : notes)
    text += Printable(note) + '\n';
  return text;
}

/** The spread of the two figures that are reported most, and the case with the lowest Dice. */
std::string
SpreadTable(const Summary & summary, double unit)
{
  constexpr std::size_t dice = 0;
  constexpr std::size_t percentile = 2;
  const std::string & distance = summary.all.spreads[percentile].name;
  std::vector<Cells> lines{ { "label",
                              "name",
                              "median_dice",
                              "sd_dice",
                              "median_" + distance,
                              "sd_" + distance,
                              "worst_dice",
                              "worst_case",
                              "unit" } };
  const auto add = [&](const std::string & label, const Means & means)
  {
    const Spread & overlaps = means.spreads[dice];
    const Spread & distances = means.spreads[percentile];
    lines.push_back({ label,
                      Printable(means.name),
                      Rounded(overlaps.median),
                      Rounded(overlaps.standardDeviation),
                      Rounded(distances.median),
                      Rounded(distances.standardDeviation),
                      Rounded(overlaps.worst),
                      Printable(overlaps.worstCase),
                      UnitText(unit) });
  };
  for (const Means & means : summary.labels)
    add(LabelText(means), means);
  add("all", summary.all);
  return "Medians, standard deviations, and the case with the lowest Dice.\n" + Aligned(lines);
}
} // namespace

std::string
ScoresTable(const Scores & scores)
{
  std::vector<Cells> lines{ HeaderOf({ "case", "label", "name" }, scores.scoring) };
  for (const ScoredCase & scored : scores.cases)
    for (const Row & row : scored.rows)
    {
      const Cells start{ Printable(scored.files.name), LabelText(row), Printable(row.name) };
      lines.push_back(LineOf(start, row.metrics, scores.scoring, scored.unit));
    }
  if (!scores.ofFolders)
    for (Cells & cells : lines)
      cells.erase(cells.begin());
  return NotesOf(scores) + Aligned(lines);
}

std::string
SummaryTable(const Scores & scores)
{
  std::vector<Cells> lines{ HeaderOf({ "label", "name", "cases", "missed" }, scores.scoring) };
  const double unit = UnitOf(scores.cases);
  const auto add = [&](const std::string & label, const Means & means)
  {
    const Cells start{ label, Printable(means.name), std::to_string(means.cases), std::to_string(means.missed) };
    lines.push_back(LineOf(start, means.metrics, scores.scoring, unit));
  };
  const Summary summary = Summarize(scores.cases, scores.scoring);
  for (const Means & means : summary.labels)
    add(LabelText(means), means);
  add("all", summary.all);

  const auto & [isSkipped, distance] = scores.scoring.missed;
  const std::string counted =
    distance ? Message("{:g} {}", *distance, UnitText(unit)) : "the diagonal of the reference image";
  const std::string rule = isSkipped ? "left out of the distances" : "its distances count as " + counted;
  const std::string cases = Message(scores.cases.size() == 1 ? "{} case" : "{} cases", scores.cases.size());
  return Message("Means of {}. A label that only one image has is missed: Dice 0, and {}.\n", cases, rule) +
         Aligned(lines) + '\n' + SpreadTable(summary, unit);
}
} // namespace gpudistance::app
