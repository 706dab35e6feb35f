#ifndef gpudistance_app_Segments_h
#define gpudistance_app_Segments_h

#include "IO/Reader.h"

#include <set>

/** \file
 * The segments that the header of a 3D Slicer segmentation lists. Segments that overlap are stored in different layers,
 * and the layers are the image's components. */

namespace gpudistance::app
{
struct Segment
{
  /** The start of the keys of its header fields, such as `Segment3_`. */
  std::string prefix;
  std::string name;
  unsigned int layer = 0;
  /** The value of its voxels in its layer. */
  std::int64_t value = 1;
  /** The label that users see. It is the value or, if an earlier segment has that value too, a new and higher number.
   */
  std::int64_t number = 1;
};

/** The segments of a file, in the order of its header. */
using Segments = std::vector<Segment>;

/** Parses a file's segments. Empty if the image is not a segmentation. Throws if the header contradicts itself. */
Segments
SegmentsOf(const Reader & reader);

/** Whether 3D Slicer loads a file of this name as a segmentation: it ends in `.seg.nrrd` or `.seg.nhdr`, or Slicer has
 * made it up for a module's segmentation node. */
bool
IsNamedAsSegmentation(const Path & path);

/** Returns the segment that has this number, or null. */
const Segment *
FindSegment(const Segments & segments, std::int64_t number);

/** Returns the segments' names, except empty ones. */
std::set<std::string>
NamesOf(const Segments & segments);

/** Lists each name once and in quotes, for a message. */
std::string
NamesText(const Segments & segments);

/** Splits texts such as `liver, lung` into distinct names. A comma that is part of a `known` name does not split it. */
std::vector<std::string>
SplitNames(const std::vector<std::string> & texts, const std::set<std::string> & known);
} // namespace gpudistance::app

#endif
