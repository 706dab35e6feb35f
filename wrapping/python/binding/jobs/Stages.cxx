// The transform in stages, with which Dask measures an array in pieces.
#include "Job.h"
#include "gpudistance/Passes.h"
#include "gpudistance/PixelTypes.h"

namespace gpudistance::python
{
namespace
{
Stage
MakeStage(const CallOptions & options, const Extents & wholeSize, bool inFloat64, std::pair<int, int> axes)
{
  return { wholeSize, options.spacing, inFloat64 ? PixelType::Float64 : PixelType::Float32, axes.first, axes.second };
}

const char *
NameIntermediateType(const CallOptions & options, const Extents & wholeSize, bool inFloat64)
{
  return PixelTypeName(IntermediateType(MakeStage(options, wholeSize, inFloat64, { 0, 1 }), { options }));
}

/** `axes` holds the stage's first axis, and the one after its last. The first stage's sites are its foreground. */
Report
RunOneStage(const ConstView & piece,
            const CallOptions & options,
            const Extents & wholeSize,
            bool inFloat64,
            std::pair<int, int> axes,
            const Array & output)
{
  return RunStage(piece, output.GetView(), MakeStage(options, wholeSize, inFloat64, axes), { options }, options);
}

const Registration registration(
  [](nb::module_ & module)
  {
    module.def("intermediate_type", NameIntermediateType);
    module.def("stage", AsJob(RunOneStage));
  });
} // namespace
} // namespace gpudistance::python
