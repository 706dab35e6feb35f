#include "IO/Format.h"

#include "Support/Errors.h"

#include "gpudistance/Units.h"
#include "itksys/SystemTools.hxx"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
constexpr std::array Formats{
  Format{ ".nrrd", Family::Nrrd },
  Format{ ".nhdr", Family::Nrrd, ".raw", ".raw.gz" },
  Format{ ".nii", Family::Nifti },
  Format{ ".nii.gz", Family::Nifti },
  Format{ ".hdr", Family::Nifti, ".img", ".img" },
  Format{ ".img", Family::Nifti, ".hdr", ".hdr" },
  Format{ ".hdr.gz", Family::Nifti, ".img.gz", ".img.gz" },
  Format{ ".img.gz", Family::Nifti, ".hdr.gz", ".hdr.gz" },
  Format{ ".mha", Family::Meta },
  Format{ ".mhd", Family::Meta, ".raw", ".zraw" },
  Format{ ".ome.tif", Family::Tiff },
  Format{ ".ome.tiff", Family::Tiff },
  Format{ ".tif", Family::Tiff },
  Format{ ".tiff", Family::Tiff },
  Format{ ".png", Family::Png },
  Format{ ".bmp", Family::Bmp },
  Format{ ".gipl", Family::Gipl },
  Format{ ".gipl.gz", Family::Gipl },
  Format{ ".mgh", Family::Mgh },
  Format{ ".mgz", Family::Mgh },
  Format{ ".mnc", Family::Minc },
  Format{ ".mrc", Family::Mrc },
  Format{ ".vtk", Family::Vtk },
};

constexpr const char * WrittenFormats = "NRRD (.nrrd, .nhdr), NIfTI (.nii, .nii.gz, .hdr), MetaImage (.mha, .mhd), "
                                        "TIFF (.tif, .tiff) or PNG (.png)";

// NIfTI-1 counts sides in 16 signed bits, and libtiff before 4.5 counts pages in 16 unsigned ones.
constexpr std::size_t LongestNiftiSide = 32767;
constexpr std::size_t MostTiffPages = 65535;

/** Describes what the format of `path` cannot hold of a volume. Empty if it can hold the volume. */
std::string
Obstacle(const Path & path, const Volume & header)
{
  const Family family = FormatOf(path).family;
  const auto & size = header.geometry.size;
  const std::size_t longest = *std::max_element(size.begin(), size.end());
  if (family == Family::Nifti && longest > LongestNiftiSide)
    return Message("a side of {} voxels", longest);
  // The spacing could be converted to a unit that NIfTI has. But real values may be distances, which would then no
  // longer be in the header's unit.
  if (const double unit = header.geometry.unit;
      family == Family::Nifti && unit != 0 && unit != 1e-3 && unit != 1 && unit != 1000 &&
      (header.type == PixelType::Float32 || header.type == PixelType::Float64))
    return "values in the unit " + UnitName(unit);
  if (family != Family::Tiff && family != Family::Png)
    return {};

  if (header.components > 1)
    return "a vector in each voxel";
  if (size[2] > (family == Family::Tiff ? MostTiffPages : 1))
    return Message("{} slices", size[2]);
  if (family == Family::Png && longest > LongestPngSide)
    return Message("a side of {} voxels", longest);
  const bool isInPng = header.type == PixelType::UInt8 || header.type == PixelType::UInt16;
  const bool holdsType = family == Family::Png ? isInPng : !NamesOme(path) || OmeHolds(header.type);
  return holdsType ? "" : Message("{} values", PixelTypeName(header.type));
}
} // namespace

const Format *
FindFormat(const Path & path)
{
  const std::string name = itksys::SystemTools::LowerCase(path.filename().string());
  for (const Format & format : Formats)
    if (itksys::SystemTools::StringEndsWith(name, std::string(format.suffix).c_str()))
      return &format;
  return nullptr;
}

const Format &
FormatOf(const Path & path)
{
  if (const Format * format = FindFormat(path))
    return *format;
  throw Failure(
    "{} names no known format; use {}, or as input .bmp, .gipl, .mgz, .mnc, .mrc or .vtk", path, WrittenFormats);
}

const char *
FamilyName(Family family)
{
  constexpr std::array names{ "NRRD", "NIfTI", "MetaImage", "TIFF", "PNG", "BMP", "GIPL", "MGH", "MINC", "MRC", "VTK" };
  return names[static_cast<std::size_t>(family)];
}

bool
NamesOme(const Path & path)
{
  return FormatOf(path).suffix.substr(0, 4) == ".ome";
}

Path
WithSuffix(const Path & path, std::string_view suffix)
{
  const std::string name = path.string();
  return name.substr(0, name.size() - FormatOf(path).suffix.size()).append(suffix);
}

std::vector<Path>
FilesWritten(const Path & path, bool compress)
{
  const Format & format = FormatOf(path);
  if (format.family > Family::Png)
    throw Failure("cannot write {}: {} is only read; use {}", path, FamilyName(format.family), WrittenFormats);
  if (compress && format.family == Family::Nifti && Path(format.suffix).extension() != ".gz")
    throw UsageError("--compress cannot apply to {}: NIfTI goes by its name, so end that in .nii.gz", path);
  if (format.companion.empty())
    return { path };
  std::string companion(compress ? format.compressedCompanion : format.companion);
  // A NIfTI header does not name its data file. Readers look for a suffix in the same letter case as the header's.
  if (format.family == Family::Nifti && WithSuffix(path, format.suffix) != path)
    companion = itksys::SystemTools::UpperCase(companion);
  return { WithSuffix(path, companion), path };
}

void
CheckFormatHolds(const Path & path, const Volume & header)
{
  const char * format = NamesOme(path) ? "OME-TIFF" : FamilyName(FormatOf(path).family);
  if (const std::string obstacle = Obstacle(path, header); !obstacle.empty())
    throw Failure("cannot write {}: {} cannot hold {}; use .nrrd or .mha", path, format, obstacle);
}

std::string
GeometryLost(const Path & path, const Geometry & geometry)
{
  std::string lost;
  if (const Family family = FormatOf(path).family; !KeepsPlace(family))
  {
    const Geometry plain;
    lost += geometry.origin != plain.origin ? ", origin" : "";
    lost += geometry.axes != plain.axes ? ", direction" : "";
    const bool isStack = family == Family::Tiff && geometry.size[2] > 1;
    lost += geometry.spacing[2] != plain.spacing[2] && !isStack ? ", spacing along z" : "";
  }
  return lost.erase(0, 2);
}
} // namespace gpudistance::app
