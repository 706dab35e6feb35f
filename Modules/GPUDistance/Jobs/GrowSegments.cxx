#include "Jobs/GrowSegments.h"

#include "Jobs/Input.h"
#include "Jobs/Margins.h"
#include "Segments/Layers.h"
#include "Support/PartReporter.h"

namespace gpudistance::app
{
namespace
{
/** Ignores the progress of a step that is only a preparation. */
class Silence : public Reporter
{
public:
  void
  Warn(const std::string & /*line*/) override
  {
  }

  void
  Progress(const std::string & /*step*/, std::optional<double> /*done*/) override
  {
  }
};

/** An image of a box with only this segment, whose voxels hold its number. */
Volume
Alone(Segment segment, const Runs & runs, const Box & box, const Volume & header)
{
  segment.layer = 0;
  segment.value = segment.number;
  const Volume part{ GeometryOf(box, header.geometry), header.type, 1, nullptr };
  return Draw(part, { segment }, { Reframed(runs, BoxOf(header.geometry), box) });
}

/** The box that a segment grows in. It is not cut to the image. */
Box
RoomFor(const Segment & segment, const Runs & runs, const Volume & header, const Measurement & measurement)
{
  Box box;
  for (const Run & run : runs)
    box = Union(box, BoxOf(run, header.geometry));
  // A box one voxel thick would be taken for a plane.
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    --box.first[axis];
    ++box.last[axis];
  }
  box = Intersection(box, BoxOf(header.geometry));

  Box room = BoxForMargin(Alone(segment, runs, box, header), measurement);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    room.first[axis] += box.first[axis];
    room.last[axis] += box.first[axis];
  }
  return room;
}
} // namespace

Box
BoxForMargin(const Volume & labels, const Measurement & measurement)
{
  Silence silence;
  const Padding padding = PaddingForMargin(
    SampledViewOf(labels, measurement), MarginOptionsOf(labels.geometry, measurement), ContextOf(measurement, silence));
  Box box = BoxOf(labels.geometry);
  for (std::size_t axis = 0; axis < padding.low.size(); ++axis)
  {
    box.first[axis] -= padding.low[axis];
    box.last[axis] += padding.high[axis];
  }
  return box;
}

Measured
GrowSegments(const Reader & reader,
             const Volume & layers,
             Segments & segments,
             const std::vector<bool> & chosen,
             const Measurement & measurement,
             Reporter & reporter)
{
  const Volume painted = PaintedHeader(layers, segments);
  const Box whole = BoxOf(layers.geometry);
  std::vector<Runs> runs = RunsOf(layers, segments);
  Measured measured{ { layers.geometry, layers.type, 1, nullptr }, {}, Backend::CPU };

  PartReporter progress(reporter, segments.size());
  for (std::size_t at = 0; at < segments.size(); ++at, progress.Advance())
  {
    if (!chosen[at] || runs[at].empty())
      continue;
    const Segment & segment = segments[at];
    Measurement own = measurement;
    own.foreground.labels = { segment.number };
    const Box box = Intersection(RoomFor(segment, runs[at], painted, own), whole);
    const Measured part = Measure(Alone(segment, runs[at], box, painted), own, false, progress);
    measured.backend = part.backend;
    runs[at] = Reframed(RunsIn(part.result, 0)[segment.number], box, whole);
  }

  if (measurement.overwrite)
    Overwrite(runs, chosen, layers.geometry);
  measured.result.components = SeparateLayers(segments, runs, chosen, layers.geometry);
  CheckMemory(reader, PixelBytes(layers) + 2 * PixelBytes(painted) + PixelBytes(measured.result));
  measured.result = Draw(measured.result, segments, runs);
  return measured;
}
} // namespace gpudistance::app
