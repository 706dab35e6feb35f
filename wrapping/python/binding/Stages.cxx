// The transform in stages, for arrays that are measured in pieces.
#include "Options.h"
#include "Running.h"
#include "gpudistance/Passes.h"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace gpudistance::python
{
namespace
{
/** The first axis of a stage, and the one after its last. */
using AxisRange = std::pair<int, int>;

Stage
MakeStage(const Options & options, const Extents & wholeSize, bool inFloat64, const AxisRange & axes)
{
  return { wholeSize, options.spacing, inFloat64 ? PixelType::Float64 : PixelType::Float32, axes.first, axes.second };
}

const char *
NameIntermediateType(const Options & options, const Extents & wholeSize, bool inFloat64)
{
  const Stage stage = MakeStage(options, wholeSize, inFloat64, { 0, 1 });
  const PixelType type = IntermediateType(stage, { options.map });
  if (type == PixelType::UInt32)
    return "uint32";
  return type == PixelType::Float32 ? "float32" : "float64";
}

/** The sites are the first stage's foreground. */
Warnings
RunOneStage(const Array & piece,
            const Options & options,
            const Running & running,
            const Extents & wholeSize,
            bool inFloat64,
            const AxisRange & axes,
            const Array & output)
{
  const Stage stage = MakeStage(options, wholeSize, inFloat64, axes);
  return Run(running,
             [&](const Context & context)
             { return RunStage(piece.GetView(), output.GetView(), stage, { options.map }, context); });
}
} // namespace

void
DefineStages(nanobind::module_ & module)
{
  module.def("intermediate_type", NameIntermediateType);
  module.def("stage", RunOneStage);
}
} // namespace gpudistance::python
