// The first two steps of a case: opening its files, and reading their voxels.

#include "Compare/Case.h"
#include "Compare/Grids.h"
#include "Compare/Masks.h"
#include "Compare/Matching.h"
#include "Compare/Names.h"
#include "Compare/OneHot.h"
#include "Compare/Regions.h"
#include "Compare/Workers.h"
#include "Input/LabelInput.h"
#include "Input/ReadLabels.h"
#include "Segments/Layers.h"
#include "Support/ItkWarnings.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
void
OpenFile(Segmentation & side, const Scoring & scoring)
{
  const Reader & reader = side.readers.emplace_back(side.file, scoring.channels);
  CheckShape(reader, scoring, ", or add --channels if each channel is one label");
  side.volume = reader.GetHeader();
  side.segments = SegmentsOrNamesOf(reader, scoring);
  CheckMemory(reader, PixelBytes(side.volume) + PixelBytes(PaintedHeader(side.volume, side.segments)));
  try
  {
    CheckValuesFit(scoring.foreground, side.volume.type);
  }
  catch (const Failure & failure)
  {
    throw Failure("{}: {}", reader.GetPath(), failure.what());
  }
}

/** Checks the header of a file, or those of a folder's masks, and fills in one side of the case without pixels. */
void
OpenSide(Segmentation & side, const Path & path, const Scoring & scoring)
{
  side.file = path;
  if (std::error_code error; is_directory(path, error))
    OpenMasks(side, scoring);
  else
    OpenFile(side, scoring);
  const Inspection & file = side.readers.front().GetInspection();
  const Geometry & geometry = side.volume.geometry;
  side.otherGeometry = file.otherGeometry;
  side.isPlacedBySform = file.isPlacedBySform;
  side.lacksDirection = KeepsPlace(side.GetFamily()) && !geometry.whyNoSides.empty() &&
                        geometry.axes == Geometry().axes && !file.otherGeometry && !file.isDirectedPlane;
}

void
SetTolerances(LoadedCase & loaded, const Tolerances & tolerances)
{
  SurfaceOptions & options = loaded.options;
  const std::string option = Message("--tolerance for {}", loaded.files.reference);
  if (tolerances.usual)
    options.tolerance = InUnit(option, *tolerances.usual, loaded.unit);
  else
    options.usesDefaultTolerance = loaded.unit > 0;
  for (const TypedLength & tolerance : tolerances.further)
    options.furtherTolerances.push_back(InUnit(option, tolerance, loaded.unit));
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
ReadFile(Segmentation & side, const Settings & settings, const Reporter & reporter)
{
  const Reader & reader = side.readers.front();
  const bool isLabelMap = ReadsWithoutLevel(side, reader, settings);
  if (!isLabelMap)
    side.volume.pixels = ReadLabels(reader, settings).pixels;
  if (side.volume.components > 1 && reader.GetSegmentFields().empty())
    LabelChannels(side, reporter);
  WarnOfInput(reader, settings.sampling.empty() && !side.hasBorrowedDepth, reporter);
  if (settings.level && !isLabelMap && side.volume.components == 1 && !ContentsOf(side.volume, {}).hasForeground)
    reporter.Warn("{} has no voxel above --level {:g}, which applies to both images", side.file, *settings.level);
  if (side.volume.components > 1)
  {
    side.runs = RunsOf(side.volume, side.segments);
    side.volume = PaintedHeader(side.volume, side.segments);
  }
}

/** Whether any row, any region or the ignored label needs this label of one image. */
bool
IsNeeded(const LoadedCase & loaded, bool isOfReference, std::int64_t label)
{
  if (!loaded.rows || (isOfReference && label == loaded.options.ignoredLabel))
    return true;
  const auto isItsRow = [&](const Row & row)
  { return label == (isOfReference ? row.metrics.labels.reference : row.metrics.labels.prediction); };
  const auto holdsIt = [&](const LabelRegion & region)
  {
    const std::vector<std::int64_t> & labels = isOfReference ? region.labels : region.predictionLabels;
    return std::count(labels.begin(), labels.end(), label) > 0;
  };
  const std::vector<LabelRegion> & regions = loaded.options.regions;
  return std::any_of(loaded.rows->begin(), loaded.rows->end(), isItsRow) ||
         std::any_of(regions.begin(), regions.end(), holdsIt);
}

/** One file to read: a whole side of a case, or one of its masks. */
struct Part
{
  Segmentation * side;
  std::size_t mask;
};

Task
TaskFor(const Part & part, const Settings & settings, const Reporter & reporter)
{
  const auto read = [part, &settings](unsigned int threads, const Reporter & held)
  {
    const ItkWarnings warnings(held);
    Settings own = settings;
    own.context.threads = threads;
    if (part.side->isMaskFolder)
      part.side->runs[part.mask] = ReadMask(part.side->readers[part.mask], own);
    else
      ReadFile(*part.side, own, held);
  };
  return HoldingWarnings(read, reporter);
}
} // namespace

