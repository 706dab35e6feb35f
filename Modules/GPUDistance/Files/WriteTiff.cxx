#include "Files/Tiff.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
namespace
{
struct Unit
{
  /** As ImageJ spells it. */
  const char * name;
  double millimetres;
  int code;
};

/** That of the input's description. Otherwise centimetres, which ITK reads too. */
Unit
UnitFor(const StoredGeometry & stored)
{
  for (const char * name : { "nm", "micron", "mm", "m" })
    if (MillimetresIn(name) == stored.tiffUnit)
      return { name, stored.tiffUnit, RESUNIT_NONE };
  return { "cm", 10, RESUNIT_CENTIMETER };
}

/** TIFF has no field for the spacing between pages, and none for small units. ImageJ's description has both. */
std::string
DescriptionOf(const Geometry & geometry, const Unit & unit)
{
  const bool isStack = geometry.size[2] > 1;
  if (unit.code != RESUNIT_NONE && (!isStack || geometry.spacing == Geometry().spacing))
    return {};
  // With `images=`, ImageJ would expect nothing between one slice's pixels and the next one's.
  const double spacing = WithoutFloatNoise(geometry.spacing[2] / unit.millimetres);
  const std::string stack = Text("slices=", geometry.size[2], "\nspacing=", RealText(spacing), '\n');
  return Text("ImageJ=1.11a\n", isStack ? stack : "", "unit=", unit.name, '\n');
}

int
SampleFormatOf(PixelType type)
{
  return WithPixelType(type,
                       [](auto zero)
                       {
                         using T = decltype(zero);
                         const int integer = std::is_signed_v<T> ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
                         return std::is_floating_point_v<T> ? SAMPLEFORMAT_IEEEFP : integer;
                       });
}

void
DescribePage(const TiffFile & file, const Volume & volume, const Unit & unit, bool compress)
{
  const Geometry & geometry = volume.geometry;
  TIFFSetField(file, TIFFTAG_IMAGEWIDTH, static_cast<std::uint32_t>(geometry.size[0]));
  TIFFSetField(file, TIFFTAG_IMAGELENGTH, static_cast<std::uint32_t>(geometry.size[1]));
  TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * PixelBytes(volume.type)));
  TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, 1);
  TIFFSetField(file, TIFFTAG_SAMPLEFORMAT, SampleFormatOf(volume.type));
  TIFFSetField(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(file, TIFFTAG_COMPRESSION, compress ? COMPRESSION_ADOBE_DEFLATE : COMPRESSION_NONE);
  // An image that was in pixels stays in pixels.
  const bool isPlain = geometry.spacing == Geometry().spacing;
  TIFFSetField(file, TIFFTAG_RESOLUTIONUNIT, isPlain ? RESUNIT_NONE : unit.code);
  const double length = isPlain && unit.code != RESUNIT_NONE ? 1 : unit.millimetres;
  TIFFSetField(file, TIFFTAG_XRESOLUTION, length / geometry.spacing[0]);
  TIFFSetField(file, TIFFTAG_YRESOLUTION, length / geometry.spacing[1]);
}

bool
WritePages(const TiffFile & file, const Volume & volume, const Unit & unit, bool compress)
{
  constexpr std::size_t stripBytes = std::size_t{ 1 } << 18;
  const auto & size = volume.geometry.size;
  const std::size_t rowBytes = size[0] * PixelBytes(volume.type);
  const std::size_t rows = std::clamp<std::size_t>(stripBytes / rowBytes, 1, size[1]);
  auto * next = static_cast<char *>(volume.pixels.get());
  if (const std::string description = DescriptionOf(volume.geometry, unit); !description.empty())
    TIFFSetField(file, TIFFTAG_IMAGEDESCRIPTION, description.c_str());
  for (std::size_t slice = 0; slice < size[2]; ++slice)
  {
    DescribePage(file, volume, unit, compress);
    TIFFSetField(file, TIFFTAG_ROWSPERSTRIP, static_cast<std::uint32_t>(rows));
    for (std::size_t top = 0; top < size[1]; top += rows)
    {
      const auto bytes = static_cast<tmsize_t>(std::min(rows, size[1] - top) * rowBytes);
      if (TIFFWriteEncodedStrip(file, static_cast<std::uint32_t>(top / rows), next, bytes) != bytes)
        return false;
      next += bytes;
    }
    if (TIFFWriteDirectory(file) == 0)
      return false;
  }
  return true;
}
} // namespace

std::string
WriteTiff(const Volume & volume, const StoredGeometry & stored, const Path & path, bool compress)
{
  // A classic TIFF ends at 4 GiB. This leaves room for the pages' fields, and for what compression may add.
  constexpr double mostInClassic = 4e9;
  try
  {
    const TiffFile file(path, PixelBytes(volume) > mostInClassic ? "w8" : "w");
    return WritePages(file, volume, UnitFor(stored), compress) ? "" : "libtiff failed: " + TiffFile::TakeComplaint();
  }
  catch (const Failure & failure)
  {
    return failure.what();
  }
}
} // namespace gpudistance::app
