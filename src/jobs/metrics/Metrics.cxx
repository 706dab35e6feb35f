// The entry points of the surface metrics. They check the options, line the images up, and score each item of a batch.
#include "base/Message.h"
#include "gpudistance/Labels.h"
#include "gpudistance/Margin.h"
#include "jobs/metrics/Checks.h"
#include "jobs/metrics/CornerAreas.h"
#include "jobs/metrics/ItemReader.h"
#include "jobs/metrics/Scoring.h"

#include <iomanip>
#include <iterator>
#include <set>

namespace gpudistance
{
namespace
{
/** The default tolerance, and the finest spacing at which that tolerance is meaningful, both in millimetres. */
constexpr double DefaultTolerance = 1;
constexpr double FinestForDefault = 0.05;

void
CheckOptions(const SurfaceOptions & options)
{
  if (!(options.percentile >= 0 && options.percentile <= 100))
    throw InvalidArgument(Message("the percentile is ", options.percentile, "; give 0 to 100"));
  CheckLength(options.tolerance, "tolerance");
  CheckUnit(options.millimetresPerUnit, !options.usesDefaultTolerance);
  for (const auto & [label, tolerance] : options.labelTolerances)
    CheckLength(tolerance, Message("tolerance of label ", label));
  for (const double tolerance : options.furtherTolerances)
    CheckLength(tolerance, "tolerance");
  for (const LabelRegion & region : options.regions)
    CheckLength(region.tolerance.value_or(0), Message("tolerance of region ", std::quoted(region.name)));
}

void
CheckChosenLabels(const SurfaceOptions & options)
{
  const auto check = [&](std::int64_t label, bool isOfReference, const std::string & whose)
  {
    if (IsBackground(label, options.background))
      throw InvalidArgument(
        Message("label ", label, whose, " is the background; to compare it, name another background"));
    if (isOfReference && label == options.ignoredLabel)
      throw InvalidArgument(Message("label ", label, whose, " is the ignored label; to compare it, do not ignore it"));
  };
  if (options.ignoredLabel && IsBackground(*options.ignoredLabel, options.background))
    throw InvalidArgument(Message(
      "the ignored label ", *options.ignoredLabel, " is the background; to ignore it, name another background"));
  for (const LabelPair & pair : options.pairs)
  {
    check(pair.reference, true, "");
    check(pair.prediction, false, "");
  }

  std::set<std::string> names;
  for (const LabelRegion & region : options.regions)
  {
    const std::string name = Message("region ", std::quoted(region.name));
    if (region.name.empty())
      throw InvalidArgument("a region has no name; give each region one");
    if (!names.insert(region.name).second)
      throw InvalidArgument(Message(name, " is given twice; give each region its own name"));
    if (region.labels.empty())
      throw InvalidArgument(Message(name, " has no labels; give at least one"));
    for (const std::int64_t label : region.labels)
      check(label, true, " of " + name);
    for (const std::int64_t label : region.predictionLabels)
      check(label, false, " of " + name);
  }
}

/** Returns the default tolerance in a unit of `unit` millimetres, or NaN if the voxels are too small for a default. */
double
DefaultToleranceFor(const std::vector<double> & spacing, double unit)
{
  const double finest = *std::min_element(spacing.begin(), spacing.end()) * unit;
  return finest * MarginSlack < FinestForDefault ? NotANumber : DefaultTolerance / unit;
}
} // namespace

std::ostream &
operator<<(std::ostream & stream, Combine combine)
{
  return stream << (combine == Combine::Max ? "max" : combine == Combine::Pooled ? "pooled" : "mean");
}

std::ostream &
operator<<(std::ostream & stream, Weighting weighting)
{
  return stream << (weighting == Weighting::Area ? "area" : "voxels");
}

std::vector<NamedFigure>
NamedFigures(const SurfaceMetrics & row)
{
  return { { "dice", row.dice },
           { "hausdorff", row.hausdorff },
           { Message("hausdorff", std::setprecision(15), row.percentile), row.hausdorffPercentile },
           { "assd", row.assd },
           { "surface_dice", row.surfaceDice } };
}

std::vector<NamedFigure>
FurtherFigures(const SurfaceMetrics & row)
{
  return { { "iou", row.iou },
           { "precision", row.precision },
           { "recall", row.recall },
           { "reference_ml", row.referenceMillilitres },
           { "prediction_ml", row.predictionMillilitres },
           { "reference_area", row.referenceArea },
           { "prediction_area", row.predictionArea } };
}

std::vector<NamedFigure>
NamedFigures(const DirectedDistances & distances)
{
  return { { "maximum", distances.maximum },
           { "mean", distances.mean },
           { "median", distances.median },
           { "standard_deviation", distances.standardDeviation },
           { "percentile", distances.percentile } };
}

std::vector<double>
ComparedSpacing(const ConstView & reference,
                const ConstView & prediction,
                const SurfaceOptions & options,
                const OptionNames & names)
{
  std::vector<double> spacing = Align(reference, prediction, options, names).spacing;
  spacing.resize(reference.size.size());
  return spacing;
}

GridMatch
LineUp(const ConstView & reference, const ConstView & prediction, const SurfaceOptions & options)
{
  return Align(reference, prediction, options, {}).match;
}

int
RatePlacements(const ConstView & reference, const ConstView & prediction, const SurfaceOptions & options)
{
  try
  {
    const Aligned aligned = Align(reference, prediction, options, {});
    return 1 + (aligned.isTurned ? 0 : 1) + (aligned.CoverOneBox() ? 2 : 0);
  }
  catch (const InvalidArgument &)
  {
    return 0;
  }
}

Report
SurfaceDistances(const ConstView & reference,
                 const ConstView & prediction,
                 std::vector<SurfaceMetrics> & metrics,
                 const SurfaceOptions & options,
                 const Context & context)
{
  SurfaceOptions chosen = options;
  chosen.background = RoundLabel(options.background);
  CheckOptions(chosen);
  CheckChosenLabels(chosen);
  const std::int64_t voxels = CheckLabels(reference, "reference", "a surface metric").count;
  CheckLabels(prediction, "prediction", "a surface metric");
  const Aligned aligned = Align(reference, prediction, options, context.names);
  const SurfaceBatch batch(aligned, reference.size.size(), options, context.names);
  if (const std::size_t rank = batch.Spacing().size(); options.weighting == Weighting::Area && rank > MostAreaAxes)
    throw InvalidArgument(Message("the images have ",
                                  rank,
                                  " spatial axes, and the weighting by area takes at most ",
                                  MostAreaAxes,
                                  "; weight by voxels"));
  if (options.usesDefaultTolerance)
    chosen.tolerance = DefaultToleranceFor(batch.Spacing(), options.millimetresPerUnit);

  bool isLabelledInSheets = false;
  const auto steps = [&](const Call & call)
  {
    std::vector<SurfaceMetrics> rows;
    ItemReader reader(batch, call.executor);
    Progress::Parts parts(call.progress);
    // A dry run finds no labels, so no item needs more scratch than the first.
    const std::int64_t items = context.dryRun ? Min<std::int64_t>(1, batch.Count()) : batch.Count();
    for (std::int64_t item = 0; item < items; ++item)
    {
      parts.Next(item, items);
      auto [own, isInSheets] = ScoreImages(reader.Read(item), chosen, call);
      isLabelledInSheets |= isInSheets;
      for (SurfaceMetrics & row : own)
        row.item = item;
      if (rows.empty())
        rows = std::move(own);
      else
        std::move(own.begin(), own.end(), std::back_inserter(rows));
    }
    if (!context.dryRun)
      metrics = std::move(rows);
  };
  // Auto takes the job for a transform of a fraction of the voxels, since most voxels are only read.
  constexpr int shareOfTransform = 4;
  Report report = Run(batch.Views(), context, steps, { CeilDivide(voxels, shareOfTransform), batch.LongestSide() });

  if (context.dryRun)
    return report;
  if (options.pairs.empty() && batch.Count() == 1)
    if (std::string unpaired = DescribeUnpaired(metrics, context.names); !unpaired.empty())
      report.warnings.push_back(std::move(unpaired));
  if (isLabelledInSheets && options.weighting == Weighting::Area)
    report.warnings.emplace_back(
      "the reference's labels are only thin sheets beside ignored voxels, as when single slices "
      "are labelled, so by area little or none of their surface counts; weight by voxels");
  if (std::isnan(chosen.tolerance) &&
      std::any_of(metrics.begin(), metrics.end(), [](const SurfaceMetrics & row) { return std::isnan(row.tolerance); }))
    report.warnings.push_back(Message("the voxels are under ",
                                      FinestForDefault,
                                      " mm, where the default tolerance of 1 mm would pass any result, so there is no "
                                      "surface Dice; choose one with ",
                                      context.names.tolerance));
  return report;
}
} // namespace gpudistance
