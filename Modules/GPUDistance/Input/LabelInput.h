#ifndef gpudistance_app_LabelInput_h
#define gpudistance_app_LabelInput_h

#include "IO/Reader.h"
#include "Input/Settings.h"
#include "Segments/Segments.h"

#include "gpudistance/Distance.h"

namespace gpudistance::app
{
/** The input of a command: a plain label image, or a segmentation with any number of layers. The volumes have no pixels
 * until Read() is called. */
struct LabelInput
{
  /** Needs only the header. Adds the numbers of all that was chosen by name to the labels of the settings.
   * Throws if a chosen label or segment cannot be in the file. */
  LabelInput(const Reader & file, Settings & chosen);

  /** Reads the voxels. Throws if a chosen label is neither a segment of a segmentation nor a value in the image. */
  void
  Read(const Reporter & reporter);

  /** Warns if the image has no foreground, or no background, and says what `outcome` that has. */
  void
  WarnIfLacks(Target target, const std::string & outcome, const Reporter & reporter) const;

  [[nodiscard]] bool
  IsChosen(const Segment & segment) const;

  /** Flattens layers to one label a voxel. Where segments overlap, a chosen one wins, and otherwise the later one. */
  [[nodiscard]] Volume
  Flatten(const Volume & layers) const;

  /** The labels of one layer, chosen or not. Returns nothing if the layer holds no chosen segment. */
  [[nodiscard]] std::optional<Volume>
  LayerIfChosen(unsigned int layer) const;

  const Reader & reader;
  const Settings & settings;
  /** The labels that the user chose by number. */
  Foreground typed;
  /** The segments of a segmentation, or the named labels of a label map. */
  Segments segments;
  /** The header fields of a segmentation. */
  Fields fields;
  /** The image as the file stores it, with one component for each layer. */
  Volume stored;
  /** The image with one label a voxel, as Flatten() gives it. */
  Volume labels;
  Contents contents;
};

/** The segments of a segmentation, or else the named labels of a label map. A level replaces a label map's labels, and
 * so drops their names. */
Segments
SegmentsOrNamesOf(const Reader & reader, const Settings & settings);

/** The numbers of all the segments that have this name. */
std::vector<std::int64_t>
NumbersNamed(const Segments & segments, const std::string & name);
} // namespace gpudistance::app

#endif
