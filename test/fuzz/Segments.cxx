// The segments of a 3D Slicer segmentation. The input is a part of its header, and also a list of names.
#include "Fuzzer.h"
#include "Segments/Layers.h"

namespace gpudistance::app
{
namespace
{
void
Read(const std::string & bytes)
{
  const std::string start = "NRRD0004\ntype: uchar\ndimension: 4\nsizes: 2 2 2 1\nkinds: list domain domain domain\n"
                            "encoding: raw\n";
  const Reader reader(SavedAs("in.seg.nrrd", start + bytes + "\n\n\1\1\2\3\4\1\2\2"));
  Segments segments = SegmentsOf(reader);
  // A reference geometry may ask for any size, which the programs hold against the memory.
  if (segments.empty() || PixelBytes(reader.GetHeader()) > 1e6)
    return;
  SplitNames({ bytes, NamesText(segments) }, NamesOf(segments));
  const Volume layers = reader.Read();
  const Volume painted = Paint(PaintedHeader(layers, segments), layers, segments);
  FieldsFor(painted, segments, reader.GetSegmentFields());
  FieldsFor(layers, segments, reader.GetSegmentFields());

  const std::vector<Runs> runs = RunsOf(layers, segments);
  Volume separated = layers;
  separated.components = SeparateLayers(segments, runs, std::vector<bool>(segments.size(), true), layers.geometry);
  Draw(separated, segments, runs);
}
} // namespace

GPUDISTANCE_FUZZ(Read)
} // namespace gpudistance::app
