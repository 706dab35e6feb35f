#ifndef gpudistance_app_Preview_Comparison_h
#define gpudistance_app_Preview_Comparison_h

#include "Support/Volume.h"

#include "gpudistance/Surface.h"

/** \file
 * The picture of `compare --preview`. */

namespace gpudistance::app
{
/** A label as an image stores it. For a segment, these are Segment::layer and Segment::value, not its number. */
struct StoredLabel
{
  unsigned int layer = 0;
  std::int64_t value = 1;
};

/** The reference or the prediction, and the structure to show in it. */
struct ComparedStructure
{
  /** The image, with the geometry that it was scored with. Its components are its layers. */
  Volume image;
  /** The structure is the union of these labels, which the image may lack. If the scores count voxels but the image has
   * none of these labels, the metrics have taken 1 and 255 for each other, and so does the picture. */
  std::vector<StoredLabel> labels;
};

struct ComparisonScene
{
  ComparedStructure reference;
  ComparedStructure prediction;
  /** The structure's name, such as `liver (label 5)`, which may be long and hold any bytes. */
  std::string name;
  /** The structure's scores. */
  SurfaceMetrics metrics;
  /** The spacing that was measured with, along the reference's axes. */
  std::vector<double> spacing;
  /** The unit of that spacing and of the distances, as in Geometry. */
  double unit = 1;
  /** The reference's other labels, which are all its values but this one, are drawn faintly around the structure. */
  Value background = 0;
  /** The reference's voxels that count in neither image. */
  std::optional<StoredLabel> ignored{};
  /** As in SurfaceOptions. */
  bool ignoreGeometry = false;
};

/** Draws both outlines of one structure in the slices through its worst place, which is marked, with the structure's
 * name and its Hausdorff distance. Without such a place, as for a missed label, the slices cut through the structure.
 * SurfaceDistances() must have accepted the two images. Write() saves the result as a PNG. */
Volume
DrawComparison(const ComparisonScene & scene);
} // namespace gpudistance::app

#endif
