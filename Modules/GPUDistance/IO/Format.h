#ifndef gpudistance_app_Format_h
#define gpudistance_app_Format_h

#include "Support/Volume.h"

#include <filesystem>
#include <string_view>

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
  // These are only read, by ITK's own readers.
  Bmp,
  Gipl,
  Mgh,
  Minc,
  Mrc,
  Vtk
};

/** The limit that libpng sets. */
constexpr std::size_t LongestPngSide = 1000000;

/** What the end of a file's name says. */
struct Format
{
  std::string_view suffix;
  Family family;
  /** The suffix of the second file that is written beside a detached header, without and with compression. */
  std::string_view companion{};
  std::string_view compressedCompanion{};
};

/** The format that a name ends in, in any case. Null if it is none of ours. */
const Format *
FindFormat(const Path & path);

/** The same, but throws if there is none. */
const Format &
FormatOf(const Path & path);

/** Such as `NIfTI`. */
const char *
FamilyName(Family family);

/** Whether its files say where the image lies. */
constexpr bool
KeepsPlace(Family family)
{
  return family != Family::Tiff && family != Family::Png && family != Family::Bmp;
}

/** Whether a TIFF's name promises an OME description. */
bool
NamesOme(const Path & path);

constexpr bool
OmeHolds(PixelType type)
{
  return type != PixelType::Int64 && type != PixelType::UInt64;
}

/** `path` with its format's suffix exchanged for another. */
Path
WithSuffix(const Path & path, std::string_view suffix);

/** The files that writing `path` makes under their usual names, itself last. Throws if the name does not allow what is
 * asked. */
std::vector<Path>
FilesWritten(const Path & path, bool compress);

/** Throws if the detached header at `path` would misname its data file, or if that file can have only a name that
 * another image uses. */
void
CheckHeaderCanName(const Path & path);

/** The same as FilesWritten(), but the data file gets another name if a file that is not the output's own has the
 * usual one. */
std::vector<Path>
FreeFilesFor(const Path & path, bool compress);

/** Throws unless the format of `path` can hold the voxels of a volume like `header`. */
void
CheckFormatHolds(const Path & path, const Volume & header);

/** What the format of `path` cannot keep of the geometry, in words. Empty if it keeps all. */
std::string
GeometryLost(const Path & path, const Geometry & geometry);
} // namespace gpudistance::app

#endif
