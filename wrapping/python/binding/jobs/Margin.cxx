// Margins, and the engine's rules for anatomical sides.
#include "gpudistance/Margin.h"
#include "Job.h"

namespace gpudistance::python
{
namespace
{
/** Each entry of `margins` is for one label or, if it has none, for all the chosen labels. */
Report
ApplyMargins(const ConstView & input,
             const CallOptions & options,
             const std::vector<std::pair<std::optional<Value>, Margins>> & margins,
             std::string_view boundary,
             bool overwrite,
             bool shell,
             bool axesAreNamed,
             const std::vector<std::string> & axisNames,
             const Array & output)
{
  MarginOptions own{ {}, options.background, options.labels, options.batchAxes, overwrite, shell };
  own.allAxesAreSpatial = axesAreNamed;
  own.axisNames = axisNames;
  own.boundary = ToBoundary(boundary);
  for (const auto & [label, itsMargins] : margins)
    if (label)
      own.labelMargins.push_back({ *label, itsMargins });
    else
      own.margins = itsMargins;
  return Margin(input, output.GetView(), own, options);
}

const Registration registration(
  [](nb::module_ & module)
  {
    nb::class_<Margins>(module, "Margins")
      .def(nb::init<std::vector<double>, std::vector<double>, std::string>())
      .def_ro("low", &Margins::low)
      .def_ro("high", &Margins::high)
      .def_ro("warning", &Margins::warning);
    module.def("resolve_margins", ResolveMargins);
    module.def("resolve_named_margins", ResolveNamedMargins);
    module.def("is_side_name", IsSideName);
    module.def("agree_on_sides", AgreeOnSides);
    module.def("margin", AsJob(ApplyMargins));
  });
} // namespace
} // namespace gpudistance::python
