// Writes a volume as a TIFF with one page a slice, and chooses the description that states its spacing.

#include "IO/Tiff/Tiff.h"
#include "Support/Errors.h"

#include "gpudistance/Units.h"

#include <algorithm>
#include <utility>

namespace gpudistance::app
{
namespace
{
/** The tags that state a file's spacing and unit. */
struct Calibration
{
  std::string description;
  int resolutionUnit = RESUNIT_NONE;
  /** The resolution counts the pixels in this length, which is in the image's unit. */
  double resolutionLength = 1;
};

/** TIFF has no field for the spacing between pages, and none for small units. ImageJ's description has both. */
Calibration
ForImageJ(const Geometry & geometry)
{
  const std::string unit = UnitName(geometry.unit);
  if (unit.empty() && geometry.spacing == Geometry().spacing)
    return {};
  // With `images=`, ImageJ would expect nothing between one slice's pixels and the next one's.
  std::string text = "ImageJ=1.11a\n";
  if (geometry.size[2] > 1)
    text += Message("slices={}\nspacing={}\n", geometry.size[2], RealText(WithoutFloatNoise(geometry.spacing[2])));
  return { unit.empty() ? text : Message("{}unit={}\n", text, unit == "um" ? "micron" : unit) };
}

/** ITK reads the resolution of an ImageJ file only in centimetres, and the description must then have the same unit. */
Calibration
ForImageJAndItk(Geometry geometry)
{
  constexpr double centimetre = 10;
  geometry.spacing[2] *= geometry.unit / centimetre;
  const double length = centimetre / std::exchange(geometry.unit, centimetre);
  return { ForImageJ(geometry).description, RESUNIT_CENTIMETER, length };
}

/** OME does not use the resolution, so that is written in centimetres for ITK to read. */
Calibration
ForOme(const Volume & volume)
{
  const Geometry & geometry = volume.geometry;
  const std::map<std::string, std::string> spellings{ { "", "pixel" },          { "um", "&#181;m" },
                                                      { "angstrom", "&#197;" }, { "inch", "in" },
                                                      { "float32", "float" },   { "float64", "double" } };
  const auto spelled = [&](const std::string & name) { return spellings.count(name) != 0 ? spellings.at(name) : name; };
  std::string sizes;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const char letter = "XYZ"[axis];
    sizes += Message(" Size{}=\"{}\"", letter, geometry.size[axis]);
    if ((axis < 2 || geometry.size[2] > 1) && (geometry.unit != 0 || geometry.spacing != Geometry().spacing))
      sizes += Message(R"( PhysicalSize{0}="{1}" PhysicalSize{0}Unit="{2}")",
                       letter,
                       RealText(WithoutFloatNoise(geometry.spacing[axis])),
                       spelled(UnitName(geometry.unit)));
  }
  const std::string xml =
    Message(R"(<?xml version="1.0" encoding="UTF-8"?>)"
            R"(<OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06"><Image ID="Image:0">)"
            R"(<Pixels ID="Pixels:0" DimensionOrder="XYZCT" SizeC="1" SizeT="1" Type="{}"{}>)"
            R"(<Channel ID="Channel:0:0" SamplesPerPixel="1"/><TiffData/></Pixels></Image></OME>)",
            spelled(PixelTypeName(volume.type)),
            sizes);
  // A resolution is a fraction of two 32-bit numbers.
  const bool fits = geometry.unit * std::min(geometry.spacing[0], geometry.spacing[1]) > 1e-8;
  return fits ? Calibration{ xml, RESUNIT_CENTIMETER, 10 / geometry.unit } : Calibration{ xml };
}

/** Chooses a description from which both ITK and ImageJ can read a spacing in millimetres, unless the image came from
 * ImageJ. ImageJ reads no spacing along z from OME. Centimetres suit both programs, but only for labels, since a
 * distance must be in the unit of its header. */
Calibration
CalibrationOf(const Volume & volume, const StoredGeometry & stored, const Path & path)
{
  const Geometry & geometry = volume.geometry;
  const bool isForItk = geometry.unit == 1 && !stored.isCalibratedForImageJ;
  const bool needsNoDepth = geometry.size[2] == 1 || geometry.spacing[2] == 1;
  if (NamesOme(path) || (isForItk && needsNoDepth && OmeHolds(volume.type)))
    return ForOme(volume);
  return isForItk && IsInteger(volume.type) ? ForImageJAndItk(geometry) : ForImageJ(geometry);
}

void
DescribePage(const TiffFile & file, const Volume & volume, const Calibration & calibration, bool compress)
{
  const Geometry & geometry = volume.geometry;
  const int integerFormat = PixelTypeName(volume.type)[0] == 'u' ? SAMPLEFORMAT_UINT : SAMPLEFORMAT_INT;
  TIFFSetField(file, TIFFTAG_IMAGEWIDTH, static_cast<std::uint32_t>(geometry.size[0]));
  TIFFSetField(file, TIFFTAG_IMAGELENGTH, static_cast<std::uint32_t>(geometry.size[1]));
  TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * PixelBytes(volume.type)));
  TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, 1);
  TIFFSetField(file, TIFFTAG_SAMPLEFORMAT, IsInteger(volume.type) ? integerFormat : SAMPLEFORMAT_IEEEFP);
  TIFFSetField(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(file, TIFFTAG_COMPRESSION, compress ? COMPRESSION_ADOBE_DEFLATE : COMPRESSION_NONE);
  TIFFSetField(file, TIFFTAG_RESOLUTIONUNIT, calibration.resolutionUnit);
  TIFFSetField(file, TIFFTAG_XRESOLUTION, calibration.resolutionLength / geometry.spacing[0]);
  TIFFSetField(file, TIFFTAG_YRESOLUTION, calibration.resolutionLength / geometry.spacing[1]);
}
} // namespace

void
WriteTiff(const Volume & volume, const StoredGeometry & stored, const Path & path, bool compress)
{
  // A classic TIFF ends at 4 GiB. This leaves room for the pages' tags, and for what compression may add.
  constexpr double mostInClassic = 4e9;
  const TiffFile file(path, PixelBytes(volume) > mostInClassic ? "w8" : "w");
  const Calibration calibration = CalibrationOf(volume, stored, path);

  constexpr std::size_t stripBytes = std::size_t{ 1 } << 18;
  const auto & size = volume.geometry.size;
  const std::size_t rowBytes = size[0] * PixelBytes(volume.type);
  const std::size_t rows = std::clamp<std::size_t>(stripBytes / rowBytes, 1, size[1]);
  auto * next = static_cast<char *>(volume.pixels.get());
  if (!calibration.description.empty())
    TIFFSetField(file, TIFFTAG_IMAGEDESCRIPTION, calibration.description.c_str());
  for (std::size_t slice = 0; slice < size[2]; ++slice)
  {
    DescribePage(file, volume, calibration, compress);
    TIFFSetField(file, TIFFTAG_ROWSPERSTRIP, static_cast<std::uint32_t>(rows));
    for (std::size_t top = 0; top < size[1]; top += rows)
    {
      const auto bytes = static_cast<tmsize_t>(std::min(rows, size[1] - top) * rowBytes);
      if (TIFFWriteEncodedStrip(file, static_cast<std::uint32_t>(top / rows), next, bytes) != bytes)
        throw Failure("libtiff failed: {}", OneLine(TiffFile::TakeMessages()));
      next += bytes;
    }
    if (TIFFWriteDirectory(file) == 0)
      throw Failure("libtiff failed: {}", OneLine(TiffFile::TakeMessages()));
  }
}
} // namespace gpudistance::app
