#include "Compare/Figures.h"
#include "Compare/JsonParts.h"
#include "Compare/Output.h"
#include "Compare/Summary.h"

#include "gpudistance/Runtime.h"

#include <fmt/ostream.h>

namespace gpudistance::app
{
namespace
{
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
MembersJson(const RegionChoice & region)
{
  Json labels = Json::array();
  for (const LabelChoice & label : region.labels)
    labels.push_back(std::visit(ToJson, label));
  return labels;
}

Json
SettingsJson(const Scores & scores, double unit)
{
  const Scoring & scoring = scores.scoring;
  Json tolerances = Json::object();
  for (const auto & [choice, tolerance] : scoring.tolerances.ofLabels)
    tolerances[ValidUtf8(ChoiceText(choice))] = InUnit("--tolerance", tolerance, unit);
  Json pairs = Json::array();
  for (const PairChoice & pair : scoring.pairs)
    pairs.push_back(
      { { "reference", std::visit(ToJson, pair.reference) }, { "prediction", std::visit(ToJson, pair.prediction) } });
  Json further = Json::array();
  for (const TypedLength & tolerance : scoring.tolerances.further)
    further.push_back(InUnit("--tolerance", tolerance, unit));
  const bool usesDataset = AnyUsesDataset(scores.cases);
  Json regions = Json::object();
  for (const RegionChoice & region : scoring.ScoredRegions(usesDataset))
    regions[ValidUtf8(region.name)] = MembersJson(region);
  const std::optional<LabelChoice> ignored = IgnoredChoice(scoring, usesDataset);
  return { { "percentile", scoring.percentile },
           { "combine", Message("{}", fmt::streamed(scoring.combine)) },
           { "tolerance", UsualTolerance(scores, unit) },
           { "label_tolerances", tolerances },
           { "pairs", pairs },
           { "segments", scoring.segments },
           { "background", std::visit(ToJson, scoring.foreground.background.GetNumber()) },
           { "sampling", scoring.sampling.empty() ? Json() : Json(scoring.sampling) },
           { "level", OrNull(scoring.level) },
           { "ignore_geometry", scoring.ignoreGeometry },
           { "channels", scoring.channels },
           { "weighting", Message("{}", fmt::streamed(scoring.weighting)) },
           { "further_tolerances", further },
           { "regions", regions },
           { "ignore", ignored ? std::visit(ToJson, *ignored) : Json() },
           { "dataset", usesDataset ? Json(scoring.dataset->file.string()) : Json() } };
}

Json
IdentityOf(const Row & row)
{
  return { { "label", OrNull(row.label) }, { "prediction_label", OrNull(row.predictionLabel) }, { "name", row.name } };
}

Json
RegionJson(const Row & row, const Scoring & scoring)
{
  return row.region ? MembersJson(scoring.RegionAt(*row.region)) : Json();
}

Json
HausdorffPlace(const SurfaceMetrics & metrics, const Frame & frame)
{
  Json place = PlaceJson(metrics.hausdorffIndex, frame);
  if (!place.is_null())
    place["image"] = HausdorffImage(metrics);
  return place;
}

Json
CaseJson(const ScoredCase & scored, const Scoring & scoring)
{
  Json rows = Json::array();
  for (const Row & row : scored.rows)
  {
    const SurfaceMetrics & metrics = row.metrics;
    Json & json = rows.emplace_back(WithFigures(IdentityOf(row), NamedFigures(metrics)));
    json["tolerance"] = metrics.tolerance;
    json["reference_voxels"] = metrics.referenceVoxels;
    json["prediction_voxels"] = metrics.predictionVoxels;
    json["reference_to_prediction"] = WithFigures({}, NamedFigures(metrics.referenceToPrediction));
    json["prediction_to_reference"] = WithFigures({}, NamedFigures(metrics.predictionToReference));
    json = WithFigures(WithFigures(json, FurtherFigures(metrics)), FurtherDices(metrics, scoring));
    json["hausdorff_place"] = HausdorffPlace(metrics, scored.frame);
    json["region"] = RegionJson(row, scoring);
  }
  return { { "case", scored.files.name },
           { "reference", scored.files.reference.string() },
           { "prediction", scored.files.prediction.string() },
           { "spacing", scored.spacing },
           { "backend", Message("{}", fmt::streamed(scored.backend)) },
           { "labels", rows },
           { "diagonal", scored.diagonal },
           { "unit", UnitText(scored.unit) },
           { "dataset", scored.usesDataset ? Json(scoring.dataset->file.string()) : Json() } };
}

Json
SummaryJson(const Scores & scores)
{
  const auto withMeans = [&](Json object, const Means & means)
  {
    object["cases"] = means.cases;
    object["missed"] = means.missed;
    object = WithFigures(object, MainFigures(means.metrics, scores.scoring));
    object["iou"] = means.metrics.iou;
    object["precision"] = means.metrics.precision;
    object["recall"] = means.metrics.recall;
    for (const Spread & spread : means.spreads)
    {
      object["median"][spread.name] = spread.median;
      object["standard_deviation"][spread.name] = spread.standardDeviation;
      object["worst"][spread.name] = spread.worst;
      object["worst_case"][spread.name] = spread.worstCase.empty() ? Json() : Json(spread.worstCase);
    }
    return object;
  };
  const Summary summary = Summarize(scores.cases, scores.scoring);
  Json labels = Json::array();
  for (const Means & means : summary.labels)
    labels.emplace_back(withMeans(IdentityOf(means), means))["region"] = RegionJson(means, scores.scoring);
  const Missed & missed = scores.scoring.missed;
  const Json missedAs = missed.distance ? Json(*missed.distance) : Json(missed.isSkipped ? "skip" : "diagonal");
  return { { "labels", labels }, { "all", withMeans({}, summary.all) }, { "missed_as", missedAs } };
}
} // namespace

std::string
ScoresJson(const Scores & scores)
{
  const double unit = scores.cases.empty() ? 1 : UnitOf(scores.cases);
  Json json{ { "version", Version() }, { "settings", SettingsJson(scores, unit) }, { "cases", Json::array() } };
  for (const ScoredCase & scored : scores.cases)
    json["cases"].push_back(CaseJson(scored, scores.scoring));
  if (scores.ofFolders)
  {
    json["failures"] = Json::array();
    for (const FailedCase & failure : scores.failures)
      json["failures"].push_back({ { "case", failure.name }, { "error", failure.cause } });
    json["summary"] = SummaryJson(scores);
  }
  json["unit"] = UnitText(unit);
  if (!scores.datasetError.empty())
    json["dataset_error"] = scores.datasetError;
  return JsonText(json);
}
} // namespace gpudistance::app
