// The entry points: each turns its arguments into a job.
#include "core/Axes.h"
#include "core/BackendChoice.h"
#include "core/Labels.h"
#include "core/Message.h"
#include "core/Plan.h"
#include "core/Scratch.h"
#include "core/Transform.h"
#include "core/Validation.h"
#include "gpudistance/Passes.h"

namespace gpudistance
{
namespace
{
Job
WholeImageJob(const ConstView & input, const MapOptions & options, Target target)
{
  Job job;
  job.geometry = CheckGeometry(input.size, input.spacing, options);
  job.input = CheckView(input, input.size, "input");
  CheckReal(job.input, "a distance map");
  job.endAxis = job.input.rank;
  job.options = options;
  job.selection = Select(target, options, job.input);
  return job;
}

Report
WithWarnings(Report report, const ConstView & input, const MapOptions & options)
{
  WarnIfSheared(input.directions, input.size, options.batchAxes, report);
  return report;
}

void
AddDistanceOutput(Job & job, const View & output)
{
  job.distance = CheckView(output, job.geometry.size, "distance output");
  CheckReal(*job.distance, "a distance map");
  job.distanceType = output.type;
}

Job
StageJob(const Stage & stage, const MapOptions & options)
{
  Job job;
  job.geometry = CheckGeometry(stage.wholeSize, stage.spacing, options);
  const auto rank = static_cast<int>(stage.wholeSize.size());
  if (stage.firstAxis < 0 || stage.endAxis <= stage.firstAxis || stage.endAxis > rank)
    throw InvalidArgument(
      Message("a stage from axis ", stage.firstAxis, " up to ", stage.endAxis, " does not fit ", rank, " axes"));
  if (stage.resultType != PixelType::Float32 && stage.resultType != PixelType::Float64)
    throw InvalidArgument(
      Message("a staged result is ", PixelTypeName(stage.resultType), "; it must be float32 or float64"));
  job.firstAxis = stage.firstAxis;
  job.endAxis = stage.endAxis;
  job.staged = true;
  job.options = options;
  job.distanceType = stage.resultType;
  return job;
}

void
CheckPiece(const Extents & size, const Job & job)
{
  const Extents & whole = job.geometry.size;
  if (size.size() != whole.size())
    throw InvalidArgument(Message("the piece has ", size.size(), " axes, and the whole image ", whole.size()));
  for (int axis = 0; axis < static_cast<int>(size.size()); ++axis)
  {
    const bool measuredNow = job.geometry.measured[axis] && axis >= job.firstAxis && axis < job.endAxis;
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

std::ostream &
operator<<(std::ostream & stream, Target target)
{
  return stream << (target == Target::Foreground ? "foreground" : "background");
}

std::ostream &
operator<<(std::ostream & stream, Boundary boundary)
{
  return stream << (boundary == Boundary::Contour ? "contour" : "between");
}

Report
Distance(const ConstView & input, const View & output, const DistanceOptions & options, const Context & context)
{
  Job job = WholeImageJob(input, options, options.to);
  AddDistanceOutput(job, output);
  return WithWarnings(RunTransform(job, context), input, options);
}

Report
SignedDistance(const ConstView & input,
               const View & output,
               const SignedDistanceOptions & options,
               const Context & context)
{
  Job job = WholeImageJob(input, options, Target::Foreground);
  AddDistanceOutput(job, output);
  if (!IsSigned(output.type))
    throw InvalidArgument(Message("a ", PixelTypeName(output.type), " output cannot hold a signed distance"));
  job.rule = options.boundary == Boundary::Contour ? SiteRule::Contour : SiteRule::OtherKind;
  job.insideIsPositive = options.insideIsPositive;
  return WithWarnings(RunTransform(job, context), input, options);
}

Report
LabelDistance(const ConstView & input,
              const View & output,
              const LabelDistanceOptions & options,
              const Context & context)
{
  Job job = WholeImageJob(input, WithRoundedLabels(options), Target::Foreground);
  AddDistanceOutput(job, output);
  job.rule = SiteRule::OtherKind;
  job.perLabel = job.clearsBackground = true;
  job.blackBorder = options.blackBorder;
  if (options.blackBorder && LongestColumn(job, true) > 1) // Then no image is without a site.
    job.options.emptyValue.reset();

  const auto steps = [&](Executor & executor, Progress & progress)
  {
    if (job.input.count == 0)
      return;
    Workspace workspace(executor);
    Job opened = job;
    opened.input = OpenLabels(executor, workspace, job.input).pixels;
    Transform(opened, executor, progress).Run();
  };
  return WithWarnings(Run(job.Views(), context, steps, { job.input.count, LongestColumn(job) }), input, options);
}

Report
FeatureTransform(const ConstView & input,
                 const Features & outputs,
                 const DistanceOptions & options,
                 const Context & context)
{
  Job job = WholeImageJob(input, options, options.to);
  if (!outputs.startIndex.empty() && outputs.startIndex.size() != input.size.size())
    throw InvalidArgument(
      Message("the start index has ", outputs.startIndex.size(), " numbers for ", input.size.size(), " axes"));
  job.startIndex = outputs.startIndex;
  if (outputs.distance)
    AddDistanceOutput(job, *outputs.distance);
  if (outputs.label)
  {
    CheckType(*outputs.label, input.type, "label output");
    job.label = CheckView(*outputs.label, input.size, "label output");
    job.backgroundBits = PixelBits(options.background, input.type, "background value");
  }
  if (outputs.index)
    job.index = CheckComponents(*outputs.index, job.geometry, job.startIndex, "index output");
  if (outputs.offset)
    job.offset = CheckComponents(*outputs.offset, job.geometry, {}, "offset output");
  if (job.Views().size() == 1)
    throw InvalidArgument("the feature transform has no output; set a distance, label, index or offset view");
  return WithWarnings(RunTransform(job, context), input, options);
}

std::size_t
detail::ScratchForMap(const ConstView & input, std::optional<PixelType> distanceType, bool findsNearest)
{
  Job job;
  job.geometry = CheckGeometry(input.size, input.spacing, job.options);
  job.input = MakeLayout(input);
  job.endAxis = job.input.rank;
  job.distanceType = distanceType.value_or(job.distanceType);
  job.tracksNearest = findsNearest;
  return job.input.count > 0 ? Transform::ScratchBytes(job, distanceType.has_value()) : 0;
}

PixelType
IntermediateType(const Stage & stage, const DistanceOptions & options)
{
  return ChooseNumberTypes(StageJob(stage, options)).cell;
}

Report
RunStage(const ConstView & input,
         const View & output,
         const Stage & stage,
         const DistanceOptions & options,
         const Context & context)
{
  Job job = StageJob(stage, options);
  CheckPiece(input.size, job);
  job.input = CheckView(input, input.size, "input");
  CheckReal(job.input, "a distance map");
  job.distance = CheckView(output, input.size, "output");
  const PixelType intermediate = ChooseNumberTypes(job).cell;
  if (stage.firstAxis == 0)
    job.selection = Select(options.to, options, job.input);
  else
    CheckType(input, intermediate, "input");
  CheckType(output, stage.endAxis == job.input.rank ? stage.resultType : intermediate, "output");
  return RunTransform(job, context);
}
} // namespace gpudistance
