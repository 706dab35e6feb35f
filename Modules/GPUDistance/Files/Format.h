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
  Png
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

/** Whether its files hold an origin and directions. */
constexpr bool
KeepsPlace(Family family)
{
  return family != Family::Tiff && family != Family::Png;
}

/** `path` with its format's suffix exchanged for another. */
Path
WithSuffix(const Path & path, std::string_view suffix);

/** The files that writing `path` makes, itself last. Throws if the name does not allow what is asked. */
std::vector<Path>
FilesWritten(const Path & path, bool compress);

/** Throws if the detached header at `path` would misname its data file. */
void
CheckHeaderCanName(const Path & path);

/** Throws unless the format of `path` can hold the voxels of a volume like `header`. */
void
CheckFormatHolds(const Path & path, const Volume & header);

/** What the format of `path` cannot keep of the geometry, in words. Empty if it keeps all. */
std::string
GeometryLost(const Path & path, const Geometry & geometry);
} // namespace gpudistance::app

#endif
