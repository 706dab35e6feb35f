// Local thickness.
#include "gpudistance/Thickness.h"
#include "Job.h"

namespace gpudistance::python
{
namespace
{
Report
MeasureThickness(const ConstView & input,
                 const CallOptions & options,
                 bool ofBackground,
                 bool perLabel,
                 const Array & map)
{
  ThicknessOptions own;
  own.background = options.background;
  own.labels = options.labels;
  own.batchAxes = options.batchAxes;
  own.to = ofBackground ? Target::Background : Target::Foreground;
  own.perLabel = perLabel;
  return LocalThickness(input, map.GetView(), own, options);
}

const Registration registration([](nb::module_ & module) { module.def("local_thickness", AsJob(MeasureThickness)); });
} // namespace
} // namespace gpudistance::python
