#include "Compare/Figures.h"

#include <algorithm>

namespace gpudistance::app
{
std::vector<NamedFigure>
FurtherDices(const SurfaceMetrics & metrics, const Scoring & scoring)
{
  std::vector<NamedFigure> figures;
  for (const auto & [number, unit] : scoring.tolerances.further)
  {
    const std::string name = "surface_dice_" + RealText(number) + (unit.value_or(1) != 1 ? UnitText(*unit) : "");
    figures.push_back({ name, metrics.furtherSurfaceDices.at(figures.size()) });
  }
  return figures;
}

std::vector<NamedFigure>
MainFigures(const SurfaceMetrics & metrics, const Scoring & scoring)
{
  std::vector<NamedFigure> figures = NamedFigures(metrics);
  for (NamedFigure & figure : FurtherDices(metrics, scoring))
    figures.push_back(std::move(figure));
  return figures;
}

SurfaceMetrics
BlankMetrics(const Scoring & scoring)
{
  SurfaceMetrics metrics;
  metrics.percentile = scoring.percentile;
  metrics.furtherSurfaceDices.resize(scoring.tolerances.further.size());
  return metrics;
}

std::string
HausdorffImage(const SurfaceMetrics & metrics)
{
  return metrics.hausdorffIndex.empty() ? "" : metrics.hausdorffIsOnPrediction ? "prediction" : "reference";
}

std::optional<LabelChoice>
IgnoredChoice(const Scoring & scoring, bool usesDataset)
{
  if (!scoring.ignored && usesDataset && scoring.dataset->ignored)
    return *scoring.dataset->ignored;
  return scoring.ignored;
}

std::string
MembersText(const RegionChoice & region)
{
  std::string text;
  for (const LabelChoice & label : region.labels)
    text += (text.empty() ? "" : "+") + ChoiceText(label);
  return text;
}

bool
AnyUsesDataset(const std::vector<ScoredCase> & cases)
{
  return std::any_of(cases.begin(), cases.end(), [](const ScoredCase & scored) { return scored.usesDataset; });
}
} // namespace gpudistance::app
