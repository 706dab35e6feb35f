#ifndef gpudistance_app_Inspection_h
#define gpudistance_app_Inspection_h

#include "IO/LabelTable.h"
#include "IO/Payload.h"

#include <functional>
#include <optional>

/** \file
 * An inspection is what a file's header says, and how to read its voxels. Each format's folder makes one, with the
 * helpers here. Most formats use the library under ITK's reader directly, since ITK's readers refuse many masks as
 * people save them, take cut-off files for whole ones, and allocate whatever a header claims.
 *
 * Errors are thrown as a Failure whose text continues "cannot read FILE: ". A warning or a doubt is a phrase that
 * follows the file's name, such as "has no voxel size along z". */

struct nifti_1_header;

namespace gpudistance::app
{
/** How a file states its geometry. An output of the same format states it in the same way, so that other programs show
 * both in the same place, whichever fields they use. */
struct StoredGeometry
{
  /** The header of a NIfTI file, with its two transforms and its unit. */
  std::shared_ptr<const nifti_1_header> nifti;
  /** The geometry that was read from that header. A padded result has another one. */
  Geometry geometry;
  /** Whether a TIFF has its unit in an ImageJ description. */
  bool isCalibratedForImageJ = false;
};

struct Inspection
{
  /** The image without its pixels. */
  Volume header;
  /** A second geometry that the file states and that was not used: a NIfTI file has both a qform and an sform. */
  std::optional<Geometry> otherGeometry;
  /** Whether `header` has the sform of such a file, so that the other geometry is its qform. */
  bool isPlacedBySform = false;
  /** Whether the file is a 2-D NRRD with directions, which are meant although no plane has an anatomical space. */
  bool isDirectedPlane = false;
  StoredGeometry stored;
  /** The key and value pairs of a NRRD header. */
  Fields fields;
  /** The names of a label map's labels, from a NIfTI extension or from the fields of a NRRD. */
  LabelTable labelTable;
  /** Why a label table in the file was left out. It is among the warnings too. Usually empty. */
  std::string labelTableFault;
  /** For each axis, the file's spacing if that is 0 or not finite, and so was replaced by 1. */
  std::array<std::optional<double>, 3> badSpacing;
  /** Why the spacing may not be the one that was meant. Usually empty. */
  std::string spacingDoubt;
  /** Other things in the file that could be understood in two ways, and which way was taken. */
  std::vector<std::string> warnings;
  /** What a TIFF calls its pages, such as `time points` or `channels`. Empty if they are slices. */
  std::string pageMeaning;

  /** Where the voxels are. Empty if the format's library finds them. */
  std::vector<Payload> payloads;
  /** Whether the payloads have the opposite byte order to this machine. */
  bool swapBytes = false;
  /** The distance between two components of one voxel in the file, in values. */
  std::size_t componentStride = 1;
  /** If set, this reads the pixels in place of ReadPayloads(). If 0 may not be the background, it stores the reason. */
  std::function<void(Volume &, std::string & backgroundDoubt)> decode;
};

/** Reads the image that was inspected. The components of each voxel end up next to each other. */
Volume
ReadVoxels(const Inspection & inspection, std::string & backgroundDoubt);

/** Returns the pixel type of this kind, which is `uint`, `int` or `float`, and size. Throws if there is none. */
PixelType
PixelTypeFor(const char * kind, std::size_t bytes);

/** Sets the size and the dimension. Throws if a side is out of range, or if a side after the third is not 1. */
void
SetSides(Geometry & geometry, const std::vector<double> & sides);

/** Works as SetSides() does, but in a scalar image one further axis may be longer than 1. It gives the components. */
void
SetSidesAndChannels(Inspection & inspection, std::vector<double> sides);

/** Sets an axis's spacing and direction. A negative spacing flips the axis. A spacing or a direction that is 0 or not
 * finite is left at its default. */
void
SetAxis(Inspection & inspection, unsigned int axis, double spacing, const Triple & direction);

/** Returns the short decimal that a number was before it was rounded to float32, or else the number itself. */
double
WithoutFloatNoise(double number);

/** Returns the millimetres in a named unit, or 0 for pixels. An unknown unit also gives 0, and sets `spacingDoubt`. */
double
UnitOf(const std::string & name, Inspection & inspection);

/** Throws if a field of a text header has a decimal comma, where the libraries would end the number. */
void
CheckDecimalPoints(const std::string & header, const std::string & field);

/** Throws if a text header starts with a byte order mark, which the libraries take for a part of the first word. */
void
CheckNoByteOrderMark(const Path & header);

/** Returns the keys of the lines that look like fields in the text just after the end of a header. If the voxels are in
 * another file, it also warns that those lines are ignored. `end` says what ends a header. */
std::vector<std::string>
FindLateFields(Inspection & inspection, const Path & header, std::istream & rest, const char * end);

/** Whether the voxels are in another file than the header. */
bool
IsDetached(const Inspection & inspection, const Path & header);
} // namespace gpudistance::app

#endif
