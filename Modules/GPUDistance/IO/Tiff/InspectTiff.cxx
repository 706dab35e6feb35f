#include "IO/Channels.h"
#include "IO/Tiff/Tiff.h"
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

Remarks
RemarksOn(const TiffFile & file)
{
  Remarks remarks;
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

using Places = decltype(TiffStack::places);

/** Each page's plane, in the order of the description's axes. */
Places
PlanesOf(const std::vector<bool> & isSlice, const TiffDescription & description, double pages)
{
  Places planes(isSlice.size());
  if (description.runs.empty() || description.planes != pages)
  {
    for (std::size_t page = 0, plane = 0; page < planes.size(); ++page)
      if (isSlice[page])
        planes[page] = plane++;
    return planes;
  }

  std::vector<bool> isPlaced(static_cast<std::size_t>(pages));
  for (const TiffDescription::Run & run : description.runs)
  {
    const double count = std::min({ run.count, pages - run.plane, static_cast<double>(planes.size()) - run.page });
    for (std::size_t step = 0; run.plane >= 0 && run.page >= 0 && static_cast<double>(step) < count; ++step)
    {
      const std::size_t page = static_cast<std::size_t>(run.page) + step;
      const std::size_t plane = static_cast<std::size_t>(run.plane) + step;
      if (!isSlice[page] || planes[page] || isPlaced[plane])
        ThrowDamaged("its OME description gives one page or one plane twice");
      planes[page] = plane;
      isPlaced[plane] = true;
    }
  }
  if (std::count(isPlaced.begin(), isPlaced.end(), false) > 0)
    throw Failure("its OME description leaves a plane without a page; save the whole stack as one file");
  return planes;
}

/** Unless it is told the axes, tifffile calls the first of three `channels` in its ImageJ and OME files. They are
 * slices if they have a spacing, or if they are more than the colours of a picture. */
void
RenameGuessedChannels(TiffDescription & description, bool hasDepth, bool withChannels, Remarks & remarks)
{
  if (description.writer == Writer::Tifffile || description.describesChannels || description.axes.size() != 1 ||
      description.axes[0].letter != 'C')
    return;
  if (!hasDepth)
  {
    if (withChannels || description.planes <= Channels::Most)
      return;
    remarks.push_back(Text("calls its ",
                           description.planes,
                           " pages channels, as tifffile does unless it is given the axes; they were taken as slices"));
  }
  description.axes[0].letter = 'Z';
}

/** Takes the axis of channels out of the description. Returns its length, and puts the pages of each channel
 * together. */
unsigned int
TakeChannels(TiffDescription & description, Places & places)
{
  auto & axes = description.axes;
  const auto axis = std::find_if(axes.begin(), axes.end(), [](const auto & one) { return one.letter == 'C'; });
  const auto planes = static_cast<std::size_t>(description.planes);
  if (axis == axes.end())
    return 1;
  const auto channels = static_cast<std::size_t>(axis->side);
  if (axis + 1 == axes.end())
    for (std::optional<std::size_t> & place : places)
      if (place)
        place = *place % channels * (planes / channels) + *place / channels;
  axes.erase(axis);
  return static_cast<unsigned int>(channels);
}

/** Whether the samples of a page, taken as colours, could show a picture. Labels are mostly too dark for that. */
bool
MayBePicture(const Path & path, const TiffStack & stack, Volume slices)
{
  constexpr double mostBytes = 1 << 28; // More would be decoded before anybody has checked the memory.
  if (slices.type != PixelType::UInt8 && slices.type != PixelType::UInt16)
    return false;
  if (PixelBytes(slices) > mostBytes)
    return true;
  DecodeTiff(path, stack, slices);
  const auto hasBright = [&](auto half)
  {
    const auto * first = static_cast<const decltype(half) *>(slices.pixels.get());
    return std::any_of(first, first + VoxelCount(slices.geometry), [&](auto value) { return value >= half; });
  };
  return slices.type == PixelType::UInt8 ? hasBright(std::uint8_t{ 0x80 }) : hasBright(std::uint16_t{ 0x8000 });
}

/** What the file calls its pages, unless that is slices. Throws if they run along more than one axis. */
std::string
NameOfPages(const TiffDescription & description, double pages)
{
  if (description.axes.size() > 1)
    throw Failure("it is a hyperstack, with more than three axes; save one channel of one time point or, if an axis "
                  "named C holds a mask of each label, give compare --channels");
  // Appending one plane at a time is a usual way to write a stack, but not in OME.
  if (pages > description.planes && (description.planes > 1 || description.writer == Writer::Ome))
    return "several images";
  const char letter = description.axes.empty() ? 'Q' : description.axes[0].letter;
  return letter == 'T' ? "time points" : letter == 'C' ? "channels" : "";
}

/** nnU-Net goes by the JSON file alone, and saves its predictions with no other spacing. */
void
UseSpacingBeside(Inspection & inspection, const std::vector<double> & spacing)
{
  Geometry & geometry = inspection.header.geometry;
  if (spacing.size() < geometry.dimension)
    throw Failure("the JSON file of its name has a \"spacing\" of 2 numbers; give 3, in the order z, y, x");
  inspection.spacingDoubt.clear();
  for (unsigned int axis = 0; axis < geometry.dimension; ++axis)
  {
    if (geometry.unit != 0 && std::abs(geometry.spacing[axis] * geometry.unit / spacing[axis] - 1) > 1e-5)
      inspection.spacingDoubt = "states another spacing than the JSON file of its name, whose numbers were taken as mm";
    geometry.spacing[axis] = spacing[axis];
  }
  inspection.badSpacing = {};
  geometry.unit = 1;
}
} // namespace

