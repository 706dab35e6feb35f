// A margin is a distance map in units of the margin, cut off at 1. To grow labels, the map measures to their voxels. To
// shrink labels, it measures from each voxel to the nearest voxel of another value.
#include "jobs/margin/Asymmetric.h"
#include "jobs/margin/Tasks.h"
#include "labels/Rounding.h"
#include "labels/PerLabel.h"

namespace gpudistance
{
namespace
{
/** The share of a group's time that passes before its labels are written. */
constexpr double MeasuringShare = 0.8;

/** Raises `padding` to what the group needs in order to grow. `selected` has the group's voxels. Waits for the GPU. */
void
RaisePadding(Executor & executor, const MarginGroup & group, const std::uint32_t * selected, Padding & padding)
{
  Workspace workspace(executor);
  const Domain & domain = group.spec.domain;
  const std::size_t rank = domain.size.size();
  const FindBoxTask task{ MakeRows(group.spec), selected, workspace.Upload(std::vector<Counter>(2 * rank)) };
  executor.ForEach(task, task.rows.count, task.rows.words);
  const std::vector<Counter> box = workspace.Download(task.box, 2 * rank);
  for (std::size_t axis = 0; axis < rank && box.front() > 0; ++axis)
  {
    const auto beyond = [&](double step, Counter toOtherEnd)
    {
      const auto reach = static_cast<std::int64_t>(Min<double>(MarginSlack / step, 2 * MaximumSide));
      return domain.measured[axis] ? reach - (domain.size[axis] - static_cast<std::int64_t>(toOtherEnd)) : 0;
    };
    padding.low[axis] = Max(padding.low[axis], beyond(group.stepAfter[axis], box[2 * axis]));
    padding.high[axis] = Max(padding.high[axis], beyond(group.stepBefore[axis], box[2 * axis + 1]));
  }
}

/** Measures with the ordinary transform. The result's memory belongs to `workspace` and to `transform`. */
MarginCosts
MeasureSymmetric(const MarginGroup & group,
                 const LabelImage & labels,
                 const Call & call,
                 Workspace & workspace,
                 std::optional<Transform> & transform)
{
  const Layout costs = workspace.KeepImage(labels.pixels, group.spec.distanceType);
  transform.emplace(group.spec, TransformOutputs{ costs, group.TracksNearest() }, call);
  if (!group.grows)
    RunPassesPerLabel(*transform, call.executor, labels);
  transform->Select(labels.pixels, group.selection);
  if (group.grows)
    transform->RunPasses();
  transform->DeliverDistances();
  return { costs.data, transform->Nearest() };
}

/** Measures one group and writes its labels. `task` has what all the groups share. If `padding` is not null, it is
 * raised to what the group needs. */
void
ApplyGroup(const MarginGroup & group,
           const LabelImage & labels,
           const Layout & output,
           ApplyMarginTask task,
           const Call & call,
           Padding * padding)
{
  Progress::Parts parts(call.progress);
  parts.NextUpTo(MeasuringShare);
  Workspace workspace(call.executor);
  std::optional<Transform> transform;
  const MarginCosts measured = group.isAsymmetric ? MeasureAsymmetric(group, labels, call, workspace)
                                                  : MeasureSymmetric(group, labels, call, workspace, transform);

  const PixelType type = labels.pixels.type;
  task.nearest = measured.nearest;
  task.nearest.input = labels.pixels;
  task.nearest.output = output;
  task.nearest.backgroundBits = PixelBits(group.values.background, type, "background value");
  task.minusZero = labels.minusZero;
  task.costs = measured.costs;
  task.costType = group.spec.distanceType;
  task.grows = group.grows;
  task.hasOneLabel = group.values.labels.size() == 1;
  task.label = task.hasOneLabel ? PixelBits(group.values.labels.front(), type, "label") : 0;
  const SiteBits & bits = task.nearest.bits;
  parts.NextUpTo(1);
  call.progress.Start(2);
  call.progress.BeginStep(1);
  call.executor.ForEach(task, bits.rows.count * bits.rows.words);
  call.progress.BeginStep(1);
  if (padding != nullptr)
    RaisePadding(call.executor, group, bits.selected, *padding);
}
} // namespace

Report
Margin(const ConstView & input, const View & output, const MarginOptions & options, const Context & context)
{
  const std::vector<MarginGroup> groups = PlanGroups(input, options, context.names);
  const Layout & image = groups.front().spec.image;
  CheckType(output, input.type, "output");
  const Layout result = CheckView(output, input.size, "output");
  bool isAsymmetric = false;
  std::int64_t longest = 0;
  for (const MarginGroup & group : groups)
  {
    isAsymmetric = isAsymmetric || group.isAsymmetric;
    longest = Max(longest, LongestColumn(group.spec, group.stepBefore != group.stepAfter));
  }

  Padding needed{ Extents(image.rank), Extents(image.rank) };
  // Finding the padding waits for the GPU, which a call on device images must not do.
  Padding * const padding = groups.front().grows && image.memory == Memory::Host ? &needed : nullptr;
  const auto steps = [&](const Call & call)
  {
    if (image.count == 0)
      return;
    Workspace workspace(call.executor);
    const LabelImage labels = ReadLabels(call.executor, workspace, image, isAsymmetric);
    const Layout written = workspace.Output(result, false);
    const auto count = static_cast<std::int64_t>(groups.size());
    ApplyMarginTask task{};
    task.overwrite = options.overwrite;
    task.shell = options.shell;
    task.costsToBeat = count > 1 ? workspace.Keep<float>(image.count) : nullptr;
    Progress::Parts parts(call.progress);
    for (std::int64_t number = 0; number < count; ++number)
    {
      parts.Next(number, count);
      task.isFirstGroup = number == 0;
      ApplyGroup(groups[number], labels, written, task, call, padding);
    }
    workspace.Deliver(written, result);
  };
  Report report = Run({ &image, &result }, context, steps, { image.count, longest });
  WarnOfMargins(groups, input, options, report);
  WarnIfCutOff(needed, options, context.names, report);
  return report;
}

Padding
PaddingForMargin(const ConstView & input, const MarginOptions & options, const Context & context)
{
  const std::vector<MarginGroup> groups = PlanGroups(input, options, context.names);
  const Layout & image = groups.front().spec.image;
  Padding needed{ Extents(image.rank), Extents(image.rank) };
  const auto steps = [&](const Call & call)
  {
    if (image.count == 0 || !groups.front().grows)
      return;
    Workspace workspace(call.executor);
    const LabelImage labels = ReadLabels(call.executor, workspace, image);
    const Rows rows = MakeRows(groups.front().spec);
    auto * const selected = workspace.Keep<std::uint32_t>(rows.count * rows.words);
    for (const MarginGroup & group : groups)
    {
      call.executor.PackBits(labels.pixels, group.selection, rows, selected);
      RaisePadding(call.executor, group, selected, needed);
    }
  };
  Run({ &image }, context, steps);
  return needed;
}
} // namespace gpudistance
