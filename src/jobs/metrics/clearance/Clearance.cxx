// The entry points of the clearance. They check the options, line the images up as the metrics do, and choose the rows.
#include "gpudistance/Labels.h"
#include "jobs/metrics/Checks.h"
#include "jobs/metrics/clearance/Measuring.h"

#include <iomanip>

namespace gpudistance
{
namespace
{
constexpr ImageNames TwoImages{ "image", "other image" };
constexpr ImageNames OneImage{ "image", "image" };

std::string
QuantileName(double share)
{
  return Message("signed_q", std::setprecision(12), 100 * share + 0.0);
}

void
CheckOptions(const ClearanceOptions & options, const Value & background, bool isOneImage)
{
  CheckLength(options.margin.value_or(0), "margin");
  for (auto share = options.quantiles.begin(); share != options.quantiles.end(); ++share)
  {
    if (!(*share >= 0 && *share <= 1))
      throw InvalidArgument(Message("a quantile is ", *share, "; give 0 to 1, such as 0.5 for the median"));
    const auto isAlike = [&](double other) { return QuantileName(other) == QuantileName(*share); };
    if (std::any_of(options.quantiles.begin(), share, isAlike))
      throw InvalidArgument(Message("the quantile ", *share, " is given twice; give each one once"));
  }
  CheckUnit(options.millimetresPerUnit, true);

  const auto check = [&](std::int64_t label)
  {
    if (IsBackground(label, background))
      throw InvalidArgument(Message("label ", label, " is the background; to measure it, name another background"));
  };
  check(options.label);
  for (const std::int64_t label : options.labels)
  {
    check(label);
    if (isOneImage && label == options.label)
      throw InvalidArgument(
        Message("label ", label, " is the one to measure from; leave it out of the others, or give a second image"));
  }
}

void
CheckPresent(std::int64_t label, const LabelStatistics & statistics, const std::string & name)
{
  if (statistics.Has(label))
    return;
  constexpr std::size_t mostShown = 10;
  std::vector<std::string> shown(Min(statistics.labels.size(), mostShown + 1));
  for (std::size_t k = 0; k < shown.size(); ++k)
    shown[k] = k < mostShown ? Message(statistics.labels[k].label) : "...";
  throw InvalidArgument(Message(
    "label ", label, " is not in the ", name, ", which has ", shown.empty() ? "only background" : Join(shown, ", ")));
}

/** `item` follows an image's name in an error. */
std::vector<std::int64_t>
ChooseLabels(const CountedImages & images,
             const ClearanceOptions & options,
             const ImageNames & names,
             const std::string & item)
{
  CheckPresent(options.label, images.statistics[0], names.reference + item);
  for (const std::int64_t label : options.labels)
    CheckPresent(label, images.statistics[1], names.prediction + item);
  std::vector<std::int64_t> labels = options.labels;
  if (labels.empty())
    for (const LabelCount & count : images.statistics[1].labels)
      if (!images.isOneImage || count.label != options.label)
        labels.push_back(count.label);
  return labels;
}

/** `other` is null where there is only one image. */
Report
RunClearance(const ConstView & image,
             const ConstView * other,
             std::vector<ClearanceRow> & rows,
             const ClearanceOptions & options,
             const Context & context)
{
  const bool isOneImage = other == nullptr;
  const ConstView & second = isOneImage ? image : *other;
  const ImageNames & names = isOneImage ? OneImage : TwoImages;
  const Value background = RoundLabel(options.background);
  CheckOptions(options, background, isOneImage);
  const std::int64_t voxels = CheckLabels(image, names.reference, "a clearance").count;
  CheckLabels(second, names.prediction, "a clearance");

  SurfaceOptions grids;
  grids.sampling = options.sampling;
  grids.referencePlacement = options.placement;
  grids.predictionPlacement = isOneImage ? options.placement : options.otherPlacement;
  grids.ignoreGeometry = options.ignoreGeometry || isOneImage;
  grids.millimetresPerUnit = options.millimetresPerUnit;
  grids.batchAxes = options.batchAxes;
  grids.ignoresShear = options.ignoresShear;
  OptionNames advice = context.names;
  advice.chooseAxes = "measure the clearance in one volume of it at a time";
  const Aligned aligned = Align(image, second, grids, advice, names);
  const SurfaceBatch batch(aligned, image.size.size(), grids, advice);
  if (const std::size_t rank = batch.Spacing().size(); rank > MostSpatialAxes)
    throw InvalidArgument(
      Message("the image has ", rank, " spatial axes, and a clearance takes at most three; ", advice.chooseAxes));

  bool isCutOff[2] = {};
  const auto steps = [&](const Call & call)
  {
    std::vector<ClearanceRow> found;
    Progress::Parts ofItems(call.progress);
    for (std::int64_t item = 0; item < batch.Count(); ++item)
    {
      ofItems.Next(item, batch.Count());
      Progress::Parts parts(call.progress);
      parts.NextUpTo(CountedImages::Share / 2);
      const CountedImages images(batch.Item(item), background, std::nullopt, call, isOneImage);
      if (context.dryRun)
        return;
      const auto labels = ChooseLabels(images, options, names, batch.Count() > 1 ? Message("'s item ", item) : "");
      parts.NextUpTo(1);
      if (labels.empty())
        continue;
      MeasuredClearances measured = MeasureClearances(images, labels, options, call);
      for (ClearanceRow & row : measured.rows)
        found.emplace_back(std::move(row)).item = item;
      for (const int side : { 0, 1 })
        isCutOff[side] |= measured.isCutOff[side];
    }
    if (!context.dryRun)
      rows = std::move(found);
  };
  // Auto takes the job for one transform. It reads the voxels faster, but searches once for each other label.
  Report report = Run(batch.Views(), context, steps, { voxels, batch.LongestSide() });
  if (!context.dryRun && rows.empty())
    report.warnings.push_back(
      Message(isOneImage ? Message("the image has no label but ", options.label) : "the other image has no labels",
              ", so there is nothing to measure to"));
  if (isCutOff[0] || isCutOff[1])
    report.warnings.push_back(Message(isCutOff[0] && isCutOff[1]
                                        ? "the structure and a label that it is measured to touch"
                                      : isCutOff[0] ? "the structure touches"
                                                    : "a label that the structure is measured to touches",
                                      " the image's edge, which is no surface, so the margin there is unknown and the "
                                      "figures may overstate it; give uncropped images, with background all around"));
  return report;
}
} // namespace

std::vector<NamedFigure>
NamedFigures(const ClearanceRow & row)
{
  std::vector<NamedFigure> figures{ { "distance", row.distance },
                                    { "overlap_ml", row.overlapMillilitres },
                                    { "signed_minimum", row.signedMinimum } };
  for (const ClearanceQuantile & quantile : row.signedQuantiles)
    figures.push_back({ QuantileName(quantile.share), quantile.distance });
  figures.push_back({ "share_under_margin", row.shareUnderMargin });
  return figures;
}

Report
Clearance(const ConstView & image,
          std::vector<ClearanceRow> & rows,
          const ClearanceOptions & options,
          const Context & context)
{
  return RunClearance(image, nullptr, rows, options, context);
}

Report
Clearance(const ConstView & image,
          const ConstView & other,
          std::vector<ClearanceRow> & rows,
          const ClearanceOptions & options,
          const Context & context)
{
  return RunClearance(image, &other, rows, options, context);
}
} // namespace gpudistance
