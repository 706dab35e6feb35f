// The clearance between structures, with each row as a dict.
#include "Grids.h"
#include "gpudistance/Clearance.h"

#include <cmath>

namespace gpudistance::python
{
namespace
{
struct OwnOptions : ClearanceOptions
{
  /** The engine's axes that a place has an index for, in the order in which it lists them. */
  std::vector<int> indexAxes;
  bool hasOther = false;
};

nb::dict
MakeRow(const ClearanceRow & row, const OwnOptions & options)
{
  const auto place = [&](const std::vector<double> & index) -> nb::object
  {
    if (index.empty())
      return nb::none();
    nb::list numbers;
    for (const int axis : options.indexAxes)
      numbers.append(index[axis]);
    return nb::tuple(numbers);
  };
  nb::dict made;
  made["label"] = row.label;
  for (const auto & [name, value] : NamedFigures(row))
    made[name.c_str()] = value;
  if (std::isnan(row.overlapMillilitres))
    made["overlap_ml"] = nb::none();
  if (!options.margin)
    made["share_under_margin"] = nb::none();
  made["overlap_voxels"] = row.overlapVoxels;
  made["index"] = place(row.index);
  made["other_index"] = place(row.otherIndex);
  made["signed_minimum_index"] = place(row.signedMinimumIndex);
  return made;
}

/** Appends to `found` a dict from each item of the batch to a dict of its rows by label. */
Warnings
Measure(const Array & image,
        CallOptions & options,
        const Array & other,
        const std::pair<Grid, Grid> & grids,
        OwnOptions own,
        nb::list & found)
{
  const ConstView first = Place(image, grids.first, own.placement);
  const ConstView second = Place(other, grids.second, own.otherPlacement);
  TakeShared(options, first, own);
  std::vector<ClearanceRow> rows;
  Warnings warnings = Run(
    options,
    [&] { return own.hasOther ? Clearance(first, second, rows, own, options) : Clearance(first, rows, own, options); });
  nb::dict items, byLabel;
  for (std::size_t k = 0; k < rows.size(); ++k)
  {
    if (k == 0 || rows[k].item != rows[k - 1].item)
      items[nb::cast(rows[k].item)] = byLabel = nb::dict();
    byLabel[nb::cast(rows[k].label)] = MakeRow(rows[k], own);
  }
  found.append(items);
  return warnings;
}

const Registration registration(
  [](nb::module_ & module)
  {
    nb::class_<OwnOptions>(module, "ClearanceOptions")
      .def(nb::init<>())
      .def_rw("index_axes", &OwnOptions::indexAxes)
      .def_rw("has_other", &OwnOptions::hasOther)
      .def_rw("label", &ClearanceOptions::label)
      .def_rw("labels", &ClearanceOptions::labels)
      .def_rw("inside", &ClearanceOptions::inside)
      .def_rw("margin", &ClearanceOptions::margin)
      .def_rw("quantiles", &ClearanceOptions::quantiles)
      .def_rw("millimetres_per_unit", &ClearanceOptions::millimetresPerUnit)
      .def_rw("ignore_geometry", &ClearanceOptions::ignoreGeometry)
      .def_rw("ignores_shear", &ClearanceOptions::ignoresShear);
    module.def("clearance", Measure);
  });
} // namespace
} // namespace gpudistance::python
