// Opening and closing.
#include "gpudistance/Morphology.h"
#include "Job.h"

namespace gpudistance::python
{
namespace
{
template <auto VJob>
Report
Smooth(const ConstView & input,
       const CallOptions & options,
       const std::vector<double> & radii,
       bool allowsAbsentLabels,
       const std::vector<std::string> & axisNames,
       const Array & output)
{
  MorphologyOptions own;
  own.radii = radii;
  own.background = options.background;
  own.labels = options.labels;
  own.allowsAbsentLabels = allowsAbsentLabels;
  own.batchAxes = options.batchAxes;
  own.axisNames = axisNames;
  return VJob(input, output.GetView(), own, options);
}

const Registration registration(
  [](nb::module_ & module)
  {
    module.def("opening", AsJob(Smooth<Opening>));
    module.def("closing", AsJob(Smooth<Closing>));
  });
} // namespace
} // namespace gpudistance::python
