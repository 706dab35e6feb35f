#include "Files/Channels.h"
#include "Files/Tiff.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
namespace
{
using Writer = TiffDescription::Writer;

PixelType
TypeOf(const TiffLayout & page)
{
  const bool isSigned = page.format == SAMPLEFORMAT_INT;
  const bool isUnsigned = page.format == SAMPLEFORMAT_UINT || page.format == SAMPLEFORMAT_VOID;
  if (page.format == SAMPLEFORMAT_IEEEFP && (page.bits == 32 || page.bits == 64))
    return page.bits == 32 ? PixelType::Float32 : PixelType::Float64;
  if (isUnsigned && page.bits <= 16)
    return page.bits <= 8 ? PixelType::UInt8 : PixelType::UInt16;
  if (isSigned && (page.bits == 8 || page.bits == 16))
    return page.bits == 8 ? PixelType::Int8 : PixelType::Int16;
  if ((isSigned || isUnsigned) && page.bits == 32)
    return isSigned ? PixelType::Int32 : PixelType::UInt32;
  if ((isSigned || isUnsigned) && page.bits == 64)
    return isSigned ? PixelType::Int64 : PixelType::UInt64;
  throw Failure(Text("its ", page.bits, "-bit samples are of an unusual kind; save it with integers or float32"));
}

void
CheckDecodes(const TiffFile & file, const TiffLayout & page)
{
  if (page.photometric > PHOTOMETRIC_MASK)
    throw Failure("it has colours other than RGB, such as CMYK or those of JPEG; save it as a grey or palette image");
  if (const auto code = file.Get<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE); !TIFFIsCODECConfigured(code))
    throw Failure(Text("libtiff cannot decode its compression, number ", code, "; save it with Deflate, LZW or none"));
  if (file.Get<std::uint32_t>(TIFFTAG_IMAGEDEPTH, 1) > 1)
    throw Failure("it has a volume in one page; save it with a page for each slice");
}

/** Pixels in a unit along x and y, or 0 where the file does not say. */
std::array<double, 2>
ResolutionOf(const TiffFile & file)
{
  return { file.Get(TIFFTAG_XRESOLUTION, 0.0F), file.Get(TIFFTAG_YRESOLUTION, 0.0F) };
}

/** The spacing where the description gives no unit. */
Triple
SpacingByResolution(const TiffFile & file, std::uint64_t unit, Inspection & inspection)
{
  // By their codes. The last two are tifffile's own.
  constexpr std::array millimetresInUnit{ 0.0, 0.0, 25.4, 10.0, 1.0, 0.001 };
  const double millimetres = unit < millimetresInUnit.size() ? millimetresInUnit[unit] : 0;
  const std::array<double, 2> resolution = ResolutionOf(file);
  if (millimetres == 0 || resolution[0] <= 0 || resolution[1] <= 0)
    return { 1, 1, 1 };
  const auto isDefault = [&](double dpi) { return std::abs(resolution[0] * 25.4 / millimetres - dpi) < 0.02; };
  if (constexpr std::array defaults{ 1, 72, 96, 150, 300, 600 };
      resolution[0] == resolution[1] && std::any_of(defaults.begin(), defaults.end(), isDefault))
    inspection.spacingDoubt = Text("has ",
                                   std::round(resolution[0] * 25.4 / millimetres),
                                   " dpi, which programs set by default, so a spacing of ",
                                   millimetres / resolution[0],
                                   " mm was used");
  return { millimetres / resolution[0], millimetres / resolution[1], 1 };
}

Triple
SpacingOf(const TiffFile & file,
          std::uint64_t resolutionUnit,
          const TiffDescription & description,
          Inspection & inspection)
{
  if (description.units[0].empty() && !description.voxelSize[0])
  {
    Triple spacing = SpacingByResolution(file, resolutionUnit, inspection);
    const bool isCalibrated = std::abs(spacing[0] - 1) + std::abs(spacing[1] - 1) > 1e-6;
    if (isCalibrated && inspection.header.geometry.size[2] > 1 && !description.voxelSize[2])
      inspection.spacingDoubt +=
        inspection.spacingDoubt.empty() ? "has no voxel size along z, so 1 was used" : ", and 1 along z";
    spacing[2] = description.voxelSize[2].value_or(1);
    // ImageJ takes a resolution without a unit for the pixel size, on the scale of its spacing between slices.
    if (const auto resolution = ResolutionOf(file); description.writer == Writer::ImageJ && spacing[0] == 1)
      for (unsigned int axis = 0; axis < 2; ++axis)
        if (resolution[axis] > 0 && resolutionUnit == RESUNIT_NONE)
          spacing[axis] = 1 / resolution[axis];
    return spacing;
  }

  std::array<std::optional<double>, 3> size = description.voxelSize;
  if (const auto resolution = ResolutionOf(file); description.writer == Writer::ImageJ)
    size = { resolution[0] > 0 ? 1 / resolution[0] : 1,
             resolution[1] > 0 ? 1 / resolution[1] : 1,
             size[2].value_or(1) };
  Triple spacing{};
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const std::string & unit = description.units[size[axis] ? axis : 0];
    const std::optional<double> millimetres = MillimetresIn(unit);
    spacing[axis] = size[axis].value_or(1) * millimetres.value_or(1);
    if (inspection.header.geometry.size[axis] == 1)
      continue;
    if (!size[axis])
      inspection.spacingDoubt = Text("has no voxel size along ", AxisNames[axis], ", so ", spacing[axis], " was used");
    else if (!millimetres && !unit.empty())
      inspection.spacingDoubt = Text("has its voxel size in \"", unit, "\", which was taken for millimetres");
  }
  inspection.stored.tiffUnit = MillimetresIn(description.units[0]).value_or(0);
  return spacing;
}

