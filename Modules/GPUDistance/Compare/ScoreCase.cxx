// The last step of a case. The rows that need the same two paintings share a call of the engine.

#include "Compare/Case.h"
#include "Compare/Grids.h"
#include "Compare/Matching.h"
#include "Compare/Painting.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
/** Calls the engine, and notes the back end and the warnings in `scored`. */
std::vector<SurfaceMetrics>
Score(const Volume & reference,
      const Volume & prediction,
      const SurfaceOptions & options,
      const Context & context,
      ScoredCase & scored)
{
  std::vector<SurfaceMetrics> metrics;
  try
  {
    const Report report = SurfaceDistances(ViewOf(reference), ViewOf(prediction), metrics, options, context);
    scored.backend = report.backend;
    scored.warnings.insert(report.warnings.begin(), report.warnings.end());
  }
  catch (const Error & error)
  {
    throw CannotCompare(scored.files, error.what());
  }
  return metrics;
}

/** Fills in the metrics of the rows, whose regions must come last. */
void
ScoreRows(const LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter, ScoredCase & scored)
{
  std::map<Painting, std::map<Painting, std::vector<Row *>>> groups;
  std::size_t calls = 0;
  for (Row & row : scored.rows)
  {
    const LabelRegion region = StructureOf(loaded, row);
    std::vector<Row *> & group =
      groups[PaintingFor(loaded.reference, region.labels)][PaintingFor(loaded.prediction, region.predictionLabels)];
    calls += group.empty() ? 1 : 0;
    group.push_back(&row);
  }

  std::size_t done = 0;
  for (const auto & [first, partners] : groups)
  {
    const Volume reference = Paint(loaded.reference, first, loaded.options.ignoredLabel);
    for (const auto & [second, rows] : partners)
    {
      SurfaceOptions options = loaded.options;
      options.regions.clear();
      for (const Row * row : rows)
        if (row->region)
          options.regions.push_back(loaded.options.regions[*row->region]);
        else
          options.pairs.push_back(row->metrics.labels);
      const Context context = ContextOf(scoring, reporter.ForPart(done++, calls));
      auto metrics = Score(reference, Paint(loaded.prediction, second, std::nullopt), options, context, scored);
      for (std::size_t at = 0; at < rows.size(); ++at)
        rows[at]->metrics = std::move(metrics.at(at));
    }
  }
}

double
DiagonalOf(const Geometry & geometry, const std::vector<double> & spacing)
{
  Triple sides{};
  for (std::size_t axis = 0; axis < spacing.size(); ++axis)
    if (geometry.size[axis] > 1)
      sides[axis] = static_cast<double>(geometry.size[axis]) * spacing[axis];
  return Length(sides);
}

std::set<LabelChoice>
UnusedTolerances(const std::vector<Row> & rows, const Segments & segments, const Scoring & scoring)
{
  const Tolerances & tolerances = scoring.tolerances;
  std::set<LabelChoice> unused;
  for (const Segment & segment : segments)
    if (tolerances.ofLabels.count(segment.name) > 0)
      unused.insert(segment.name);
  for (const auto & [choice, tolerance] : tolerances.ofLabels)
    if (std::holds_alternative<std::int64_t>(choice) ||
        (scoring.dataset && FindRegion(scoring.dataset->regions, choice) != nullptr))
      unused.insert(choice);
  for (const Row & row : rows)
  {
    const std::int64_t label = row.metrics.labels.reference;
    if (row.region)
    {
      unused.erase(row.name);
      continue;
    }
    unused.erase(row.label.value_or(row.predictionLabel.value_or(label)));
    const bool standsForOne = label == White && IsWhiteMask(rows, &SurfaceMetrics::referenceVoxels);
    if (standsForOne)
      unused.erase(1);
    for (const Segment * segment : { FindSegment(segments, label), standsForOne ? FindSegment(segments, 1) : nullptr })
      if (segment != nullptr)
        unused.erase(segment->name);
  }
  return unused;
}

/** Gives a white mask the data set's name for label 1, and warns of other labels that the data set lacks. */
void
CheckAgainstDataset(const Dataset & dataset, ScoredCase & scored)
{
  const bool isWhiteMask = IsWhiteMask(scored.rows, &SurfaceMetrics::referenceVoxels);
  for (Row & row : scored.rows)
  {
    if (!row.label || dataset.Lists(*row.label) || row.metrics.referenceVoxels == 0)
      continue;
    if (isWhiteMask && dataset.names.count(1) > 0)
      row.name = dataset.names.at(1);
    else
    {
      scored.warnings.insert(Message("label {} is not in {}, so that file may describe other images; if it does, name "
                                     "the right one with --dataset, or give --dataset none",
                                     *row.label,
                                     dataset.file));
      return;
    }
  }
}

