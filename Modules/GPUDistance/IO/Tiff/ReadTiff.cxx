// Checks the pages of a TIFF, and decides from them and from the description what volume they make.

#include "IO/Picture.h"
#include "IO/Tiff/Tiff.h"
#include "Support/Errors.h"

#include "itksys/RegularExpression.hxx"

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
namespace
{
using Writer = TiffDescription::Writer;

/** The most bytes that one stored byte of the current page can decode to. */
double
GreatestRatio(const TiffFile & file)
{
  static const std::map<int, double> ratios{ { COMPRESSION_NONE, 1 },
                                             { COMPRESSION_PACKBITS, 64 },
                                             { COMPRESSION_ADOBE_DEFLATE, DeflateRatio },
                                             { COMPRESSION_DEFLATE, DeflateRatio },
                                             { COMPRESSION_LZW, 4096 } };
  const auto ratio = ratios.find(file.Get<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE));
  return ratio == ratios.end() ? HUGE_VAL : ratio->second;
}

/** Checks that the file holds the pixels of every page. Returns whether each page is a slice, and not a thumbnail or a
 * mask. */
std::vector<bool>
CheckPages(const Path & path)
{
  const std::uint64_t fileBytes = file_size(path);
  // Pages may share one long list of blocks, so the number of pages alone does not bound the work.
  std::uint64_t blocksLeft = fileBytes;
  std::vector<bool> isSlice;
  std::optional<TiffLayout> firstSlice;
  TiffFile file(path, "rm");
  do
  {
    const std::uint32_t blocks = TIFFIsTiled(file) != 0 ? TIFFNumberOfTiles(file) : TIFFNumberOfStrips(file);
    const auto * offsets = file.Get<const std::uint64_t *>(TIFFTAG_STRIPOFFSETS, nullptr);
    const auto * lengths = file.Get<const std::uint64_t *>(TIFFTAG_STRIPBYTECOUNTS, nullptr);
    // If the lengths are missing or too small for the page, libtiff warns and calculates others.
    bool fits = offsets != nullptr && lengths != nullptr && blocks <= blocksLeft &&
                !itksys::RegularExpression("(Bogus|missing required) \"StripByteCounts").find(TiffFile::TakeMessages());
    double stored = 0;
    for (std::uint32_t block = 0; fits && block < blocks; ++block, --blocksLeft)
    {
      fits = offsets[block] <= fileBytes && lengths[block] <= fileBytes - offsets[block];
      stored += static_cast<double>(lengths[block]);
    }
    const TiffLayout page = file.GetLayout();
    if (!fits || static_cast<double>(page.width) * page.height * page.bits / 8 / GreatestRatio(file) > stored)
      ThrowCutOff(Message("its pages list more than the file can hold, and one is too short for {} x {} pixels",
                          page.width,
                          page.height));

    isSlice.push_back((file.Get<std::uint32_t>(TIFFTAG_SUBFILETYPE, 0) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0);
    if (isSlice.back() && !firstSlice)
      firstSlice = page;
    if (isSlice.back() && page != *firstSlice)
      throw Failure("its pages differ in size or type; save them as separate files");
  } while (file.NextPage());
  return isSlice;
}

/** Returns the ResolutionUnit of the page that was just read. libtiff drops the values that tifffile adds to the
 * standard, and names them only in its message. */
std::size_t
ResolutionUnitOf(const TiffFile & file)
{
  const std::string messages = TiffFile::TakeMessages();
  itksys::RegularExpression dropped("Bad value ([0-9]+) for \"ResolutionUnit\"");
  return dropped.find(messages) ? std::stoul(dropped.match(1))
                                : file.Get<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
}

PixelType
TypeOf(const TiffLayout & page)
{
  const bool isUnsigned = page.format == SAMPLEFORMAT_UINT || page.format == SAMPLEFORMAT_VOID;
  const bool isWide = page.bits == 32 || page.bits == 64;
  if (isUnsigned && (page.bits <= 16 || isWide))
    return PixelTypeFor("uint", (page.bits + 7U) / 8);
  if (page.format == SAMPLEFORMAT_INT && (page.bits == 8 || page.bits == 16 || isWide))
    return PixelTypeFor("int", page.bits / 8U);
  if (page.format == SAMPLEFORMAT_IEEEFP && isWide)
    return PixelTypeFor("float", page.bits / 8U);
  throw Failure("its {}-bit samples are of an unusual kind; save it with integers or float32", page.bits);
}

/** Throws if the page's pixels cannot be decoded, and warns if they may not be the ones that were meant. */
void
CheckEncoding(const TiffFile & file, const TiffLayout & page, std::vector<std::string> & warnings)
{
  const auto code = file.Get<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  if (page.photometric > PHOTOMETRIC_MASK)
    throw Failure("it has colours other than RGB, such as CMYK or those of JPEG; save it as a grey or palette image");
  if (!TIFFIsCODECConfigured(code))
    throw Failure("libtiff cannot decode its compression, number {}; save it with Deflate, LZW or none", code);
  if (file.Get<std::uint32_t>(TIFFTAG_IMAGEDEPTH, 1) > 1)
    throw Failure("it has a volume in one page; save it with a page for each slice");
  if (code == COMPRESSION_JPEG || code == COMPRESSION_OJPEG)
    warnings.emplace_back("has JPEG compression, which changes values near edges; save labels with Deflate or LZW");
  if (file.Get<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT) != ORIENTATION_TOPLEFT)
    warnings.emplace_back(
      "asks to be shown turned or mirrored; its pixels are taken in the order that they are stored");
}