Inspection
InspectTiff(const Path & path, bool withChannels)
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
  TiffDescription description = ParseTiffDescription(file.Get(TIFFTAG_IMAGEDESCRIPTION, ""), page);
  std::optional<Payload> raw;
  if (description.planes > pages)
  {
    raw = RawStack(file, page, path);
    if (pages > 1 || description.writer == Writer::Ome || !raw)
      throw Failure(Text("it describes ",
                         description.planes,
                         " slices, and has pages for ",
                         pages,
                         "; save the whole stack as one file"));
  }

  Inspection inspection;
  Volume & header = inspection.header;
  inspection.remarks = RemarksOn(file);
  const std::vector<double> spacingBeside = SpacingBeside(path);
  const bool isFromTifffile = IsWrittenBy(file, "tifffile");
  TiffStack stack{ PlanesOf(isSlice, description, pages) };
  stack.isScientific = isFromTifffile || description.writer != Writer::Other;
  const bool hasDepth = spacingBeside.size() == 3 || description.voxelSize[2];
  if (isFromTifffile)
    RenameGuessedChannels(description, hasDepth, withChannels, inspection.remarks);

  // tifffile stores a stack of 3 or 4 slices as the colours of one page.
  const bool samplesAreChannels = withChannels && page.samples > 1 && stack.isScientific;
  const bool samplesAreSlices = pages == 1 && (description.samplesAxis == 'Z' || description.samplesAxis == 'Q') &&
                                IsPlanar(file) && !(samplesAreChannels && description.samplesAxis == 'Q');
  stack.separatesSamples = samplesAreSlices || samplesAreChannels || page.samples > Channels::Most;
  double slices = samplesAreSlices ? page.samples : std::max(pages, description.planes);
  if (stack.separatesSamples && !samplesAreSlices)
    header.components = page.samples;
  else if (withChannels && description.planes == pages)
    slices /= header.components = TakeChannels(description, stack.places);
  inspection.hasImagePerComponent = header.components > 1;
  inspection.slicesAre = NameOfPages(description, pages);

  std::vector<double> sides{ static_cast<double>(page.width), static_cast<double>(page.height) };
  if (slices > 1)
    sides.push_back(slices);
  SetSides(header.geometry, sides);
  header.geometry.whyNoSides = "is a TIFF file, which has no orientation";
  header.type = TypeOf(page);
  CalibrateTiff(inspection, file, checked.resolutionUnit, description);
  if (!spacingBeside.empty())
    UseSpacingBeside(inspection, spacingBeside);
  if (samplesAreSlices && description.samplesAxis == 'Q' && !hasDepth && page.photometric == PHOTOMETRIC_RGB &&
      MayBePicture(path, stack, header))
    inspection.slicesAre = "colours";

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
  inspection.decode = [path, stack](Volume & volume, Remarks & doubts)
  { doubts = { DecodeTiff(path, stack, volume) }; };
  return inspection;
}
} // namespace gpudistance::app
