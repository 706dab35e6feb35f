#include "Compare/Output.h"
#include "Compare/Summary.h"
#include "Support/Escape.h"
#include "Support/Text.h"

#include "gpudistance/Runtime.h"

namespace gpudistance::app
{
namespace
{
/** Finished JSON text. */
using Json = std::string;
using Members = std::vector<std::pair<std::string, Json>>;

/** One item a line, unless all of them make one short line. */
Json
Bracket(char open, const std::vector<Json> & items, char close)
{
  constexpr std::size_t longestLine = 60;
  Json joined;
  Json indented;
  for (const Json & item : items)
  {
    joined += joined.empty() ? "" : ", ";
    joined += item;
    indented += indented.empty() ? "\n  " : ",\n  ";
    for (const char byte : item)
      indented.append(1, byte).append(byte == '\n' ? "  " : "");
  }
  return open + (joined.size() <= longestLine ? joined : indented + '\n') + close;
}

Json
Object(const Members & members)
{
  std::vector<Json> items;
  items.reserve(members.size());
  for (const auto & [key, value] : members)
    items.push_back(Text(JsonString(key), ": ", value));
  return Bracket('{', items, '}');
}

template <typename T, typename TConvert>
Json
Array(const std::vector<T> & values, const TConvert & convert)
{
  std::vector<Json> items;
  items.reserve(values.size());
  for (const T & value : values)
    items.push_back(convert(value));
  return Bracket('[', items, ']');
}

/** JSON has no number for what is not finite. Python's float() and JavaScript's Number() read these strings. */
Json
Real(double value)
{
  if (std::isfinite(value))
    return RealText(value);
  return JsonString(std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
}

Json
Label(const std::optional<std::int64_t> & label)
{
  return label ? Text(*label) : "null";
}

Json
Choice(const LabelChoice & choice)
{
  return std::holds_alternative<std::string>(choice) ? JsonString(ChoiceText(choice)) : ChoiceText(choice);
}

/** The tolerance of the labels that have none of their own. It is NaN where the engine found no default. */
double
UsualTolerance(const Scores & scores, double unit)
{
  for (const ScoredCase & scored : scores.cases)
    for (const Row & row : scored.rows)
      if (std::isnan(row.metrics.tolerance))
        return row.metrics.tolerance;
  return InUnit("--tolerance", scores.scoring.tolerances.usual.value_or(TypedLength{ 1 }), unit);
}

Json
SettingsJson(const Scores & scores, double unit)
{
  const Scoring & scoring = scores.scoring;
  Members tolerances;
  for (const auto & [choice, tolerance] : scoring.tolerances.ofLabels)
    tolerances.emplace_back(ChoiceText(choice), Real(InUnit("--tolerance", tolerance, unit)));
  const auto pairJson = [](const PairChoice & pair) {
    return Object({ { "reference", Choice(pair.reference) }, { "prediction", Choice(pair.prediction) } });
  };
  const auto numberJson = [](auto number)
  { return std::is_integral_v<decltype(number)> ? Text(number) : Real(static_cast<double>(number)); };
  return Object({ { "percentile", Real(scoring.percentile) },
                  { "combine", JsonString(Text(scoring.combine)) },
                  { "tolerance", Real(UsualTolerance(scores, unit)) },
                  { "label_tolerances", Object(tolerances) },
                  { "pairs", Array(scoring.pairs, pairJson) },
                  { "segments", Array(scoring.segments, JsonString) },
                  { "background", std::visit(numberJson, scoring.foreground.background.GetNumber()) },
                  { "sampling", scoring.sampling.empty() ? "null" : Array(scoring.sampling, Real) },
                  { "level", scoring.level ? Real(*scoring.level) : "null" },
                  { "ignore_geometry", scoring.ignoreGeometry ? "true" : "false" },
                  { "channels", scoring.channels ? "true" : "false" } });
}

Json
DirectionJson(const DirectedDistances & distances)
{
  return Object({ { "maximum", Real(distances.maximum) },
                  { "mean", Real(distances.mean) },
                  { "median", Real(distances.median) },
                  { "standard_deviation", Real(distances.standardDeviation) },
                  { "percentile", Real(distances.percentile) } });
}

template <typename TRow>
Members
IdentityOf(const TRow & row)
{
  return { { "label", Label(row.label) },
           { "prediction_label", Label(row.predictionLabel) },
           { "name", JsonString(row.name) } };
}

void
AddFigures(Members & members, const Figures & figures, const Scoring & scoring)
{
  const auto names = FigureNames(scoring.percentile);
  for (std::size_t at = 0; at < figures.size(); ++at)
    members.emplace_back(names[at], Real(figures[at]));
}

Json
RowJson(const Row & row, const Scoring & scoring)
{
  const SurfaceMetrics & metrics = row.metrics;
  Members members = IdentityOf(row);
  AddFigures(members, FiguresOf(metrics), scoring);
  members.emplace_back("tolerance", Real(metrics.tolerance));
  members.emplace_back("reference_voxels", Text(metrics.referenceVoxels));
  members.emplace_back("prediction_voxels", Text(metrics.predictionVoxels));
  members.emplace_back("reference_to_prediction", DirectionJson(metrics.referenceToPrediction));
  members.emplace_back("prediction_to_reference", DirectionJson(metrics.predictionToReference));
  return Object(members);
}

Json
CaseJson(const ScoredCase & scored, const Scoring & scoring)
{
  return Object({ { "case", JsonString(scored.files.name) },
                  { "reference", JsonString(scored.files.reference.string()) },
                  { "prediction", JsonString(scored.files.prediction.string()) },
                  { "spacing", Array(scored.spacing, Real) },
                  { "backend", JsonString(Text(scored.backend)) },
                  { "labels", Array(scored.rows, [&](const Row & row) { return RowJson(row, scoring); }) },
                  { "diagonal", Real(scored.diagonal) },
                  { "unit", JsonString(UnitText(scored.unit)) } });
}

Json
FailureJson(const FailedCase & failure)
{
  return Object({ { "case", JsonString(failure.name) }, { "error", JsonString(failure.cause) } });
}

Json
MissedJson(const Missed & missed)
{
  return missed.distance ? Real(*missed.distance) : JsonString(missed.isSkipped ? "skip" : "diagonal");
}

Json
SummaryJson(const Scores & scores)
{
  const auto meansJson = [&](Members members, const Means & means)
  {
    members.emplace_back("cases", Text(means.cases));
    members.emplace_back("missed", Text(means.missed));
    AddFigures(members, means.figures, scores.scoring);
    return Object(members);
  };
  const auto labelJson = [&](const LabelSummary & label) { return meansJson(IdentityOf(label), label.means); };
  const Summary summary = Summarize(scores.cases, scores.scoring);
  return Object({ { "labels", Array(summary.labels, labelJson) },
                  { "all", meansJson({}, summary.all) },
                  { "missed_as", MissedJson(scores.scoring.missed) } });
}
} // namespace

std::string
ScoresJson(const Scores & scores)
{
  const auto caseJson = [&](const ScoredCase & scored) { return CaseJson(scored, scores.scoring); };
  const double unit = scores.cases.empty() ? 1 : UnitOf(scores.cases);
  Members members{ { "version", JsonString(Version()) },
                   { "settings", SettingsJson(scores, unit) },
                   { "cases", Array(scores.cases, caseJson) } };
  if (scores.ofFolders)
  {
    members.emplace_back("failures", Array(scores.failures, FailureJson));
    members.emplace_back("summary", SummaryJson(scores));
  }
  members.emplace_back("unit", JsonString(UnitText(unit)));
  return Object(members) + '\n';
}
} // namespace gpudistance::app
