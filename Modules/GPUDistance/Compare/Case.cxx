#include "Compare/Case.h"

#include "Compare/Grids.h"
#include "Compare/Matching.h"
#include "Compare/OneHot.h"
#include "Input/ReadLabels.h"
#include "Segments/Layers.h"
#include "Support/Errors.h"
#include "Support/ItkWarnings.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
/** Checks a file's header, and returns its side of the case without pixels. */
Segmentation
CheckedHeader(const Reader & reader, const Scoring & scoring)
{
  CheckShape(reader, scoring, ", or add --channels if each channel is one label");
  Segmentation side{ reader.GetPath(), reader.GetHeader(), SegmentsOf(reader), {} };
  const Inspection & file = reader.GetInspection();
  const Geometry & geometry = side.volume.geometry;
  side.otherGeometry = file.otherGeometry;
  side.isPlacedBySform = file.isPlacedBySform;
  side.lacksDirection = KeepsPlace(FormatOf(side.file).family) && !geometry.whyNoSides.empty() &&
                        geometry.axes == Geometry().axes && !file.otherGeometry && !file.isDirectedPlane;
  CheckMemory(reader, PixelBytes(side.volume) + PixelBytes(PaintedHeader(side.volume, side.segments)));
  try
  {
    CheckValuesFit(scoring.foreground, side.volume.type);
  }
  catch (const Failure & failure)
  {
    throw Failure("{}: {}", reader.GetPath(), failure.what());
  }
  return side;
}

/** With channels, the level is meant for probabilities. This reads a label map without it, and returns false for any
 * other file. */
bool
ReadsWithoutLevel(Segmentation & side, const Reader & reader, Settings settings)
{
  if (!settings.level || !settings.channels || (side.volume.components > 1 && reader.GetSegmentFields().empty()))
    return false;
  settings.level.reset();
  try
  {
    side.volume.pixels = ReadLabels(reader, settings).pixels;
    return true;
  }
  catch (const NotLabels &)
  {
    return false;
  }
}

void
ReadVoxels(Segmentation & side, const Reader & reader, const Scoring & scoring, const Reporter & reporter)
{
  const bool isLabelMap = ReadsWithoutLevel(side, reader, scoring);
  if (!isLabelMap)
    side.volume.pixels = ReadLabels(reader, scoring).pixels;
  if (side.volume.components > 1 && reader.GetSegmentFields().empty())
    LabelChannels(side, reporter);
  WarnOfInput(reader, scoring.sampling.empty() && !side.hasBorrowedDepth, reporter);
  if (scoring.level && !isLabelMap && side.volume.components == 1 && !ContentsOf(side.volume, {}).hasForeground)
    reporter.Warn("{} has no voxel above --level {:g}, which applies to both images", side.file, *scoring.level);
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
UnusedTolerances(const std::vector<Row> & rows, const Segments & segments, const Tolerances & tolerances)
{
  std::set<LabelChoice> unused;
  for (const Segment & segment : segments)
    if (tolerances.ofLabels.count(segment.name) > 0)
      unused.insert(segment.name);
  for (const auto & [choice, tolerance] : tolerances.ofLabels)
    if (std::holds_alternative<std::int64_t>(choice))
      unused.insert(choice);
  for (const Row & row : rows)
  {
    const std::int64_t label = row.metrics.labels.reference;
    unused.erase(label);
    if (label == White && IsWhiteMask(rows, &SurfaceMetrics::referenceVoxels))
      unused.erase(1);
    if (const Segment * segment = FindSegment(segments, label))
      unused.erase(segment->name);
  }
  return unused;
}

unsigned int
LayerOf(const Segmentation & side, std::int64_t number)
{
  const Segment * segment = FindSegment(side.segments, number);
  return segment == nullptr ? 0 : segment->layer;
}

/** Paints one layer's segments with their numbers. */
Volume
LabelsOfLayer(const Segmentation & side, unsigned int layer)
{
  if (side.volume.components == 1)
    return side.volume;
  return Paint(PaintedHeader(side.volume, side.segments), side.volume, SegmentsIn(side.segments, layer));
}

using Layers = std::pair<unsigned int, unsigned int>;

/** Scores pairs of labels in one layer of each image, and notes the back end and the warnings in `scored`. */
std::vector<SurfaceMetrics>
Score(const LoadedCase & loaded,
      Layers layers,
      std::vector<LabelPair> pairs,
      const Context & context,
      ScoredCase & scored)
{
  const Volume reference = LabelsOfLayer(loaded.reference, layers.first);
  const Volume prediction = LabelsOfLayer(loaded.prediction, layers.second);
  SurfaceOptions options = loaded.options;
  options.pairs = std::move(pairs);
  std::vector<SurfaceMetrics> metrics;
  try
  {
    const Report report = SurfaceDistances(ViewOf(reference), ViewOf(prediction), metrics, options, context);
    scored.backend = report.backend;
    scored.warnings.insert(report.warnings.begin(), report.warnings.end());
  }
  catch (const Error & error)
  {
    throw CannotCompare(loaded.files, error.what());
  }
  return metrics;
}

/** Fills in the rows' metrics, with one call of the engine for each pair of layers. */
void
ScoreRows(const LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter, ScoredCase & scored)
{
  std::map<Layers, std::vector<SurfaceMetrics *>> groups;
  for (Row & row : scored.rows)
  {
    const LabelPair & labels = row.metrics.labels;
    groups[{ LayerOf(loaded.reference, labels.reference), LayerOf(loaded.prediction, labels.prediction) }].push_back(
      &row.metrics);
  }
  std::size_t done = 0;
  for (const auto & [layers, places] : groups)
  {
    std::vector<LabelPair> pairs;
    for (const SurfaceMetrics * place : places)
      pairs.push_back(place->labels);
    const Context context = ContextOf(scoring, reporter.ForPart(done++, groups.size()));
    const auto metrics = Score(loaded, layers, std::move(pairs), context, scored);
    for (std::size_t at = 0; at < places.size(); ++at)
      *places[at] = metrics.at(at);
  }
}
} // namespace

