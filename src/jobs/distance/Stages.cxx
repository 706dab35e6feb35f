// An unsigned distance map in stages, each of which runs some of the axes on a piece of the image.
#include "base/Message.h"
#include "gpudistance/Passes.h"
#include "transform/MapChecks.h"
#include "transform/Transform.h"

namespace gpudistance
{
namespace
{
TransformSpec
CheckStage(const Stage & stage, const MapOptions & options)
{
  TransformSpec spec = CheckMapOptions(stage.wholeSize, stage.spacing, options);
  const auto rank = static_cast<int>(stage.wholeSize.size());
  if (stage.firstAxis < 0 || stage.endAxis <= stage.firstAxis || stage.endAxis > rank)
    throw InvalidArgument(
      Message("a stage from axis ", stage.firstAxis, " up to ", stage.endAxis, " does not fit ", rank, " axes"));
  if (stage.resultType != PixelType::Float32 && stage.resultType != PixelType::Float64)
    throw InvalidArgument(
      Message("a staged result is ", PixelTypeName(stage.resultType), "; it must be float32 or float64"));
  spec.stage = { stage.firstAxis, stage.endAxis };
  spec.distanceType = stage.resultType;
  return spec;
}

void
CheckPiece(const Extents & size, const TransformSpec & spec)
{
  const Extents & whole = spec.domain.size;
  if (size.size() != whole.size())
    throw InvalidArgument(Message("the piece has ", size.size(), " axes, and the whole image ", whole.size()));
  for (int axis = 0; axis < static_cast<int>(size.size()); ++axis)
  {
    const bool measuredNow = spec.domain.measured[axis] && axis >= spec.Axes().first && axis < spec.Axes().end;
    if (size[axis] > whole[axis] || size[axis] < (measuredNow ? whole[axis] : 0))
      throw InvalidArgument(Message("the piece's size along ",
                                    AxisName(axis),
                                    " is ",
                                    size[axis],
                                    "; it must be ",
                                    measuredNow ? "the whole " : "at most ",
                                    whole[axis]));
  }
}
} // namespace

PixelType
IntermediateType(const Stage & stage, const DistanceOptions & options)
{
  return ChooseNumberTypes(CheckStage(stage, options)).cell;
}

Report
RunStage(const ConstView & input,
         const View & output,
         const Stage & stage,
         const DistanceOptions & options,
         const Context & context)
{
  TransformSpec spec = CheckStage(stage, options);
  CheckPiece(input.size, spec);
  spec.image = CheckView(input, input.size, "input");
  CheckReal(spec.image, "a distance map");
  const Layout result = CheckView(output, input.size, "output");
  const PixelType intermediate = ChooseNumberTypes(spec).cell;
  Selection sites;
  if (stage.firstAxis == 0)
    sites = Select(options.to, options, spec.image);
  else
    CheckType(input, intermediate, "input");
  CheckType(output, stage.endAxis == spec.image.rank ? stage.resultType : intermediate, "output");

  const auto steps = [&](const Call & call)
  {
    if (spec.image.count == 0)
      return;
    Transform transform(spec, { result }, call);
    if (stage.firstAxis == 0)
      transform.Select(spec.image, sites);
    else
      transform.ContinueFrom(spec.image);
    transform.RunPasses();
    transform.DeliverDistances();
  };
  return Run({ &spec.image, &result }, context, steps, { spec.image.count, LongestColumn(spec) });
}
} // namespace gpudistance
