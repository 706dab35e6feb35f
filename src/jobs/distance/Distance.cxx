// The unsigned, signed and per-label distance maps.
#include "base/Axes.h"
#include "base/AxisOrder.h"
#include "base/Message.h"
#include "transform/MapChecks.h"
#include "jobs/distance/Tasks.h"
#include "labels/Rounding.h"
#include "labels/PerLabel.h"

namespace gpudistance
{
namespace
{
/** The share of a per-label map's time that passes before its background is cleared. */
constexpr double PerLabelPassesShare = 0.8;

/** Checks the output, and puts its axes and the spec's into the order of the output's memory. */
Layout
SortByOutput(const View & output, TransformSpec & spec)
{
  const Layout given = CheckDistanceOutput(output, spec);
  if (given.dense)
    return given;
  const AxisOrder order = AxisOrder::ForResult(given);
  spec.domain = order.Apply(spec.domain);
  spec.image = order.Apply(spec.image);
  return order.Apply(given);
}

/** Runs a transform from the selected voxels of `spec.image` into `output`. */
Report
RunMap(const TransformSpec & spec, const Selection & selection, const Layout & output, const Context & context)
{
  const auto steps = [&](const Call & call)
  {
    if (spec.image.count == 0)
      return;
    Transform transform(spec, { output }, call);
    transform.Select(spec.image, selection);
    transform.RunPasses();
    transform.DeliverDistances();
  };
  return Run({ &spec.image, &output }, context, steps, { spec.image.count, LongestColumn(spec) });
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
  return stream << (boundary == Boundary::Contour ? "contour" : boundary == Boundary::Between ? "between" : "surface");
}

Report
Distance(const ConstView & input, const View & output, const DistanceOptions & options, const Context & context)
{
  TransformSpec spec = CheckMapInput(input, options);
  const Selection sites = Select(options.to, options, spec.image);
  const Layout distances = SortByOutput(output, spec);
  Report report = RunMap(spec, sites, distances, context);
  WarnIfSheared(input.directions, input.size, options.batchAxes, report);
  return report;
}

Report
SignedDistance(const ConstView & input,
               const View & output,
               const SignedDistanceOptions & options,
               const Context & context)
{
  TransformSpec spec = CheckMapInput(input, options);
  const Selection foreground = Select(Target::Foreground, options, spec.image);
  const Layout distances = SortByOutput(output, spec);
  if (!IsSigned(output.type))
    throw InvalidArgument(Message("a ", PixelTypeName(output.type), " output cannot hold a signed distance"));
  spec.rule = options.boundary == Boundary::Contour ? SiteRule::Contour : SiteRule::OtherKind;
  spec.sign = options.insideIsPositive ? Sign::OthersAreNegative : Sign::SelectedAreNegative;
  Report report = RunMap(spec, foreground, distances, context);
  WarnIfSheared(input.directions, input.size, options.batchAxes, report);
  return report;
}

Report
LabelDistance(const ConstView & input,
              const View & output,
              const LabelDistanceOptions & options,
              const Context & context)
{
  TransformSpec spec = CheckMapInput(input, options);
  const Selection foreground = Select(Target::Foreground, WithRoundedLabels(options), spec.image);
  const Layout distances = SortByOutput(output, spec);
  spec.rule = SiteRule::OtherKind;
  if (options.blackBorder && LongestColumn(spec, true) > 1) // With a border, every voxel has a finite distance.
    spec.emptyValue.reset();

  const auto steps = [&](const Call & call)
  {
    if (spec.image.count == 0)
      return;
    Workspace workspace(call.executor);
    const LabelImage labels = ReadLabels(call.executor, workspace, spec.image, true);
    Progress::Parts parts(call.progress);
    parts.NextUpTo(PerLabelPassesShare);
    Transform transform(spec, { distances }, call);
    const Rows & rows = transform.Bits().rows;
    auto * const kept = workspace.Keep<std::uint32_t>(rows.count * rows.words);
    call.executor.PackBits(labels.pixels, foreground, rows, kept);
    RunPassesPerLabel(transform, call.executor, labels, kept);

    parts.NextUpTo(1);
    const Layout & values = transform.Values();
    FinishLabelsTask task{ rows, kept, values.data, values.type, options.blackBorder, spec.squared, {} };
    std::copy(spec.domain.spacing.begin(), spec.domain.spacing.end(), task.spacing);
    call.executor.ForEach(task, StretchOfRow::Count(rows), Min(rows.words, StretchOfRow::MostWords) * WordBits / 4);
    transform.DeliverDistances();
  };
  Report report = Run({ &spec.image, &distances }, context, steps, { spec.image.count, LongestColumn(spec) });
  WarnIfSheared(input.directions, input.size, options.batchAxes, report);
  return report;
}
} // namespace gpudistance
