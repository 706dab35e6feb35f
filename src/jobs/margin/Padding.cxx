#include "jobs/margin/Padding.h"
#include "labels/Rounding.h"
#include "run/Run.h"

namespace gpudistance
{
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
    const auto beyond = [&](bool upwards, Counter toOtherEnd)
    {
      return group.ReachAlong(static_cast<int>(axis), upwards) -
             (domain.size[axis] - static_cast<std::int64_t>(toOtherEnd));
    };
    padding.low[axis] = Max(padding.low[axis], beyond(false, box[2 * axis]));
    padding.high[axis] = Max(padding.high[axis], beyond(true, box[2 * axis + 1]));
  }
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
    auto * const selected = workspace.KeepBits(rows);
    call.progress.Start(static_cast<double>(groups.size()));
    for (const MarginGroup & group : groups)
    {
      call.progress.BeginStep(1);
      call.executor.PackBits(labels.pixels, group.selection, rows, selected);
      RaisePadding(call.executor, group, selected, needed);
    }
  };
  Run({ &image }, context, steps);
  return needed;
}
} // namespace gpudistance
