// The feature transform: each voxel's nearest site, as that site's label, index or offset.
#include "base/Axes.h"
#include "base/Message.h"
#include "transform/MapChecks.h"
#include "transform/Transform.h"

namespace gpudistance
{
namespace
{
/** The time of the transform, in units of the time for writing one feature. */
constexpr double TransformWeight = 5;

/** Checks an index or offset output, whose values start from `startIndex`. */
Layout
CheckComponents(const ConstView & view, const Domain & domain, const Extents & startIndex, const char * name)
{
  if (view.type != PixelType::Int32 && view.type != PixelType::Int64)
    throw InvalidArgument(Message("the ", name, " is ", PixelTypeName(view.type), "; it must be int32 or int64"));
  const std::int64_t highest = view.type == PixelType::Int32 ? INT32_MAX : INT64_MAX;
  for (std::size_t axis = 0; axis < startIndex.size(); ++axis)
    if (startIndex[axis] < -highest || startIndex[axis] > highest - domain.size[axis])
      throw InvalidArgument(Message("the start index along ",
                                    AxisName(axis),
                                    " is ",
                                    startIndex[axis],
                                    ", so the ",
                                    name,
                                    " does not fit in ",
                                    PixelTypeName(view.type)));
  Extents size = domain.size;
  size.insert(size.begin(), std::count(domain.measured.begin(), domain.measured.end(), true));
  return CheckView(view, size, name);
}

/** Writes the task's feature. If the back end cannot reach `output`, the feature goes through a temporary image. */
void
WriteFeature(const Call & call, NearestTask task, const Layout & output)
{
  Workspace workspace(call.executor);
  const bool needsCopy = !workspace.Reaches(output, false);
  call.progress.Start(needsCopy ? 2 : 1);
  if (task.feature == Feature::Label)
    task.input = workspace.Input(task.input, false);
  task.output = workspace.Output(output, false);
  call.progress.BeginStep(1);
  call.executor.WriteFeature(task);
  if (needsCopy)
    call.progress.BeginStep(1);
  workspace.Deliver(task.output, output);
}
} // namespace

Report
FeatureTransform(const ConstView & input,
                 const Features & outputs,
                 const DistanceOptions & options,
                 const Context & context)
{
  TransformSpec spec = CheckMapInput(input, options);
  const Selection sites = Select(options.to, options, spec.image);
  const Extents & startIndex = outputs.startIndex;
  if (!startIndex.empty() && startIndex.size() != input.size.size())
    throw InvalidArgument(
      Message("the start index has ", startIndex.size(), " numbers for ", input.size.size(), " axes"));

  std::vector<const Layout *> views{ &spec.image };
  TransformOutputs wanted;
  if (outputs.distance)
    views.push_back(&wanted.distance.emplace(CheckDistanceOutput(*outputs.distance, spec)));
  std::vector<std::pair<Feature, Layout>> features;
  std::uint64_t backgroundBits = 0;
  if (outputs.label)
  {
    CheckType(*outputs.label, input.type, "label output");
    features.emplace_back(Feature::Label, CheckView(*outputs.label, input.size, "label output"));
    backgroundBits = PixelBits(options.background, input.type, "background value");
  }
  if (outputs.index)
    features.emplace_back(Feature::Index, CheckComponents(*outputs.index, spec.domain, startIndex, "index output"));
  if (outputs.offset)
    features.emplace_back(Feature::Offset, CheckComponents(*outputs.offset, spec.domain, {}, "offset output"));
  for (const auto & feature : features)
    views.push_back(&feature.second);
  if (views.size() == 1)
    throw InvalidArgument("the feature transform has no output; set a distance, label, index or offset view");
  wanted.tracksNearest = !features.empty();
  if (outputs.index || outputs.offset)
    wanted.spareVectors = features.back().second;

  const auto steps = [&](const Call & call)
  {
    if (spec.image.count == 0)
      return;
    const double total = TransformWeight + static_cast<double>(features.size());
    double done = TransformWeight;
    Progress::Parts parts(call.progress);
    parts.NextUpTo(done / total);
    Transform transform(spec, wanted, call);
    const Layout pixels = transform.Select(spec.image, sites);
    transform.RunPasses();
    transform.DeliverDistances();

    NearestTask task = transform.Nearest();
    std::copy(startIndex.begin(), startIndex.end(), task.startIndex);
    task.input = pixels;
    task.backgroundBits = backgroundBits;
    for (const auto & [feature, output] : features)
    {
      parts.NextUpTo(++done / total);
      task.feature = feature;
      WriteFeature(call, task, output);
    }
  };
  Report report = Run(views, context, steps, { spec.image.count, LongestColumn(spec) });
  WarnIfSheared(input.directions, input.size, options.batchAxes, report);
  return report;
}
} // namespace gpudistance
