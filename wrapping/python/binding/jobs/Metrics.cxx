// Dice and the surface metrics, with each row as a dict.
#include "Job.h"
#include "gpudistance/Surface.h"

#include <cstring>

namespace gpudistance::python
{
namespace
{
/** An image's spacing, which may be empty; and its origin and directions, if it has a place in space. */
using Grid = std::pair<std::vector<double>, std::optional<std::pair<std::vector<double>, Directions>>>;

/** Makes dicts that all have the same keys. Each is a copy of the previous one with the changed values replaced, which
 * is much faster than inserting every key, and lets the rows of many small labels share their equal numbers. */
class DictSeries
{
public:
  /** Starts the next dict. Each must be given the same names in the same order. */
  void
  Begin()
  {
    m_Dict = nb::steal<nb::dict>(Checked(PyDict_Copy(m_Dict.ptr())));
    m_Next = 0;
  }

  template <typename TNumber>
  void
  Add(const char * name, TNumber number)
  {
    std::uint64_t bits = 0;
    static_assert(sizeof(number) == sizeof(bits));
    std::memcpy(&bits, &number, sizeof(bits));
    const bool isNew = m_Next == m_Entries.size();
    if (Entry & entry = NextEntry(name); std::exchange(entry.bits, bits) != bits || isNew)
      Set(entry, nb::cast(number));
  }

  void
  AddObject(const char * name, nb::handle object)
  {
    Set(NextEntry(name), object);
  }

  /** `names` comes from NamedFigures(), and has the order of the `values`. */
  void
  Add(const std::vector<NamedFigure> & names, std::initializer_list<double> values)
  {
    auto figure = names.begin();
    for (const double value : values)
      Add(figure++->name.c_str(), value);
  }

  /** Lets the next dicts share one table of keys, which halves their size. Python does that for the attributes of a
   * class's instances, and for copies of those dicts. It trims the table's spare room as more instances are made. */
  void
  ShareKeys()
  {
    constexpr int instancesToTrim = 32;
    const nb::object type = nb::builtins()["type"]("Row", nb::tuple(), nb::dict());
    const nb::object instance = type();
    for (const auto [key, value] : m_Dict)
      nb::setattr(instance, key, value);
    for (int k = 0; k < instancesToTrim; ++k)
      type();
    m_Dict = nb::cast<nb::dict>(instance.attr("__dict__"));
  }

  [[nodiscard]] nb::dict &
  Current()
  {
    return m_Dict;
  }

private:
  struct Entry
  {
    nb::object key;
    /** The number in the latest dict. */
    std::uint64_t bits;
  };

  static PyObject *
  Checked(PyObject * made)
  {
    if (made == nullptr)
      throw nb::python_error();
    return made;
  }

  Entry &
  NextEntry(const char * name)
  {
    if (m_Next == m_Entries.size())
      m_Entries.push_back({ nb::steal(Checked(PyUnicode_InternFromString(name))), 0 });
    return m_Entries[m_Next++];
  }

  void
  Set(const Entry & entry, nb::handle value)
  {
    if (PyDict_SetItem(m_Dict.ptr(), entry.key.ptr(), value.ptr()) != 0)
      throw nb::python_error();
  }

  nb::dict m_Dict;
  std::vector<Entry> m_Entries;
  std::size_t m_Next = 0;
};

/** Sharing the keys takes about as long as making this many rows. */
constexpr std::size_t RowsWorthSharing = 64;

/** Returns a dict from each item of the batch to a dict of its rows by label. Each row ends with the `settings`. */
nb::dict
MakeRows(const std::vector<SurfaceMetrics> & metrics, const nb::dict & settings)
{
  nb::dict items, rows;
  DictSeries row, there, back;
  // NamedFigures() would take longer than all the rest of a row, and its names are the same for every row of a call.
  const std::vector<NamedFigure> names = NamedFigures(metrics.empty() ? SurfaceMetrics() : metrics.front());
  const std::vector<NamedFigure> directedNames = NamedFigures(DirectedDistances());
  const auto directed = [&](DictSeries & series, const DirectedDistances & one)
  {
    series.Begin();
    series.Add(directedNames, { one.maximum, one.mean, one.median, one.standardDeviation, one.percentile });
    return nb::handle(series.Current());
  };
  for (std::size_t k = 0; k < metrics.size(); ++k)
  {
    const SurfaceMetrics & one = metrics[k];
    const nb::object label = nb::cast(one.labels.reference);
    row.Begin();
    row.AddObject("label", label);
    row.AddObject("prediction_label",
                  one.labels.prediction == one.labels.reference ? label : nb::cast(one.labels.prediction));
    row.Add(names, { one.dice, one.hausdorff, one.hausdorffPercentile, one.assd, one.surfaceDice });
    row.Add("reference_voxels", one.referenceVoxels);
    row.Add("prediction_voxels", one.predictionVoxels);
    row.AddObject("reference_to_prediction", directed(there, one.referenceToPrediction));
    row.AddObject("prediction_to_reference", directed(back, one.predictionToReference));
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

/** Appends the result of MakeRows() to `found`. `settingsFor` is called with the spacing that was used, and returns the
 * rows' settings. The images' own spacings are in `grids`, and the spacing in `options` is the caller's sampling. */
Warnings
Compare(const Array & reference,
        CallOptions & options,
        const Array & prediction,
        const std::pair<Grid, Grid> & grids,
        SurfaceOptions own,
        const nb::callable & settingsFor,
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
  found.append(MakeRows(metrics, nb::cast<nb::dict>(settingsFor(ComparedSpacing(fixed, moving, own)))));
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
      .def_rw("uses_default_tolerance", &SurfaceOptions::usesDefaultTolerance)
      .def_rw("millimetres_per_unit", &SurfaceOptions::millimetresPerUnit)
      .def_rw("percentile", &SurfaceOptions::percentile)
      .def_rw("ignore_geometry", &SurfaceOptions::ignoreGeometry)
      .def_rw("all_axes_are_spatial", &SurfaceOptions::allAxesAreSpatial);
    module.def("compare", Compare);
    module.def("rate_grids", RateGrids);
  });
} // namespace
} // namespace gpudistance::python
