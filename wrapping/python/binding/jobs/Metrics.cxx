// Dice and the surface metrics, with each row as a dict.
#include "Job.h"
#include "gpudistance/Surface.h"

namespace gpudistance::python
{
namespace
{
/** An image's spacing, which may be empty; and its origin and directions, if it has a place in space. */
using Grid = std::pair<std::vector<double>, std::optional<std::pair<std::vector<double>, Directions>>>;

template <typename TFigures>
nb::dict
AddFigures(const TFigures & figures, nb::dict row = {})
{
  for (const NamedFigure & figure : NamedFigures(figures))
    row[figure.name.c_str()] = figure.value;
  return row;
}

nb::dict
MakeRow(const SurfaceMetrics & metrics)
{
  nb::dict row;
  row["label"] = metrics.labels.reference;
  row["prediction_label"] = metrics.labels.prediction;
  AddFigures(metrics, row);
  row["reference_voxels"] = metrics.referenceVoxels;
  row["prediction_voxels"] = metrics.predictionVoxels;
  row["reference_to_prediction"] = AddFigures(metrics.referenceToPrediction);
  row["prediction_to_reference"] = AddFigures(metrics.predictionToReference);
  row["tolerance"] = metrics.tolerance;
  row["percentile"] = metrics.percentile;
  return row;
}

void
MakeOptions(SurfaceOptions * self,
            const std::vector<std::pair<std::int64_t, std::int64_t>> & pairs,
            std::string_view combine)
{
  new (self) SurfaceOptions;
  for (const auto & [reference, prediction] : pairs)
    self->pairs.push_back({ reference, prediction });
  self->combine = combine == "pooled" ? Combine::Pooled : combine == "mean" ? Combine::Mean : Combine::Max;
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

/** Appends a pair to `found`: the spacing that was used, and a list of each row with its place in the batch. The
 * images' own spacings are in `grids`, and the spacing in `options` is the caller's sampling. */
Warnings
Compare(const Array & reference,
        CallOptions & options,
        const Array & prediction,
        const std::pair<Grid, Grid> & grids,
        SurfaceOptions own,
        nb::list & found)
{
  const ConstView fixed = Place(reference, grids.first, own.referencePlacement);
  const ConstView moving = Place(prediction, grids.second, own.predictionPlacement);
  own.background = options.background;
  own.batchAxes = options.batchAxes;
  own.sampling = options.spacing;
  if (!own.sampling.empty())
    own.sampling.resize(fixed.size.size(), 1);
  std::vector<SurfaceMetrics> metrics;
  Warnings warnings = Run(options, [&] { return SurfaceDistances(fixed, moving, metrics, own, options); });
  nb::list rows;
  for (const SurfaceMetrics & one : metrics)
    rows.append(nb::make_tuple(one.item, MakeRow(one)));
  found.append(nb::make_tuple(ComparedSpacing(fixed, moving, own), rows));
  return warnings;
}

int
RateGrids(const Array & reference, const Array & prediction, const std::pair<Grid, Grid> & grids)
{
  SurfaceOptions own;
  const ConstView fixed = Place(reference, grids.first, own.referencePlacement);
  const ConstView moving = Place(prediction, grids.second, own.predictionPlacement);
  return RatePlacements(fixed, moving, own);
}

const Registration registration(
  [](nb::module_ & module)
  {
    nb::class_<SurfaceOptions>(module, "SurfaceOptions")
      .def("__init__", MakeOptions)
      .def_rw("tolerance", &SurfaceOptions::tolerance)
      .def_rw("label_tolerances", &SurfaceOptions::labelTolerances)
      .def_rw("unit_for_default_tolerance", &SurfaceOptions::unitForDefaultTolerance)
      .def_rw("percentile", &SurfaceOptions::percentile)
      .def_rw("ignore_geometry", &SurfaceOptions::ignoreGeometry)
      .def_rw("all_axes_are_spatial", &SurfaceOptions::allAxesAreSpatial);
    module.def("compare", Compare);
    module.def("rate_grids", RateGrids);
  });
} // namespace
} // namespace gpudistance::python
