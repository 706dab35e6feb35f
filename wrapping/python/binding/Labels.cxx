// The jobs on label images: per-label distances, margins and surface metrics.
#include "Options.h"
#include "Running.h"
#include "gpudistance/Margin.h"
#include "gpudistance/Surface.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

namespace gpudistance::python
{
namespace
{
namespace nb = nanobind;
using Numbers = std::vector<double>;

void
PerLabel(const Array & image,
         const Options & options,
         const Running & running,
         bool blackBorder,
         const Array & distance)
{
  const LabelDistanceOptions own{ options.map, blackBorder };
  Run(running,
      [&](const Context & context) { return LabelDistance(options.Input(image), distance.GetView(), own, context); });
}

std::tuple<Numbers, Numbers, std::string>
PlaceSides(const Numbers & sides, const Directions & directions)
{
  const ResolvedMargins margins = ResolveMargins(sides, directions);
  return { margins.low, margins.high, margins.warning };
}

void
Move(const Array & image,
     const Options & options,
     const Running & running,
     const std::pair<Numbers, Numbers> & margins,
     bool overwrite,
     bool shell,
     const Array & output)
{
  const MapOptions & map = options.map;
  const MarginOptions own{
    { margins.first, margins.second }, map.background, map.labels, map.batchAxes, overwrite, shell
  };
  Run(running, [&](const Context & context) { return Margin(options.Input(image), output.GetView(), own, context); });
}

nb::dict
Describe(const DirectedDistances & distances)
{
  nb::dict figures;
  figures["maximum"] = distances.maximum;
  figures["mean"] = distances.mean;
  figures["median"] = distances.median;
  figures["standard_deviation"] = distances.standardDeviation;
  figures["percentile"] = distances.percentile;
  return figures;
}

nb::dict
Describe(const SurfaceMetrics & metrics, const char * percentileKey)
{
  nb::dict row;
  row["label"] = metrics.labels.reference;
  row["prediction_label"] = metrics.labels.prediction;
  row["dice"] = metrics.dice;
  row["hausdorff"] = metrics.hausdorff;
  row[percentileKey] = metrics.hausdorffPercentile;
  row["assd"] = metrics.assd;
  row["surface_dice"] = metrics.surfaceDice;
  row["reference_voxels"] = metrics.referenceVoxels;
  row["prediction_voxels"] = metrics.predictionVoxels;
  row["reference_to_prediction"] = Describe(metrics.referenceToPrediction);
  row["prediction_to_reference"] = Describe(metrics.predictionToReference);
  row["tolerance"] = metrics.tolerance;
  row["percentile"] = metrics.percentile;
  return row;
}

void
MakeScoring(SurfaceOptions * self,
            const std::vector<std::pair<std::int64_t, std::int64_t>> & pairs,
            double tolerance,
            const std::map<std::int64_t, double> & labelTolerances,
            double percentile,
            const std::string & combine,
            const Numbers & sampling,
            const std::vector<std::pair<Numbers, Directions>> & placements)
{
  SurfaceOptions & options = *new (self) SurfaceOptions;
  for (const auto & [reference, prediction] : pairs)
    options.pairs.push_back({ reference, prediction });
  options.tolerance = tolerance;
  options.labelTolerances = labelTolerances;
  options.percentile = percentile;
  options.combine = combine == "pooled" ? Combine::Pooled : combine == "mean" ? Combine::Mean : Combine::Max;
  options.sampling = sampling;
  if (!placements.empty())
  {
    options.referencePlacement = { placements.front().first, placements.front().second };
    options.predictionPlacement = { placements.back().first, placements.back().second };
  }
}

nb::list
Compare(const Array & reference,
        const Options & options,
        const Running & running,
        const Array & prediction,
        const Numbers & predictionSpacing,
        SurfaceOptions scoring,
        const char * percentileKey)
{
  scoring.background = options.map.background;
  const ConstView predicted = Options{ predictionSpacing, {} }.Input(prediction);
  std::vector<SurfaceMetrics> metrics;
  Run(running,
      [&](const Context & context)
      { return SurfaceDistances(options.Input(reference), predicted, metrics, scoring, context); });
  nb::list rows;
  for (const SurfaceMetrics & one : metrics)
    rows.append(Describe(one, percentileKey));
  return rows;
}
} // namespace

void
DefineLabelJobs(nb::module_ & module)
{
  nb::class_<SurfaceOptions>(module, "Scoring").def("__init__", MakeScoring);
  module.def("per_label", PerLabel);
  module.def("place_sides", PlaceSides);
  module.def("margin", Move);
  module.def("compare", Compare);
}
} // namespace gpudistance::python
