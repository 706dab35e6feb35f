#ifndef gpudistance_app_Inspection_h
#define gpudistance_app_Inspection_h

#include "IO/Format.h"
#include "IO/StoredGeometry.h"

#include <functional>
#include <optional>

/** \file
 * What a file's header says, and how to get its voxels: one function a format. NRRD, NIfTI, TIFF and PNG go straight
 * to the library under ITK's reader. Those readers refuse many masks as people save them, take cut-off files for whole
 * ones, skip gzip's checksum, and allocate whatever a header claims.
 *
 * What is wrong with a file is thrown as a Failure whose text follows "cannot read FILE: ". */

namespace gpudistance::app
{
enum class Encoding : std::uint8_t
{
  /** The file has at least one byte for each of the payload's. */
  Plain,
  /** Numbers with white space between them. The payload's length counts the numbers. */
  Words,
  /** A zlib or gzip stream. */
  Deflate
};

/** The voxels that a header promises, and where. */
struct Payload
{
  Path file;
  std::uint64_t offset = 0;
  /** In bytes, after decoding. */
  double length = 0;
  Encoding encoding = Encoding::Plain;
};

/** Texts that each follow a file's name in a warning. */
using Remarks = std::vector<std::string>;

struct Inspection
{
  /** Has no pixels. */
  Volume header;
  std::optional<Geometry> otherGeometry;
  StoredGeometry stored;
  Fields fields;
  /** Empty for a format that has been checked already. */
  std::vector<Payload> payloads;
  /** Each spacing in the header that is 0 or not finite. */
  std::array<std::optional<double>, 3> badSpacing;
  /** Why the spacing may not be the one that was meant, as a remark. */
  std::string spacingDoubt;
  Remarks remarks;
  /** Such as `time points`, where that is what the file calls the slices. */
  std::string slicesAre;
  /** Whether `decode` gives all the voxels of one component before those of the next. */
  bool hasImagePerComponent = false;
  /** Gives a copy of the header its pixels, and remarks on why 0 may not be their background. The payloads must have
   * been checked. */
  std::function<void(Volume &, Remarks &)> decode;
};

/** These are quick: they decode no voxels, unless the header alone leaves the image's size open. */
Inspection
InspectMeta(const Path & path);
Inspection
InspectNifti(const Path & path);
Inspection
InspectNrrd(const Path & path);
Inspection
InspectPng(const Path & path);
Inspection
InspectTiff(const Path & path, bool withChannels);
/** For each of the formats that are only read. */
Inspection
InspectWithItk(const Path & path);

/** Sets the size and the dimension. Throws if a side is out of range, or if one after the third is not 1. */
void
SetSides(Geometry & geometry, const std::vector<double> & sides);

/** The same, but one axis after the third may be longer, if a voxel has one value. That axis gives the components. */
void
SetSidesAndChannels(Inspection & inspection, std::vector<double> sides);

/** A negative spacing flips the axis, one that is 0 or not finite stays 1, and such a direction stays as it is. */
void
SetAxis(Inspection & inspection, unsigned int axis, double spacing, const Triple & direction);

/** The short decimal that a number was before it went through float32, or else the number. */
double
WithoutFloatNoise(double number);

/** The equal shares of `whole` in `count` files beside it, whose names are `pattern` with a number for its `%d`. */
std::vector<Payload>
NumberedPayloads(const Payload & whole,
                 const std::string & pattern,
                 std::int64_t first,
                 std::int64_t step,
                 std::int64_t count);

/** The millimetres in the unit that a file names, or 0 for pixels. So too for an unknown unit, which casts doubt on the
 * spacing. */
double
UnitOf(const std::string & name, Inspection & inspection);

/** Throws if a header's field has a decimal comma, at which the libraries would end the number. */
void
CheckDecimalPoints(const std::string & header, const std::string & field);

/** Throws if a header starts with UTF-8's byte order mark, which the libraries take for a part of its first word. */
void
CheckNoByteOrderMark(const Path & header);

/** Whether the voxels are in other files than `header`. */
bool
IsDetached(const Inspection & inspection, const Path & header);

/** The keys of the lines that look like fields, near the start of what follows a header. */
std::vector<std::string>
LateFields(std::istream & rest);

/** `end` is where the libraries stop reading a detached header. */
void
RemarkOnLateFields(Inspection & inspection, const std::vector<std::string> & keys, const char * end);

/** Throws unless all of the payload is there. It needs little memory, but decodes all of a compressed stream. */
void
CheckPayload(const Payload & payload);

/** The formats that are their own index: these check that every part that a file lists is there. */
void
CheckPng(const Path & path);

struct TiffPages
{
  /** Whether each is a slice, and no thumbnail or mask. */
  std::vector<bool> isSlice;
  /** The code of the first slice's. libtiff drops those that the standard lacks. */
  std::uint64_t resolutionUnit = 0;
};

TiffPages
CheckTiff(const Path & path);

/** The most bytes that one byte of a deflate stream can stand for. */
constexpr double DeflateRatio = 1032;

[[noreturn]] void
ThrowCutOff(const std::string & evidence);

[[noreturn]] void
ThrowDamaged(const std::string & evidence);

[[noreturn]] void
ThrowBadPixelType();

/** For a file that no longer is what its header was found to be. */
[[noreturn]] void
ThrowChanged();
} // namespace gpudistance::app

#endif