LoadedCase
ReadCase(const CaseFiles & files, const Scoring & scoring, bool isOneOfMany, double unit, const Reporter & reporter)
{
  const ItkWarnings warnings(reporter);
  const Reader reference(files.reference, scoring.channels);
  const Reader prediction(files.prediction, scoring.channels);
  LoadedCase loaded{ files, CheckedHeader(reference, scoring), CheckedHeader(prediction, scoring), {}, {} };
  SurfaceOptions & options = loaded.options;
  options.background = scoring.foreground.background;
  options.percentile = scoring.percentile;
  options.combine = scoring.combine;
  options.ignoreGeometry = scoring.ignoreGeometry;
  ShareGrid(loaded, scoring, unit);
  if (scoring.tolerances.usual)
    options.tolerance = InUnit(Message("--tolerance for {}", files.reference), *scoring.tolerances.usual, loaded.unit);
  else
    options.usesDefaultTolerance = loaded.unit != 0;
  options.millimetresPerUnit = loaded.unit != 0 ? loaded.unit : std::numeric_limits<double>::quiet_NaN();
  MatchChosen(loaded, scoring, isOneOfMany, reporter);
  ReadVoxels(loaded.reference, reference, scoring, reporter);
  ReadVoxels(loaded.prediction, prediction, scoring, reporter);
  if (scoring.ComparesAll())
    MatchAll(loaded, scoring, reporter);
  return loaded;
}

ScoredCase
ScoreCase(const LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter)
{
  ScoredCase scored{ loaded.files, loaded.options.sampling, Backend::CPU, {}, {} };
  scored.unit = loaded.unit;
  scored.diagonal = DiagonalOf(loaded.reference.volume.geometry, scored.spacing);
  std::vector<Row> & rows = scored.rows;
  if (loaded.rows)
  {
    rows = *loaded.rows;
    ScoreRows(loaded, scoring, reporter, scored);
  }
  else
    for (const SurfaceMetrics & metrics : Score(loaded, {}, {}, ContextOf(scoring, reporter), scored))
      rows.emplace_back(RowFor(loaded, metrics.labels)).metrics = metrics;

  if (scoring.ComparesAll())
  {
    const auto isEmpty = [](const Row & row)
    { return row.metrics.referenceVoxels + row.metrics.predictionVoxels == 0; };
    rows.erase(std::remove_if(rows.begin(), rows.end(), isEmpty), rows.end());
    // The engine sees only one pair of layers at a time. Rows that are paired by name have a warning of their own.
    std::vector<SurfaceMetrics> byNumber;
    for (const Row & row : rows)
      if (row.label && row.predictionLabel && !row.isKnownByName)
        byNumber.push_back(row.metrics);
    if (const std::string unpaired = DescribeUnpaired(byNumber, ContextOf(scoring).names); !unpaired.empty())
      scored.warnings.insert(unpaired);
    if (rows.empty())
      reporter.Warn("neither {} nor {} has a label", loaded.files.reference, loaded.files.prediction);
  }
  scored.unusedTolerances = UnusedTolerances(rows, loaded.reference.segments, scoring.tolerances);
  return scored;
}
} // namespace gpudistance::app
