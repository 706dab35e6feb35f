// The feature transform: each voxel's nearest site, as that site's label, index or offset.
#include "base/AxisOrder.h"
#include "base/Message.h"
#include "jobs/distance/Maps.h"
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

/** The order of the measured axes decides ties, so it stays. Batch axes go last, where they slow no kernel. */
AxisOrder
BatchAxesLast(const std::vector<bool> & measured)
{
  Layout withoutStrides{};
  withoutStrides.rank = static_cast<int>(measured.size());
  return { withoutStrides, measured };
}

/** Returns whether the image's pixels are closest along another axis than the first that is longer than 1. The axes
 * before `first` do not count. */
bool
IsTransposed(const Layout & image, int first = 0)
{
  while (first + 1 < image.rank && image.size[first] == 1)
    ++first;
  for (int axis = first + 1; axis < image.rank; ++axis)
    if (image.size[axis] > 1 && std::abs(image.stride[axis]) < std::abs(image.stride[first]))
      return true;
  return false;
}

/** Returns the labels in the back end's memory, and in the order of the rows, since neighbouring voxels look up
 * neighbouring sites. They reach the back end in the order of their memory, which is faster. */
Layout
ReadableLabels(Workspace & workspace, const Layout & labels)
{
  if (!IsTransposed(labels))
    return workspace.Input(labels, false);
  const AxisOrder order(labels);
  const Layout stored = workspace.Input(order.Apply(labels), false);
  return workspace.Input(order.Inverse().Apply(stored), true);
}

/** Returns a view of the same pixels, in which the first `places` axes have moved to the end. */
Layout
RotateAxes(Layout vectors, int places)
{
  std::rotate(vectors.size, vectors.size + places, vectors.size + vectors.rank);
  std::rotate(vectors.stride, vectors.stride + places, vectors.stride + vectors.rank);
  vectors.dense = false;
  return vectors;
}

/** Writes the task's feature. It goes through a temporary image if the back end cannot reach `output`, or would write
 * it across the order of its memory. */
void
WriteFeature(const Call & call, NearestTask task, const Layout & output)
{
  Workspace workspace(call.executor);
  const bool isLabel = task.feature == Feature::Label;
  const bool isTransposed = IsTransposed(output, isLabel ? 0 : 1);
  const bool needsCopy = isTransposed || !workspace.Reaches(output, false);
  // The temporary image has each component in one piece, unless the output stores its vectors row after row.
  const bool isPlanar = needsCopy && !isLabel && (isTransposed || std::abs(output.stride[0]) != 1);
  const Layout target = isPlanar ? RotateAxes(output, 1) : output;

  call.progress.Start(needsCopy ? 2 : 1);
  if (isLabel)
    task.input = ReadableLabels(workspace, task.input);
  const Layout written = workspace.Output(target, needsCopy);
  task.output = isPlanar ? RotateAxes(written, written.rank - 1) : written;
  call.progress.BeginStep(1);
  call.executor.WriteFeature(task);
  if (needsCopy)
    call.progress.BeginStep(1);
  workspace.Deliver(written, target);
}
} // namespace

Report
FeatureTransform(const ConstView & input,
                 const Features & outputs,
                 const DistanceOptions & options,
                 const Context & context)
{
  const Extents & startIndex = outputs.startIndex;
  if (!startIndex.empty() && startIndex.size() != input.size.size())
    throw InvalidArgument(
      Message("the start index has ", startIndex.size(), " numbers for ", input.size.size(), " axes"));
  // Distances alone have no ties to break, so they may be computed in any order of the axes.
  if (outputs.distance && !outputs.label && !outputs.index && !outputs.offset)
    return Distance(input, *outputs.distance, options, context);

  TransformSpec spec = CheckMapInput(input, options);
  const Selection sites = Select(options.to, options, spec.image);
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
  if (spec.domain.IsSheared())
  {
    NearestTask feature{};
    std::copy(startIndex.begin(), startIndex.end(), feature.startIndex);
    feature.backgroundBits = backgroundBits;
    return RunShearedFeatures(spec, sites, wanted.distance, features, feature, views, context);
  }
  wanted.tracksNearest = true;

  const AxisOrder order = BatchAxesLast(spec.domain.measured);
  std::vector<bool> withComponents = spec.domain.measured;
  withComponents.insert(withComponents.begin(), true);
  for (auto & [feature, output] : features)
    output = (feature == Feature::Label ? order : BatchAxesLast(withComponents)).Apply(output);
  if (wanted.distance)
    *wanted.distance = order.Apply(*wanted.distance);
  spec.Reorder(order);
  const Extents start = startIndex.empty() ? startIndex : order.Apply(startIndex);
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
    std::copy(start.begin(), start.end(), task.startIndex);
    task.input = pixels;
    task.backgroundBits = backgroundBits;
    for (const auto & [feature, output] : features)
    {
      parts.NextUpTo(++done / total);
      task.feature = feature;
      WriteFeature(call, task, output);
    }
  };
  return Run(views, context, steps, { spec.image.count, LongestColumn(spec) });
}
} // namespace gpudistance
