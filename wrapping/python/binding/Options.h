// What every job is told about its input.
#ifndef gpudistance_python_Options_h
#define gpudistance_python_Options_h

#include "Array.h"
#include "gpudistance/Distance.h"

namespace gpudistance::python
{
struct Options
{
  std::vector<double> spacing;
  MapOptions map;
  Directions directions;

  [[nodiscard]] ConstView
  Input(const Array & image) const
  {
    ConstView input = image.GetView();
    input.spacing = spacing;
    input.directions = directions;
    return input;
  }
};

inline Value
ValueOf(const Value::Number & number)
{
  return std::visit([](auto any) { return Value(any); }, number);
}

/** The calls of Labels.cxx. */
void
DefineLabelJobs(nanobind::module_ & module);

/** The calls of Metrics.cxx. */
void
DefineMetrics(nanobind::module_ & module);

/** The calls of Stages.cxx. */
void
DefineStages(nanobind::module_ & module);
} // namespace gpudistance::python

#endif
