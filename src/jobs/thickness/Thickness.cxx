// Local thickness: a distance map gives each voxel's ball, and the tasks of Tasks.h write the balls' diameters.
#include "gpudistance/Thickness.h"
#include "base/Axes.h"
#include "jobs/thickness/Tasks.h"
#include "labels/LabelBoxes.h"
#include "labels/PerLabel.h"
#include "labels/Rounding.h"
#include "steps/TableTasks.h"
#include "transform/MapChecks.h"

namespace gpudistance
{
namespace
{
/** The shares of the time that have passed when the radii are known, and when the small balls have been painted. */
constexpr double AfterRadii = 0.3;
constexpr double AfterSmallBalls = 0.95;

/** A thickness map takes about this many times as long as a distance map. */
constexpr int ThicknessEffort = 8;

template <typename T>
void
PaintBalls(const Domain & domain,
           const std::uint32_t * object,
           const Layout & squares,
           T * diameters,
           const Call & call)
{
  // Painting from one word of centres takes about as long as a pass takes for this many voxels.
  constexpr int wordEffort = 1024;
  Workspace workspace(call.executor);
  BallPainter<T> painter{ Space(domain),
                          { 1, 1, 1 },
                          { 1, 1, 1 },
                          object,
                          static_cast<const double *>(squares.data),
                          diameters,
                          workspace.Keep<LargeBalls>(1) };
  for (const int axis : domain.ActiveAxes())
  {
    painter.weight[axis] = domain.spacing[axis] * domain.spacing[axis];
    painter.inverse[axis] = 1 / painter.weight[axis];
  }
  const Rows & rows = painter.space.rows;
  FillScratch(call.executor, diameters, squares.count);
  FillScratch(call.executor, &painter.large->count, 1);
  call.progress.Start(1);
  call.progress.BeginStep(AfterSmallBalls);
  call.executor.ForEach(PaintBallsTask<T>{ painter }, rows.TotalWords(), wordEffort);
  call.progress.BeginStep(1 - AfterSmallBalls);
  call.executor.ForEach(PaintLargeBallsTask<T>{ painter },
                        std::int64_t{ LargeBalls::Capacity } * LargeBalls::Parts,
                        CeilDivide(squares.count, LargeBalls::Capacity * LargeBalls::Parts));
}
} // namespace

Report
LocalThickness(const ConstView & input, const View & output, const ThicknessOptions & options, const Context & context)
{
  MapOptions values;
  values.background = options.background;
  values.labels = options.labels;
  values.batchAxes = options.batchAxes;
  values = WithRoundedLabels(values);
  TransformSpec spec = CheckMapInput(input, values);
  if (options.batchAxes.empty())
    CheckSpatialAxes(input.size, context.names);
  if (spec.domain.IsSheared())
    throw InvalidArgument("the image is sheared, as from a tilted gantry, and local thickness is exact only where the "
                          "axes are perpendicular; resample it first");
  const Selection foreground = Select(Target::Foreground, values, spec.image);
  CheckNotBackground(values, spec.image, "measure");
  const Layout given = CheckDistanceOutput(output, spec);
  const PixelType type = ChooseNumberTypes(spec).result;
  const AxisOrder order = SpatialAxesFirst(spec.domain, given, "local thickness");
  const Layout result = order.Apply(given);
  spec.Reorder(order);
  // The radii are doubles, since their rounding in float32 could move a voxel into a ball or out of it.
  spec.distanceType = PixelType::Float64;
  spec.squared = true;
  const bool isForeground = options.to == Target::Foreground;
  const bool perLabel = isForeground && options.perLabel && values.labels.size() != 1 && !spec.image.isBool;
  spec.rule = perLabel ? SiteRule::OtherKind : SiteRule::Selected;

  const auto steps = [&](const Call & call)
  {
    if (spec.image.count == 0)
      return;
    Executor & executor = call.executor;
    Workspace workspace(executor);
    const LabelImage labels = ReadLabels(executor, workspace, spec.image, true);
    const Rows rows = MakeRows(spec);
    auto * const object = workspace.KeepBits(rows);
    executor.PackBits(labels.pixels, foreground, rows, object);
    if (!values.labels.empty() && !context.dryRun)
      RequireLabels(FindLabelBoxes(executor, labels, object, values.background), values.labels, spec.image);
    if (!isForeground)
      Intersect(executor, rows, { object, true }, {}, object);
    const Layout squares = workspace.KeepImage(spec.image, PixelType::Float64);
    const Layout written = workspace.OutputAs(result, type);

    Progress::Parts parts(call.progress);
    parts.NextUpTo(AfterRadii);
    {
      Transform transform(spec, { squares }, call);
      if (perLabel)
        RunPassesPerLabel(transform, executor, labels, object);
      else
      {
        Intersect(executor, rows, { object, true }, {}, transform.Bits().selected);
        transform.RunPasses();
      }
      transform.DeliverDistances();
    }
    if (perLabel)
      ForEachStretch(executor, ClearOutsideTask{ rows, object, static_cast<double *>(squares.data) });
    parts.NextUpTo(1);
    if (type == PixelType::Float32)
      PaintBalls(spec.domain, object, squares, static_cast<float *>(written.data), call);
    else
      PaintBalls(spec.domain, object, squares, static_cast<double *>(written.data), call);
    workspace.Deliver(written, result);
  };
  return Run({ &spec.image, &result }, context, steps, { spec.image.count * ThicknessEffort, LongestColumn(spec) });
}
} // namespace gpudistance
