// Surface metrics, and their rows as dicts.
#include "Options.h"
#include "Running.h"
#include "gpudistance/Surface.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace gpudistance::python
{
namespace
{
namespace nb = nanobind;
using Numbers = std::vector<double>;

/** An image's spacing, or an empty list; and its origin and directions, if it has a place. */
using Grid = std::pair<Numbers, std::optional<std::pair<Numbers, Directions>>>;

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
            std::optional<double> unitForDefaultTolerance,
            double percentile,
            const std::string & combine,
            bool ignoreGeometry,
            bool axesAreNamed)
{
  SurfaceOptions & options = *new (self) SurfaceOptions;
  for (const auto & [reference, prediction] : pairs)
    options.pairs.push_back({ reference, prediction });
  options.tolerance = tolerance;
  options.labelTolerances = labelTolerances;
  options.unitForDefaultTolerance = unitForDefaultTolerance;
  options.percentile = percentile;
  options.combine = combine == "pooled" ? Combine::Pooled : combine == "mean" ? Combine::Mean : Combine::Max;
  options.ignoreGeometry = ignoreGeometry;
  options.allAxesAreSpatial = axesAreNamed;
}

/** A 2-D image that lies in 3-D space has one more axis in its grid, along which it is one voxel thick. */
ConstView
Place(const Array & image, const Grid & grid, std::optional<Placement> & placement)
{
  ConstView view = image.GetView();
  view.spacing = grid.first;
  view.size.resize(std::max(view.size.size(), view.spacing.size()), 1);
  view.stride.resize(view.size.size());
  if (grid.second)
    placement = { grid.second->first, grid.second->second };
  return view;
}

/** Appends to `found` the spacing that was used, and a list of the rows, each after the number of its item. The spacing
 * in `options` is the caller's sampling. */
Warnings
Compare(const Array & reference,
        const Options & options,
        const Running & running,
        const Array & prediction,
        const std::pair<Grid, Grid> & grids,
        SurfaceOptions scoring,
        const char * percentileKey,
        nb::list & found)
{
  const ConstView fixed = Place(reference, grids.first, scoring.referencePlacement);
  const ConstView moving = Place(prediction, grids.second, scoring.predictionPlacement);
  scoring.background = options.map.background;
  scoring.batchAxes = options.map.batchAxes;
  scoring.sampling = options.spacing;
  if (!scoring.sampling.empty())
    scoring.sampling.resize(fixed.size.size(), 1);
  std::vector<SurfaceMetrics> metrics;
  Warnings warnings =
    Run(running, [&](const Context & context) { return SurfaceDistances(fixed, moving, metrics, scoring, context); });
  nb::list rows;
  for (const SurfaceMetrics & one : metrics)
    rows.append(nb::make_tuple(one.item, Describe(one, percentileKey)));
  found.append(nb::make_tuple(ComparedSpacing(fixed, moving, scoring), rows));
  return warnings;
}
} // namespace

void
DefineMetrics(nb::module_ & module)
{
  nb::class_<SurfaceOptions>(module, "Scoring").def("__init__", MakeScoring);
  module.def("compare", Compare);
}
} // namespace gpudistance::python
