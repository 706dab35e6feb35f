#include "Commands/Shared/ReshapeCommand.h"

#include "Input/ReadLabels.h"
#include "Segments/LabelTables.h"
#include "Segments/Layers.h"
#include "Support/LabelChoice.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
/** Draws one segment into an image that covers only a box of `whole`. The segment's voxels hold its number. */
Volume
DrawAlone(Segment segment, const Runs & runs, const Box & box, const Volume & whole)
{
  segment.layer = 0;
  segment.value = segment.number;
  const Volume part{ GeometryOf(box, whole.geometry), whole.type, 1, nullptr };
  return Draw(part, { segment }, { Reframed(runs, BoxOf(whole.geometry), box) });
}

/** The bounding box with one more voxel on each side, as far as the image goes. That gives the segment its surface, and
 * keeps the engine from taking a thin box for a plane. */
Box
BoxAround(const Runs & runs, const Geometry & image)
{
  Box box;
  for (const Run & run : runs)
    box = Union(box, BoxOf(run, image));
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    --box.first[axis];
    ++box.last[axis];
  }
  return Intersection(box, BoxOf(image));
}
} // namespace

void
ReshapeCommand::CheckOptions()
{
  for (const Value & label : settings.foreground.labels)
    CheckIsNoBackground(label, settings.foreground.background);
}

void
ReshapeCommand::Prepare(const Reader & reader)
{
  const Segments segments = SegmentsOrNamesOf(reader, settings);
  for (const std::string & chosen : settings.labelNames)
    for (const std::int64_t number : NumbersNamed(segments, chosen))
      CheckIsNoBackground(number, settings.foreground.background);
}

bool
ReshapeCommand::MayOverlap(const LabelInput & input) const
{
  if (!IsSegmentation(input.segments))
    return false;
  if (input.stored.components > 1)
    return true;
  if (!IsNamedAsSegmentation(outputFile) || AsPixel<std::int64_t>(settings.foreground.background) != 0)
    return false;
  // A label that belongs to no segment would be lost among layers.
  const std::set<std::int64_t> labels = LabelsIn(input.labels);
  const auto isKnown = [&](std::int64_t label) { return label == 0 || FindSegment(input.segments, label) != nullptr; };
  return std::all_of(labels.begin(), labels.end(), isKnown);
}

Result
ReshapeCommand::ChangeEachSegment(LabelInput & input, const Reporter & reporter, const SegmentChange & change) const
{
  const Geometry & geometry = input.stored.geometry;
  const Volume painted = PaintedHeader(input.stored, input.segments);
  const Box whole = BoxOf(geometry);
  std::vector<Runs> runs = RunsOf(input.stored, input.segments);
  std::vector<bool> chosen;
  Result result = Describe(input.stored);
  for (std::size_t at = 0; at < runs.size(); ++at)
  {
    const Segment & segment = input.segments[at];
    chosen.push_back(input.IsChosen(segment));
    if (!chosen[at] || runs[at].empty())
      continue;
    Box box = BoxAround(runs[at], geometry);
    if (change.withRoom)
      box = Intersection(change.withRoom(segment.number, box, DrawAlone(segment, runs[at], box, painted)), whole);

    const Volume alone = DrawAlone(segment, runs[at], box, painted);
    Volume changed = alone;
    Allocate(changed);
    const Context context = ContextOf(settings, reporter.ForPart(at, runs.size()));
    result.AddReport(change.call(segment.number, ViewOf(alone, settings), ViewOf(changed), context));
    runs[at] = Reframed(RunsIn(changed, 0)[segment.number], box, whole);
  }

  if (change.overwrites)
    Overwrite(runs, chosen, geometry);
  result.image.components = SeparateLayers(input.segments, runs, chosen, geometry);
  CheckMemory(input.reader, PixelBytes(input.stored) + 2 * PixelBytes(painted) + PixelBytes(result.image));
  result.image = Draw(result.image, input.segments, runs);
  return result;
}
} // namespace gpudistance::app