LoadedCase
OpenImages(const CaseFiles & files, const Scoring & scoring, double unit, const Reporter & reporter)
{
  const ItkWarnings warnings(reporter);
  LoadedCase loaded;
  loaded.files = files;
  OpenSide(loaded.reference, files.reference, scoring);
  if (files.prediction.empty())
    loaded.prediction = loaded.reference;
  else
    OpenSide(loaded.prediction, files.prediction, scoring);
  loaded.options.background = scoring.foreground.background;
  loaded.options.ignoreGeometry = scoring.ignoreGeometry;
  loaded.options.ignoresShear = CountsVoxels(scoring);
  ShareGrid(loaded, scoring, unit);
  loaded.options.millimetresPerUnit = loaded.unit > 0 ? loaded.unit : std::numeric_limits<double>::quiet_NaN();
  return loaded;
}

LoadedCase
OpenCase(const CaseFiles & files, const Scoring & scoring, bool isOneOfMany, double unit, const Reporter & reporter)
{
  LoadedCase loaded = OpenImages(files, scoring, unit, reporter);
  SurfaceOptions & options = loaded.options;
  options.percentile = scoring.percentile;
  options.combine = scoring.combine;
  options.weighting = scoring.weighting;
  options.listsPoints = scoring.listsPoints;
  SetTolerances(loaded, scoring.tolerances);
  SettleNames(loaded, scoring);
  MatchChosen(loaded, scoring, isOneOfMany, reporter);
  MatchRegions(loaded, scoring, reporter);
  return loaded;
}

Demand
DemandOf(const LoadedCase & opened)
{
  // The engine's scratch depends on the surfaces, which no header tells. Anatomy needs less than this.
  constexpr double scratchPerVoxel = 2;
  Demand demand;
  for (const Segmentation * side : { &opened.reference, &opened.prediction })
  {
    double stored = 0;
    for (const Reader & reader : side->readers)
      stored = std::max(stored, PixelBytes(reader.GetHeader()));
    const auto voxels = static_cast<double>(VoxelCount(side->volume.geometry));
    // Channels and layers are put in another order as they are read, and then become labels.
    demand.bytes += side->volume.components > 1 ? 2 * stored + sizeof(std::uint32_t) * voxels : stored;
    demand.bytes += scratchPerVoxel * voxels + (side->isMaskFolder ? PixelBytes(side->volume) : 0);
    if (side->isMaskFolder)
      demand.bytesPerThread = std::max(demand.bytesPerThread, stored);
  }
  return demand;
}

void
ReadImages(LoadedCase & opened, const Scoring & scoring, const Reporter & reporter)
{
  std::vector<Segmentation *> sides{ &opened.reference };
  if (!opened.files.prediction.empty())
    sides.push_back(&opened.prediction);
  std::vector<Part> parts;
  for (Segmentation * side : sides)
    for (std::size_t at = 0; at < side->readers.size(); ++at)
      if (!side->isMaskFolder || IsNeeded(opened, side == &opened.reference, side->segments[at].number))
        parts.push_back({ side, at });
  RunInOrder(parts.size(),
             ThreadsOf(scoring),
             std::numeric_limits<double>::infinity(),
             [&](std::size_t at) { return TaskFor(parts[at], scoring, reporter); });

  for (Segmentation * side : sides)
    if (side->isMaskFolder)
    {
      WarnOfInput(side->readers.front(), scoring.sampling.empty() && !side->hasBorrowedDepth, reporter);
      LayMasks(*side);
    }
  if (opened.files.prediction.empty())
    opened.prediction = opened.reference;
}

void
ReadCase(LoadedCase & opened, const Scoring & scoring, const Reporter & reporter)
{
  ReadImages(opened, scoring, reporter);
  CheckRegions(opened, scoring);
  if (scoring.ComparesAll())
    MatchAll(opened, scoring, reporter);
}
} // namespace gpudistance::app
