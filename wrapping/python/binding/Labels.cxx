// Per-label distances, margins, and the rounding of float labels.
#include "gpudistance/Labels.h"
#include "Options.h"
#include "Running.h"
#include "gpudistance/Margin.h"
#include "gpudistance/Units.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

namespace gpudistance::python
{
namespace
{
namespace nb = nanobind;
using Numbers = std::vector<double>;

Warnings
PerLabel(const Array & image,
         const Options & options,
         const Running & running,
         bool blackBorder,
         const Array & distance)
{
  const LabelDistanceOptions own{ options.map, blackBorder };
  return Run(running,
             [&](const Context & context)
             { return LabelDistance(options.Input(image), distance.GetView(), own, context); });
}

/** Margins for a label or, without one, for all the chosen labels. */
using MarginsFor = std::pair<std::optional<Value::Number>, Margins>;

Warnings
Move(const Array & image,
     const Options & options,
     const Running & running,
     const std::vector<MarginsFor> & margins,
     bool overwrite,
     bool shell,
     bool axesAreNamed,
     const std::vector<std::string> & axisNames,
     const Array & output)
{
  const MapOptions & map = options.map;
  MarginOptions own{ {}, map.background, map.labels, map.batchAxes, overwrite, shell, {}, axesAreNamed, axisNames };
  for (const auto & [label, itsMargins] : margins)
    if (label)
      own.labelMargins.push_back({ ValueOf(*label), itsMargins });
    else
      own.margins = itsMargins;
  return Run(running,
             [&](const Context & context) { return Margin(options.Input(image), output.GetView(), own, context); });
}

void
Round(const Array & image)
{
  Context context;
  context.backend = Backend::CPU;
  WithoutGil([&] { RoundLabels(image.GetView(), context); });
}
} // namespace

void
DefineLabelJobs(nb::module_ & module)
{
  nb::class_<Margins>(module, "Margins")
    .def(nb::init<Numbers, Numbers, std::string>())
    .def_ro("low", &Margins::low)
    .def_ro("high", &Margins::high)
    .def_ro("warning", &Margins::warning);
  module.def("resolve_margins", ResolveMargins);
  module.def("resolve_named_margins", ResolveNamedMargins);
  module.def("is_side_name", IsSideName);
  module.def("agree_on_sides", AgreeOnSides);
  module.def("millimetres_in", MillimetresIn);
  module.def("round_labels", Round);
  module.def("per_label", PerLabel);
  module.def("margin", Move);
}
} // namespace gpudistance::python