/** Suggests --pair if each side has a structure under a name that the other lacks. */
void
WarnOfUnpairedNames(const LoadedCase & loaded, ScoredCase & scored)
{
  Segments onlyInReference;
  Segments onlyInPrediction;
  for (const Row & row : scored.rows)
    if (row.isKnownByName && loaded.prediction.absentNames.count(row.metrics.labels.prediction) > 0)
      onlyInReference.push_back({ "", row.name });
    else if (row.isKnownByName && loaded.reference.absentNames.count(row.metrics.labels.reference) > 0)
      onlyInPrediction.push_back({ "", row.name });
  if (!onlyInReference.empty() && !onlyInPrediction.empty())
    scored.warnings.insert(Message("only the reference has {}, and only the prediction has {}; if they are the same "
                                   "structures, pair them with --pair",
                                   NamesText(onlyInReference),
                                   NamesText(onlyInPrediction)));
}

/** A name that the reference lacks does not count, since it has had a warning. */
bool
LacksIgnored(const LoadedCase & loaded)
{
  const std::optional<std::int64_t> ignored = loaded.options.ignoredLabel;
  const Segmentation & reference = loaded.reference;
  return ignored && reference.absentNames.count(*ignored) == 0 &&
         LabelsOf(reference, loaded.options.background).count(*ignored) == 0;
}

/** Drops the rows that neither image has, and warns of what suggests that the labels were paired wrongly. */
void
ReviewAllRows(const LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter, ScoredCase & scored)
{
  std::vector<Row> & rows = scored.rows;
  const auto isEmpty = [](const Row & row) { return row.metrics.referenceVoxels + row.metrics.predictionVoxels == 0; };
  rows.erase(std::remove_if(rows.begin(), rows.end(), isEmpty), rows.end());
  // The engine sees only one pair of layers at a time. Rows that are paired by name have a warning of their own.
  std::vector<SurfaceMetrics> byNumber;
  for (const Row & row : rows)
    if (row.label && row.predictionLabel && !row.isKnownByName)
    {
      // A copy of the whole row would hold all its surface points.
      SurfaceMetrics & counts = byNumber.emplace_back();
      counts.labels = row.metrics.labels;
      counts.referenceVoxels = row.metrics.referenceVoxels;
      counts.predictionVoxels = row.metrics.predictionVoxels;
    }
  if (const std::string unpaired = DescribeUnpaired(byNumber, ContextOf(scoring).names); !unpaired.empty())
    scored.warnings.insert(unpaired);
  if (loaded.dataset != nullptr || loaded.reference.isMaskFolder || loaded.prediction.isMaskFolder)
    WarnOfUnpairedNames(loaded, scored);
  if (rows.empty())
    reporter.Warn("neither {} nor {} has a label{}",
                  loaded.files.reference,
                  loaded.files.prediction,
                  loaded.options.ignoredLabel ? " outside the ignored voxels; --ignore none scores those too" : "");
  if (loaded.reference.hasBorrowedNames)
    CheckAgainstDataset(*loaded.dataset, scored);
}
} // namespace

ScoredCase
ScoreCase(const LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter)
{
  ScoredCase scored;
  scored.files = loaded.files;
  scored.spacing = loaded.options.sampling;
  scored.backend = Backend::CPU;
  scored.absentMembers = loaded.absentMembers;
  scored.lacksIgnored = scoring.ignored && LacksIgnored(loaded);
  scored.unit = loaded.unit;
  scored.diagonal = DiagonalOf(loaded.reference.volume.geometry, scored.spacing);
  scored.frame = FrameOf(loaded);
  scored.usesDataset = loaded.dataset != nullptr;
  scored.warnings = loaded.warnings;

  std::vector<Row> & rows = scored.rows;
  if (loaded.rows)
  {
    rows = *loaded.rows;
    for (std::size_t at = 0; at < loaded.options.regions.size(); ++at)
    {
      rows.emplace_back().region = at;
      rows.back().name = loaded.options.regions[at].name;
    }
    ScoreRows(loaded, scoring, reporter, scored);
  }
  else
    for (SurfaceMetrics & metrics :
         Score(loaded.reference.volume, loaded.prediction.volume, loaded.options, ContextOf(scoring, reporter), scored))
    {
      rows.push_back(RowFor(loaded, metrics.labels));
      rows.back().metrics = std::move(metrics);
    }
  if (scoring.ComparesAll())
    ReviewAllRows(loaded, scoring, reporter, scored);
  scored.unusedTolerances = UnusedTolerances(rows, loaded.reference.segments, scoring);
  return scored;
}
} // namespace gpudistance::app
