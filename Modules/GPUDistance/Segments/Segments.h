#ifndef gpudistance_app_Segments_h
#define gpudistance_app_Segments_h

#include "IO/Reader.h"

#include <set>

/** \file
 * What the header of a 3D Slicer segmentation says of its segments. Those that overlap lie in different layers, which
 * are a voxel's components. */

namespace gpudistance::app
{
struct Segment
{
  /** What the keys of its fields start with, such as `Segment3_`. */
  std::string prefix;
  std::string name;
  unsigned int layer = 0;
  /** What its voxels hold in its layer. */
  std::int64_t value = 1;
  /** What users know it by: its value or, if an earlier segment has that too, the next number above all others. */
  std::int64_t number = 1;
};

/** In the file's order. */
using Segments = std::vector<Segment>;

/** Empty for an image that is no segmentation. Throws if the header contradicts itself. */
Segments
SegmentsOf(const Reader & reader);

/** Whether 3D Slicer loads a file of this name as a segmentation: it ends in `.seg.nrrd` or `.seg.nhdr`, or Slicer has
 * made it up for a module's segmentation node. */
bool
IsNamedAsSegmentation(const Path & path);

/** Null if there is none. */
const Segment *
FindSegment(const Segments & segments, std::int64_t number);

/** The names that are not empty. */
std::set<std::string>
NamesOf(const Segments & segments);

/** Each name once and in quotes, for a message. */
std::string
NamesText(const Segments & segments);

/** The names in texts such as `liver, lung`, each once. A comma stays where it is a part of a `known` name. */
std::vector<std::string>
SplitNames(const std::vector<std::string> & texts, const std::set<std::string> & known);
} // namespace gpudistance::app

#endif
