// Decodes the pixels of a TIFF's pages into a volume.

#include "IO/Picture.h"
#include "IO/Tiff/Tiff.h"
#include "Support/Errors.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace gpudistance::app
{
namespace
{
using Bytes = std::vector<std::uint8_t>;

/** Widens `count` samples, which are packed with their highest bit first, to one `T` each. */
template <typename T>
const std::uint8_t *
Unpack(const std::uint8_t * packed, unsigned int bits, std::size_t count, Bytes & unpacked)
{
  unpacked.resize(count * sizeof(T));
  std::uint32_t window = 0;
  unsigned int held = 0;
  for (std::size_t sample = 0; sample < count; ++sample)
  {
    for (; held < bits; held += 8)
      window = window << 8 | *packed++;
    held -= bits;
    const auto value = static_cast<T>(window >> held & ((1U << bits) - 1));
    std::memcpy(&unpacked[sample * sizeof(T)], &value, sizeof(T));
  }
  return unpacked.data();
}

/** Fills `block` from the strip or tile that starts at this pixel. */
void
ReadBlock(const TiffFile & file, std::uint32_t left, std::uint32_t top, std::uint16_t plane, Bytes & block)
{
  const auto size = static_cast<tmsize_t>(block.size());
  TiffFile::TakeMessages();
  const tmsize_t read = TIFFIsTiled(file) != 0
                          ? TIFFReadEncodedTile(file, TIFFComputeTile(file, left, top, 0, plane), block.data(), size)
                          : TIFFReadEncodedStrip(file, TIFFComputeStrip(file, top, plane), block.data(), size);
  // Some decoders only warn of bad data, and fill in the rest. The LZW decoder warns of an old style that it reads
  // well.
  const std::string message = Split(TiffFile::TakeMessages(), '\n').front();
  if (read != size || (!message.empty() && message.rfind("Old-style", 0) != 0))
    ThrowDamaged(Message("its pixels do not decode ({})", message));
}

/** Decodes the current page. The samples of each pixel end up together, unless `keepsPlanes` and the page is planar. */
void
DecodePage(const TiffFile & file, const TiffLayout & page, bool keepsPlanes, std::uint8_t * pixels)
{
  const bool isTiled = TIFFIsTiled(file) != 0;
  const std::uint32_t width = isTiled ? file.Get<std::uint32_t>(TIFFTAG_TILEWIDTH, 0) : page.width;
  const std::uint32_t height = isTiled ? file.Get<std::uint32_t>(TIFFTAG_TILELENGTH, 0)
                                       : std::min(file.Get(TIFFTAG_ROWSPERSTRIP, page.height), page.height);
  // A tile may overhang a small page, but no real tile is larger than both the page and this.
  constexpr double largestTile = 4096.0 * 4096;
  const double area = static_cast<double>(width) * height;
  if (area == 0 || area > std::max((page.width + 16.0) * (page.height + 16.0), largestTile))
    ThrowDamaged(Message("it claims tiles or strips of {} x {} pixels", width, height));

  const std::uint16_t planes = file.IsPlanar() ? page.samples : 1;
  const std::size_t samplesInPlane = page.samples / planes;
  const std::size_t rowBytes = (width * samplesInPlane * page.bits + 7) / 8;
  const std::size_t sampleBytes = (page.bits + 7U) / 8;
  const std::size_t fromStep = samplesInPlane * sampleBytes;
  const std::size_t toStep = keepsPlanes ? fromStep : page.samples * sampleBytes;
  const std::size_t planeStep = keepsPlanes ? fromStep * page.width * page.height : sampleBytes;
  const auto unpack = page.bits < 8 ? Unpack<std::uint8_t> : Unpack<std::uint16_t>;
  Bytes block;
  Bytes unpacked;
  for (std::uint16_t plane = 0; plane < planes; ++plane)
    for (std::uint32_t top = 0; top < page.height; top += height)
      for (std::uint32_t left = 0; left < page.width; left += width)
      {
        const std::size_t rows = std::min(height, page.height - top);
        const std::size_t columns = std::min(width, page.width - left);
        block.resize((isTiled ? height : rows) * rowBytes);
        ReadBlock(file, left, top, plane, block);
        for (std::size_t row = 0; row < rows; ++row)
        {
          const std::uint8_t * from = &block[row * rowBytes];
          if (page.bits % 8 != 0)
            from = unpack(from, page.bits, columns * samplesInPlane, unpacked);
          std::uint8_t * to = pixels + plane * planeStep + ((top + row) * page.width + left) * toStep;
          if (fromStep == toStep)
            std::memcpy(to, from, columns * fromStep);
          else
            for (std::size_t column = 0; column < columns; ++column)
              std::memcpy(to + column * toStep, from + column * fromStep, fromStep);
        }
      }
}

bool
HasAlpha(const TiffFile & file, const TiffLayout & page)
{
  if (page.photometric == PHOTOMETRIC_RGB) // tifffile stores four slices as four planes of colours.
    return page.samples == 4 && !(file.IsWrittenBy("tifffile") && file.IsPlanar());
  std::uint16_t extras = 0;
  const std::uint16_t * kinds = nullptr;
  TIFFGetField(file, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
  return extras > 0 && kinds[extras - 1] != EXTRASAMPLE_UNSPECIFIED;
}

/** Empty unless the pixels are indices of up to 8 bits. */
std::vector<PaletteEntry>
PaletteOf(const TiffFile & file, const TiffLayout & page)
{
  const std::uint16_t * red = nullptr;
  const std::uint16_t * green = nullptr;
  const std::uint16_t * blue = nullptr;
  if (page.photometric != PHOTOMETRIC_PALETTE || page.bits > 8 ||
      TIFFGetField(file, TIFFTAG_COLORMAP, &red, &green, &blue) == 0)
    return {};
  std::vector<PaletteEntry> palette(std::size_t{ 1 } << page.bits);
  for (std::size_t at = 0; at < palette.size(); ++at)
    palette[at].isBlack = red[at] + green[at] + blue[at] == 0;
  return palette;
}
} // namespace

std::string
DecodeTiff(const Path & path, const TiffStack & stack, Volume & volume)
{
  const TiffLayout & page = stack.layout;
  const bool hasColours = stack.samples == TiffStack::Samples::OneLabel && page.samples > 1;
  if (hasColours)
    volume.components = page.samples;
  Allocate(volume);
  const std::size_t pageBytes = PixelBytes(volume.type) * page.width * page.height * page.samples;

  TiffFile file(path, "rm");
  std::optional<bool> hasAlpha; // The first slice decides this, the hint and the palette.
  const char * hint = "";
  std::vector<PaletteEntry> palette;
  for (std::size_t at = 0; at < stack.planes.size(); ++at)
  {
    if ((at > 0 && !file.NextPage()) || (stack.planes[at] && file.GetLayout() != page))
      ThrowChanged();
    if (!stack.planes[at])
      continue;
    if (!hasAlpha)
    {
      hasAlpha = HasAlpha(file, page);
      palette = PaletteOf(file, page);
      // Unless it is told otherwise, tifffile saves an array with a side of 3 or 4 as colours.
      if (page.photometric == PHOTOMETRIC_RGB && file.IsWrittenBy("tifffile"))
        hint = " (if it is a stack, give tifffile photometric='minisblack')";
    }
    auto * pixels = static_cast<std::uint8_t *>(volume.pixels.get()) + *stack.planes[at] * pageBytes;
    DecodePage(file, page, stack.samples == TiffStack::Samples::Slices, pixels);
  }

  if (hasColours)
    volume = LabelsOfPicture(volume, hasAlpha == true, hint);
  if (stack.isScientific)
    return {};
  if (page.photometric == PHOTOMETRIC_MINISWHITE)
    return Message("shows 0 as white and {:g} as black, so either may be the background", std::exp2(page.bits) - 1);
  return PaletteDoubt(volume, palette);
}
} // namespace gpudistance::app
