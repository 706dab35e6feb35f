// The unsigned, signed and per-label distance maps.
#include "base/AxisOrder.h"
#include "base/Message.h"
#include "transform/MapChecks.h"
#include "jobs/distance/Maps.h"
#include "jobs/distance/Tasks.h"
#include "labels/Rounding.h"
#include "labels/PerLabel.h"

namespace gpudistance
{
namespace
{
/** The share of a per-label map's time that passes before its background is cleared. */
constexpr double PerLabelPassesShare = 0.8;

/** A surface map takes about this many times as long as a plain one. */
constexpr int SurfaceEffort = 4;

/** Puts the axes of the output and of the spec into the order to compute in, which mostly is that of the output's
 * memory. Returns that order. */
AxisOrder
SortByOutput(Layout & output, TransformSpec & spec)
{
  const bool isSheared = spec.domain.IsSheared();
  if (output.dense && !isSheared)
    return AxisOrder::Unchanged(output.rank);
  AxisOrder order = isSheared ? SpatialAxesFirst(spec.domain, output, ShearedJob) : AxisOrder::ForResult(output);
  spec.Reorder(order);
  output = order.Apply(output);
  return order;
}

/** Runs a map from the foreground of `spec.image` into `output`. If it `expectsMask`, it warns of grey values. */
Report
RunMap(TransformSpec spec,
       const Foreground & foreground,
       Layout output,
       const Context & context,
       bool expectsMask = false)
{
  const AxisOrder order = SortByOutput(output, spec);
  const bool isSheared = spec.domain.IsSheared();
  bool isGrey = false;
  const auto steps = [&](const Call & call)
  {
    if (spec.image.count == 0)
      return;
    isGrey = expectsMask && spec.image.memory == Memory::Host && HoldsGreyValues(call.executor, spec.image);
    if (isSheared)
      return RunShearedMap(spec, order, foreground, output, call);
    if (spec.hasRealSites)
      return RunSurfaceMap(spec, foreground, output, call);
    Workspace workspace(call.executor);
    Transform transform(spec, { output }, call);
    foreground.Pack(spec.image, transform.Bits().rows, transform.Bits().selected, call.executor, workspace);
    transform.RunPasses();
    transform.DeliverDistances();
  };
  const TransformSize size{ spec.image.count * (spec.hasRealSites ? SurfaceEffort : 1), LongestColumn(spec) };
  Report report = Run({ &spec.image, &output }, context, steps, isSheared ? ShearedSize(spec) : size);
  if (isGrey)
    report.warnings.emplace_back("the image has values that are not whole numbers, and all but the background count as "
                                 "inside; for a probability map or a level set, give a level");
  return report;
}

Foreground
CheckLevel(double level, const MapOptions & options)
{
  if (!std::isfinite(level))
    throw InvalidArgument(Message("the level is ", level, "; give a finite one"));
  if (!options.labels.empty())
    throw InvalidArgument("both a level and labels say what the foreground is; give only one of them");
  return { {}, level };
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
  const Layout distances = CheckDistanceOutput(output, spec);
  return RunMap(std::move(spec), { sites }, distances, context);
}

Report
SignedDistance(const ConstView & input,
               const View & output,
               const SignedDistanceOptions & options,
               const Context & context)
{
  TransformSpec spec = CheckMapInput(input, options);
  const Foreground foreground =
    options.level ? CheckLevel(*options.level, options) : Foreground{ Select(Target::Foreground, options, spec.image) };
  const Layout distances = CheckDistanceOutput(output, spec);
  if (!IsSigned(output.type))
    throw InvalidArgument(Message("a ", PixelTypeName(output.type), " output cannot hold a signed distance"));
  spec.rule = options.boundary == Boundary::Contour ? SiteRule::Contour : SiteRule::OtherKind;
  spec.sign = options.insideIsPositive ? Sign::OthersAreNegative : Sign::SelectedAreNegative;
  // Without an active axis there is no crossing, and no other kind either.
  spec.hasRealSites = options.boundary == Boundary::Surface && !spec.domain.ActiveAxes().empty();
  const bool expectsMask = spec.hasRealSites && !options.level && options.labels.empty();
  return RunMap(std::move(spec), foreground, distances, context, expectsMask);
}

Report
LabelDistance(const ConstView & input,
              const View & output,
              const LabelDistanceOptions & options,
              const Context & context)
{
  TransformSpec spec = CheckMapInput(input, options);
  const Selection foreground = Select(Target::Foreground, WithRoundedLabels(options), spec.image);
  Layout distances = CheckDistanceOutput(output, spec);
  const AxisOrder order = SortByOutput(distances, spec);
  const bool isSheared = spec.domain.IsSheared();
  spec.rule = SiteRule::OtherKind;
  if (options.blackBorder && LongestColumn(spec, true) > 1) // With a border, every voxel has a finite distance.
    spec.emptyValue.reset();

  const auto steps = [&](const Call & call)
  {
    if (spec.image.count == 0)
      return;
    if (isSheared)
      return RunShearedLabelMap(spec, order, foreground, options.blackBorder, distances, call);
    Workspace workspace(call.executor);
    const LabelImage labels = ReadLabels(call.executor, workspace, spec.image, true);
    Progress::Parts parts(call.progress);
    parts.NextUpTo(PerLabelPassesShare);
    Transform transform(spec, { distances }, call);
    const Rows & rows = transform.Bits().rows;
    auto * const kept = workspace.KeepBits(rows);
    call.executor.PackBits(labels.pixels, foreground, rows, kept);
    RunPassesPerLabel(transform, call.executor, labels, kept);

    parts.NextUpTo(1);
    const Layout & values = transform.Values();
    FinishLabelsTask task{ rows, kept, values.data, values.type, options.blackBorder, spec.squared, {} };
    std::copy(spec.domain.spacing.begin(), spec.domain.spacing.end(), task.spacing);
    call.executor.ForEach(task, StretchOfRow::Count(rows), Min(rows.words, StretchOfRow::MostWords) * WordBits / 4);
    transform.DeliverDistances();
  };
  const TransformSize size{ spec.image.count, LongestColumn(spec) };
  return Run({ &spec.image, &distances }, context, steps, isSheared ? ShearedSize(spec) : size);
}
} // namespace gpudistance