/** Returns the plane that each page holds. Planes are numbered in the order of the description's axes. */
TiffStack::Planes
PlanesOf(const std::vector<bool> & isSlice, const TiffDescription & description, double pages)
{
  TiffStack::Planes planes(isSlice.size());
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

/** Unless it is told the axes, tifffile calls the first of three axes `channels` in its ImageJ and OME files. They are
 * taken as slices if they have a spacing, or if there are more of them than a picture has colours. */
void
RenameGuessedChannels(TiffDescription & description,
                      bool hasDepth,
                      bool withChannels,
                      std::vector<std::string> & warnings)
{
  if (description.writer == Writer::Tifffile || description.describesChannels || description.axes.size() != 1 ||
      description.axes[0].letter != 'C')
    return;
  if (!hasDepth)
  {
    if (withChannels || description.planes <= MostPictureSamples)
      return;
    warnings.push_back(
      Message("calls its {:g} pages channels, as tifffile does unless it is given the axes; they were taken as slices",
              description.planes));
  }
  description.axes[0].letter = 'Z';
}

/** Removes the channel axis from the description, and returns its length. The planes are renumbered so that those of
 * each channel are consecutive. */
unsigned int
TakeChannels(TiffDescription & description, TiffStack::Planes & pagePlanes)
{
  auto & axes = description.axes;
  const auto axis = std::find_if(axes.begin(), axes.end(), [](const auto & one) { return one.letter == 'C'; });
  const auto planes = static_cast<std::size_t>(description.planes);
  if (axis == axes.end())
    return 1;
  const auto channels = static_cast<std::size_t>(axis->side);
  if (axis + 1 == axes.end())
    for (std::optional<std::size_t> & plane : pagePlanes)
      if (plane)
        plane = *plane % channels * (planes / channels) + *plane / channels;
  axes.erase(axis);
  return static_cast<unsigned int>(channels);
}

/** Whether the samples of a page, taken as colours, could show a picture. Labels are usually too dark for that. */
bool
MayBePicture(const Path & path, const TiffStack & stack, Volume slices)
{
  constexpr double mostBytes = 1 << 28; // The memory has not been checked yet, so do not decode more.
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

/** Returns what the file calls its pages, or nothing if they are slices. Throws if they run along several axes. */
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

/** The JSON file overrides the TIFF, since nnU-Net uses that file alone and saves its predictions with no other
 * spacing. */
void
UseSidecarSpacing(Inspection & inspection, const std::vector<double> & spacing)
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
  const std::vector<bool> isSlice = CheckPages(path);
  const auto pages = static_cast<double>(std::count(isSlice.begin(), isSlice.end(), true));
  if (pages == 0)
    ThrowCutOff("it has no page");
  TiffFile file(path, "rm");
  for (std::size_t at = 0; !isSlice[at]; ++at)
    file.NextPage();

  const std::size_t resolutionUnit = ResolutionUnitOf(file);
  const TiffLayout page = file.GetLayout();
  Inspection inspection;
  CheckEncoding(file, page, inspection.warnings);
  TiffDescription description = ParseTiffDescription(file.Get(TIFFTAG_IMAGEDESCRIPTION, ""), page);
  // ImageJ writes a stack of over 4 GiB as one page, and appends the other slices to that page's pixels.
  const bool isAppended = description.planes > pages;
  if (isAppended &&
      (pages > 1 || description.writer == Writer::Ome || TIFFIsTiled(file) != 0 || page.samples != 1 ||
       page.bits % 8 != 0 || file.Get<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE) != COMPRESSION_NONE))
    throw Failure(
      "it describes {:g} slices, and has pages for {:g}; save the whole stack as one file", description.planes, pages);

  Volume & header = inspection.header;
  const std::vector<double> sidecarSpacing = ReadSidecarSpacing(path);
  const bool isFromTifffile = file.IsWrittenBy("tifffile");
  TiffStack stack{ PlanesOf(isSlice, description, pages), page };
  stack.isScientific = isFromTifffile || description.writer != Writer::Other;
  const bool hasDepth = sidecarSpacing.size() == 3 || description.voxelSize[2];
  if (isFromTifffile)
    RenameGuessedChannels(description, hasDepth, withChannels, inspection.warnings);

  // tifffile stores a stack of 3 or 4 slices as the colours of one page.
  const bool samplesAreChannels = withChannels && page.samples > 1 && stack.isScientific;
  const bool samplesAreSlices = pages == 1 && (description.samplesAxis == 'Z' || description.samplesAxis == 'Q') &&
                                file.IsPlanar() && !(samplesAreChannels && description.samplesAxis == 'Q');
  double slices = samplesAreSlices ? page.samples : std::max(pages, description.planes);
  if (samplesAreSlices)
    stack.samples = TiffStack::Samples::Slices;
  if (!samplesAreSlices && (samplesAreChannels || page.samples > MostPictureSamples))
  {
    stack.samples = TiffStack::Samples::Components;
    header.components = page.samples;
  }
  else if (withChannels && description.planes == pages)
  {
    header.components = TakeChannels(description, stack.planes);
    slices /= header.components;
  }
  inspection.pageMeaning = NameOfPages(description, pages);

  std::vector<double> sides{ static_cast<double>(page.width), static_cast<double>(page.height) };
  if (slices > 1)
    sides.push_back(slices);
  SetSides(header.geometry, sides);
  if (header.components > 1 && stack.samples != TiffStack::Samples::Components)
    inspection.componentStride = VoxelCount(header.geometry);
  header.geometry.whyNoSides = "is a TIFF file, which has no orientation";
  header.type = TypeOf(page);
  CalibrateTiff(inspection, file, resolutionUnit, description);
  if (!sidecarSpacing.empty())
    UseSidecarSpacing(inspection, sidecarSpacing);
  if (samplesAreSlices && description.samplesAxis == 'Q' && !hasDepth && page.photometric == PHOTOMETRIC_RGB &&
      MayBePicture(path, stack, header))
    inspection.pageMeaning = "colours";

  inspection.swapBytes = TIFFIsByteSwapped(file) != 0;
  if (const auto * offsets = file.Get<const std::uint64_t *>(TIFFTAG_STRIPOFFSETS, nullptr); isAppended)
    inspection.payloads = { { path, offsets[0], PixelBytes(header) } };
  else
    inspection.decode = [path, stack](Volume & volume, std::string & doubt)
    { doubt = DecodeTiff(path, stack, volume); };
  return inspection;
}
} // namespace gpudistance::app
