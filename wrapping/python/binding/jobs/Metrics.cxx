// Dice and the surface metrics, with each row as a dict.
#include "DictSeries.h"
#include "Grids.h"
#include "gpudistance/Surface.h"

#include <nanobind/ndarray.h>

#include <cmath>
#include <memory>

namespace gpudistance::python
{
namespace
{
/** Sharing the keys takes about as long as making this many rows. */
constexpr std::size_t RowsWorthSharing = 64;

/** The options of the metrics, and how their rows are to look. */
struct CompareOptions : SurfaceOptions
{
  /** The engine's axes that a place has an index for, in the order in which it lists them. */
  std::vector<int> indexAxes;
};

nb::object
ToArray(std::vector<double> values, std::initializer_list<std::size_t> shape)
{
  auto kept = std::make_unique<std::vector<double>>(std::move(values));
  kept->reserve(1); // NumPy needs an address even for no values.
  double * const data = kept->data();
  const nb::capsule owner(kept.release(), [](void * old) noexcept { delete static_cast<std::vector<double> *>(old); });
  return nb::cast(nb::ndarray<nb::numpy, double>(data, shape, owner));
}

nb::dict
MakePoints(SurfacePoints & points, const std::vector<int> & axes)
{
  const std::size_t count = points.distances.size(), rank = count > 0 ? points.indices.size() / count : 0;
  std::vector<double> indices;
  indices.reserve(count * axes.size());
  for (std::size_t point = 0; point < count; ++point)
    for (const int axis : axes)
      indices.push_back(points.indices[point * rank + axis]);
  nb::dict made;
  made["indices"] = ToArray(std::move(indices), { count, axes.size() });
  made["distances"] = ToArray(std::move(points.distances), { count });
  made["weights"] = ToArray(std::move(points.weights), { count });
  return made;
}

/** A voxel's index is made of ints, and a corner's of floats. */
nb::object
MakePlace(const std::vector<double> & index, const CompareOptions & options)
{
  if (index.empty())
    return nb::none();
  nb::list place;
  for (const int axis : options.indexAxes)
    if (options.weighting == Weighting::Area)
      place.append(index[axis]);
    else
      place.append(static_cast<std::int64_t>(index[axis]));
  return nb::tuple(place);
}

nb::dict
MakeSurfaceDices(const std::vector<double> & dices, const std::vector<double> & tolerances)
{
  nb::dict made;
  for (std::size_t k = 0; k < dices.size(); ++k)
    made[nb::cast(tolerances[k])] = dices[k];
  return made;
}

/** `names` comes from the engine, and has the order of the `values`. Values that are `optional` are None if NaN. */
void
AddFigures(DictSeries & series, const NamedFigure * names, std::initializer_list<double> values, bool optional = false)
{
  for (const double value : values)
    series.Add(names++->name.c_str(), value, optional && std::isnan(value));
}

/** Returns a dict from each item of the batch to a dict of its rows by label. Each row ends with the `settings`. */
nb::dict
MakeRows(std::vector<SurfaceMetrics> & metrics, const CompareOptions & options, const nb::dict & settings)
{
  nb::dict items, rows;
  DictSeries row, there, back;
  // Naming the figures would take longer than all the rest of a row, and the names are the same for every row.
  const std::vector<NamedFigure> names = NamedFigures(metrics.empty() ? SurfaceMetrics() : metrics.front());
  const std::vector<NamedFigure> furtherNames = FurtherFigures({}), directedNames = NamedFigures(DirectedDistances());
  const nb::object sides[] = { nb::str("reference"), nb::str("prediction"), nb::none() };
  const auto directed = [&](DictSeries & series, const DirectedDistances & one)
  {
    series.Begin();
    AddFigures(
      series, directedNames.data(), { one.maximum, one.mean, one.median, one.standardDeviation, one.percentile });
    return nb::handle(series.Current());
  };
  for (std::size_t k = 0; k < metrics.size(); ++k)
  {
    SurfaceMetrics & one = metrics[k];
    const nb::object label = one.region.empty() ? nb::cast(one.labels.reference) : nb::cast(one.region);
    row.Begin();
    row.AddObject("label", label);
    row.AddObject("prediction_label",
                  one.labels.prediction == one.labels.reference ? label : nb::cast(one.labels.prediction));
    AddFigures(row, names.data(), { one.dice, one.hausdorff, one.hausdorffPercentile, one.assd, one.surfaceDice });
    AddFigures(row, furtherNames.data(), { one.iou, one.precision, one.recall });
    AddFigures(row, &furtherNames[3], { one.referenceMillilitres, one.predictionMillilitres }, true);
    if (options.weighting == Weighting::Area)
      AddFigures(row, &furtherNames[5], { one.referenceArea, one.predictionArea });
    row.Add("reference_voxels", one.referenceVoxels);
    row.Add("prediction_voxels", one.predictionVoxels);
    row.AddObject("hausdorff_index", MakePlace(one.hausdorffIndex, options));
    row.AddObject("hausdorff_on", sides[one.hausdorffIndex.empty() ? 2 : int{ one.hausdorffIsOnPrediction }]);
    row.AddObject("reference_to_prediction", directed(there, one.referenceToPrediction));
    row.AddObject("prediction_to_reference", directed(back, one.predictionToReference));
    if (!options.furtherTolerances.empty())
      row.AddObject("surface_dice_at", MakeSurfaceDices(one.furtherSurfaceDices, options.furtherTolerances));
    if (options.listsPoints)
    {
      row.AddObject("reference_points", MakePoints(one.referencePoints, options.indexAxes));
      row.AddObject("prediction_points", MakePoints(one.predictionPoints, options.indexAxes));
    }
    row.Add("tolerance", one.tolerance);
    row.Add("percentile", one.percentile);
    if (k == 0)
      row.Current().update(settings);
    if (k == 0 || one.item != metrics[k - 1].item)
      items[nb::cast(one.item)] = rows = nb::dict();
    rows[label] = row.Current();
    if (k == RowsWorthSharing)
      for (DictSeries * series : { &row, &there, &back })
        series->ShareKeys();
  }
  return items;
}

void
MakeOptions(CompareOptions * self,
            const std::vector<std::pair<std::int64_t, std::int64_t>> & pairs,
            std::string_view combine,
            std::string_view weighting)
{
  new (self) CompareOptions;
  for (const auto & [reference, prediction] : pairs)
    self->pairs.push_back({ reference, prediction });
  self->combine = combine == "pooled" ? Combine::Pooled : combine == "mean" ? Combine::Mean : Combine::Max;
  self->weighting = weighting == "area" ? Weighting::Area : Weighting::Voxels;
}

void
AddRegion(CompareOptions & self, std::string name, std::vector<std::int64_t> labels, std::optional<double> tolerance)
{
  self.regions.push_back({ std::move(name), std::move(labels), {}, tolerance });
}

/** Appends the result of MakeRows() to `found`. `settingsFor` is called with the spacing that was used, and returns the
 * rows' settings. The images' own spacings are in `grids`, and the spacing in `options` is the caller's sampling. */
Warnings
Compare(const Array & reference,
        CallOptions & options,
        const Array & prediction,
        const std::pair<Grid, Grid> & grids,
        CompareOptions own,
        const nb::callable & settingsFor,
        nb::list & found)
{
  const ConstView fixed = Place(reference, grids.first, own.referencePlacement);
  const ConstView moving = Place(prediction, grids.second, own.predictionPlacement);
  TakeShared(options, fixed, own);
  std::vector<SurfaceMetrics> metrics;
  Warnings warnings = Run(options, [&] { return SurfaceDistances(fixed, moving, metrics, own, options); });
  found.append(MakeRows(metrics, own, nb::cast<nb::dict>(settingsFor(ComparedSpacing(fixed, moving, own)))));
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
    nb::class_<CompareOptions>(module, "SurfaceOptions")
      .def("__init__", MakeOptions)
      .def("add_region", AddRegion, nb::arg(), nb::arg(), nb::arg().none())
      .def_rw("index_axes", &CompareOptions::indexAxes)
      .def_rw("ignored_label", &SurfaceOptions::ignoredLabel)
      .def_rw("further_tolerances", &SurfaceOptions::furtherTolerances)
      .def_rw("ranks_in_float32", &SurfaceOptions::ranksInFloat32)
      .def_rw("lists_points", &SurfaceOptions::listsPoints)
      .def_rw("tolerance", &SurfaceOptions::tolerance)
      .def_rw("label_tolerances", &SurfaceOptions::labelTolerances)
      .def_rw("uses_default_tolerance", &SurfaceOptions::usesDefaultTolerance)
      .def_rw("millimetres_per_unit", &SurfaceOptions::millimetresPerUnit)
      .def_rw("percentile", &SurfaceOptions::percentile)
      .def_rw("ignore_geometry", &SurfaceOptions::ignoreGeometry)
      .def_rw("ignores_shear", &SurfaceOptions::ignoresShear)
      .def_rw("all_axes_are_spatial", &SurfaceOptions::allAxesAreSpatial);
    module.def("compare", Compare);
    module.def("rate_grids", RateGrids);
  });
} // namespace
} // namespace gpudistance::python
