// The distance maps and the feature transform.
#include "Job.h"

namespace gpudistance::python
{
namespace
{
using Output = const std::optional<Array> &;

Report
FindNearest(const ConstView & input,
            const CallOptions & options,
            bool toBackground,
            Output distance,
            Output label,
            Output index,
            Output offset)
{
  Features outputs;
  if (distance)
    outputs.distance = distance->GetView();
  if (label)
    outputs.label = label->GetView();
  if (index)
    outputs.index = index->GetComponents();
  if (offset)
    outputs.offset = offset->GetComponents();
  const Target to = toBackground ? Target::Background : Target::Foreground;
  return FeatureTransform(input, outputs, { options, to }, options);
}

Report
MeasureSigned(const ConstView & input,
              const CallOptions & options,
              std::string_view boundary,
              bool insidePositive,
              std::optional<double> level,
              const Array & map)
{
  return SignedDistance(input, map.GetView(), { options, ToBoundary(boundary), insidePositive, level }, options);
}

Report
MeasureLabels(const ConstView & input, const CallOptions & options, bool blackBorder, const Array & map)
{
  return LabelDistance(input, map.GetView(), { options, blackBorder }, options);
}

const Registration registration(
  [](nb::module_ & module)
  {
    module.def("nearest", AsJob(FindNearest));
    module.def("signed_distance", AsJob(MeasureSigned));
    module.def("label_distance", AsJob(MeasureLabels));
  });
} // namespace
} // namespace gpudistance::python
