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
  const Segments segments = SegmentsOf(reader);
  if (segments.empty())
    return;
  SplitNames({ bytes, NamesText(segments) }, NamesOf(segments));
  const Volume layers = reader.Read();
  const Volume painted = Paint(PaintedHeader(layers, segments), layers, segments);
  FieldsFor(painted, segments, reader.GetSegmentFields());
  FieldsFor(layers, segments, reader.GetSegmentFields());
}
} // namespace

GPUDISTANCE_FUZZ(Read)
} // namespace gpudistance::app
