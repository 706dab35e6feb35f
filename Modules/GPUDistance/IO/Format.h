#ifndef gpudistance_app_Format_h
#define gpudistance_app_Format_h

#include "Support/Volume.h"

#include <filesystem>
#include <string_view>

/** \file
 * The file formats, which are recognised by the ends of file names, and what each can hold. A detached header is one
 * whose voxels are in a second file, the data file. */

namespace gpudistance::app
{
using Path = std::filesystem::path;

enum class Family : std::uint8_t
{
  Nrrd,
  Nifti,
  Meta,
  Tiff,
  Png,
  // The formats from here on are only read.
  Bmp,
  Gipl,
  Mgh,
  Minc,
  Mrc,
  Vtk
};

/** The limit that libpng sets. */
constexpr std::size_t LongestPngSide = 1000000;

/** A suffix, and the format that it stands for. */
struct Format
{
  std::string_view suffix;
  Family family;
  /** The suffix of the second file of a pair, without and with compression. Empty for a single file. */
  std::string_view companion{};
  std::string_view compressedCompanion{};
};

/** Returns the format that a name ends in, in upper or lower case. Null if it is not supported. */
const Format *
FindFormat(const Path & path);

/** Works as FindFormat() does, but throws if the format is not supported. */
const Format &
FormatOf(const Path & path);

/** Returns a name for messages, such as `NIfTI`. */
const char *
FamilyName(Family family);

/** Whether the format stores an origin and directions. */
constexpr bool
KeepsPlace(Family family)
{
  return family != Family::Tiff && family != Family::Png && family != Family::Bmp;
}

/** Whether the name ends in `.ome.tif` or `.ome.tiff`, and so promises an OME description. */
bool
NamesOme(const Path & path);

constexpr bool
OmeHolds(PixelType type)
{
  return type != PixelType::Int64 && type != PixelType::UInt64;
}

/** Returns `path` with another suffix in place of its format's. */
Path
WithSuffix(const Path & path, std::string_view suffix);

/** Returns the usual names of the files that writing `path` makes, with `path` last. Throws if the format cannot be
 * written, or cannot be compressed under that name. */
std::vector<Path>
FilesWritten(const Path & path, bool compress);

/** Throws if a detached header at `path` could not name its data file, or if the only possible name of that file
 * belongs to another image. */
void
CheckHeaderCanName(const Path & path);

/** Works as FilesWritten() does, but the data file gets another name if its usual one belongs to another image. */
std::vector<Path>
FreeFilesFor(const Path & path, bool compress);

/** Throws unless the format of `path` can hold the voxels of a volume like `header`. */
void
CheckFormatHolds(const Path & path, const Volume & header);

/** Lists what the format of `path` cannot keep of the geometry, such as `origin, direction`. Empty if it keeps all. */
std::string
GeometryLost(const Path & path, const Geometry & geometry);
} // namespace gpudistance::app

#endif