Remarks
RemarksOn(const TiffFile & file, const TiffLayout & page, Writer writer)
{
  Remarks remarks;
  // Scientific programs set this for the display only. Others invert the values, to keep the look.
  const bool isFromTifffile = std::string(file.Get(TIFFTAG_SOFTWARE, "")).rfind("tifffile", 0) == 0;
  if (page.photometric == PHOTOMETRIC_MINISWHITE && writer == Writer::Other && !isFromTifffile)
    remarks.emplace_back("shows 0 as white, so white is the background; if white is the object, give --label 0 with "
                         "another --background, or save it with 0 as black");
  if (const auto code = file.Get<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
      code == COMPRESSION_JPEG || code == COMPRESSION_OJPEG)
    remarks.emplace_back("has JPEG compression, which changes values near edges; save labels with Deflate or LZW");
  if (file.Get<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT) != ORIENTATION_TOPLEFT)
    remarks.emplace_back("asks to be shown turned or mirrored; its pixels are taken in the order that they are stored");
  return remarks;
}

/** ImageJ writes a stack past 4 GiB as one page, whose pixels the other slices follow. */
std::optional<Payload>
RawStack(const TiffFile & file, const TiffLayout & page, const Path & path)
{
  const auto * offsets = file.Get<const std::uint64_t *>(TIFFTAG_STRIPOFFSETS, nullptr);
  if (offsets == nullptr || TIFFIsTiled(file) != 0 || page.samples != 1 || page.bits % 8 != 0 ||
      file.Get<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE) != COMPRESSION_NONE)
    return std::nullopt;
  return Payload{ path, offsets[0] };
}

void
NextPage(const TiffFile & file)
{
  TiffFile::TakeComplaint();
  if (TIFFReadDirectory(file) == 0)
    ThrowDamaged("a page cannot be read (" + TiffFile::TakeComplaint() + ")");
}
} // namespace

Inspection
InspectTiff(const Path & path, bool)
{
  const TiffPages checked = CheckTiff(path);
  const std::vector<bool> & isSlice = checked.isSlice;
  const auto pages = static_cast<double>(std::count(isSlice.begin(), isSlice.end(), true));
  if (pages == 0)
    ThrowCutOff("it has no page");
  const TiffFile file(path, "rm");
  std::size_t at = 0;
  for (; !isSlice[at]; ++at)
    NextPage(file);

  const TiffLayout page = LayoutOf(file);
  CheckDecodes(file, page);
  const TiffDescription description = ParseTiffDescription(file.Get(TIFFTAG_IMAGEDESCRIPTION, ""), page);
  std::optional<Payload> raw;
  if (description.slices > pages)
  {
    raw = RawStack(file, page, path);
    if (pages > 1 || description.writer == Writer::Ome || !raw)
      throw Failure(Text("it describes ",
                         description.slices,
                         " slices, and has pages for ",
                         pages,
                         "; save the whole stack as one file"));
  }

  Inspection inspection;
  Volume & header = inspection.header;
  std::vector<double> sides{ static_cast<double>(page.width), static_cast<double>(page.height) };
  if (const double slices = std::max(pages, description.slices); slices > 1)
    sides.push_back(slices);
  SetSides(header.geometry, sides);
  header.geometry.whyNoSides = "is a TIFF file, which has no orientation";
  header.type = TypeOf(page);
  header.components = page.samples > Channels::Most ? page.samples : 1;
  const Triple spacing = SpacingOf(file, checked.resolutionUnit, description, inspection);
  for (unsigned int axis = 0; axis < header.geometry.dimension; ++axis)
    SetAxis(inspection, axis, WithoutFloatNoise(std::abs(spacing[axis])), Geometry().axes[axis]);
  // Appending one plane at a time is a usual way to write a stack, but not in OME.
  const bool hasMore = pages > description.slices && (description.slices > 1 || description.writer == Writer::Ome);
  inspection.slicesAre = hasMore ? "several images" : description.slicesAre;
  inspection.remarks = RemarksOn(file, page, description.writer);

  if (raw)
  {
    raw->length = PixelBytes(header);
    inspection.payloads = { *raw };
    inspection.decode = [raw, isSwapped = TIFFIsByteSwapped(file) != 0](Volume & volume, Remarks &)
    { DecodeRawTiff(*raw, isSwapped, volume); };
    return inspection;
  }
  while (++at < isSlice.size())
  {
    NextPage(file);
    if (isSlice[at] && LayoutOf(file) != page)
      throw Failure("its pages differ in size or type; save them as separate files");
  }
  inspection.decode = [path, isSlice, mayBeStack = description.writer == Writer::Tifffile](Volume & volume, Remarks &)
  { DecodeTiff(path, isSlice, mayBeStack, volume); };
  return inspection;
}
} // namespace gpudistance::app
