#include "IO/Channels.h"
#include "IO/Tiff/Tiff.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>

namespace gpudistance::app
{
namespace
{
using Bytes = std::vector<std::uint8_t>;

/** Gives each of `count` samples, which are packed with their highest bit first, a `T` of its own. */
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

/** Decodes a page by its strips or tiles. One of those is a block, with a plane for each channel or one for all. */
class PageDecoder
{
public:
  PageDecoder(const TiffFile & file, const TiffLayout & page)
    : m_File(file)
    , m_Page(page)
    , m_IsTiled(TIFFIsTiled(file) != 0)
    , m_Planes(IsPlanar(file) ? page.samples : 1)
    , m_Width(m_IsTiled ? file.Get<std::uint32_t>(TIFFTAG_TILEWIDTH, 0) : page.width)
    , m_Height(m_IsTiled ? file.Get<std::uint32_t>(TIFFTAG_TILELENGTH, 0)
                         : std::min(file.Get(TIFFTAG_ROWSPERSTRIP, page.height), page.height))
    , m_RowBytes((std::size_t{ m_Width } * (page.samples / m_Planes) * page.bits + 7) / 8)
    , m_Blocks(m_Planes)
    , m_Rows(m_Planes)
  {
    // A tile may overhang a small page, but no real one is larger than both the page and this.
    constexpr double largestTile = 4096.0 * 4096;
    const double pixels = static_cast<double>(m_Width) * m_Height;
    if (pixels == 0 || pixels > std::max((page.width + 16.0) * (page.height + 16.0), largestTile))
      ThrowDamaged(Text("it claims tiles or strips of ", m_Width, " x ", m_Height, " pixels"));
  }

  /** `first` is the page's first voxel. If `apart` is not 0, each sample is a voxel, that far from the one before. */
  void
  Decode(Channels & channels, std::size_t first, std::size_t apart)
  {
    const std::size_t sampleBytes = (m_Page.bits + 7U) / 8;
    const unsigned int inPlane = m_Page.samples / m_Planes;
    std::vector<const std::uint8_t *> starts(m_Page.samples);
    const std::size_t together = apart == 0 ? starts.size() : 1;
    Channels::Run run;
    run.step = inPlane * sampleBytes;
    for (std::uint32_t top = 0; top < m_Page.height; top += m_Height)
      for (std::uint32_t left = 0; left < m_Page.width; left += m_Width)
      {
        const std::uint32_t rows = std::min(m_Height, m_Page.height - top);
        for (unsigned int plane = 0; plane < m_Planes; ++plane)
          ReadBlock(left, top, plane, m_IsTiled ? m_Height : rows);
        run.count = std::min(m_Width, m_Page.width - left);
        for (std::size_t row = 0; row < rows; ++row)
        {
          for (unsigned int plane = 0; plane < m_Planes; ++plane)
          {
            const std::uint8_t * samples = RowOf(plane, row, run.count * inPlane);
            for (unsigned int sample = 0; sample < inPlane; ++sample)
              starts[plane + sample] = samples + sample * sampleBytes;
          }
          for (std::size_t sample = 0; sample < starts.size(); sample += together)
          {
            std::copy_n(&starts[sample], together, run.samples.begin());
            run.voxel = first + sample * apart + (top + row) * m_Page.width + left;
            channels.Take(run);
          }
        }
      }
  }

private:
  void
  ReadBlock(std::uint32_t left, std::uint32_t top, unsigned int plane, std::size_t rows)
  {
    Bytes & block = m_Blocks[plane];
    block.resize(rows * m_RowBytes);
    const auto size = static_cast<tmsize_t>(block.size());
    const auto sample = static_cast<std::uint16_t>(plane);
    TiffFile::TakeComplaint();
    const tmsize_t read =
      m_IsTiled ? TIFFReadEncodedTile(m_File, TIFFComputeTile(m_File, left, top, 0, sample), block.data(), size)
                : TIFFReadEncodedStrip(m_File, TIFFComputeStrip(m_File, top, sample), block.data(), size);
    // Some decoders only warn of bad data, and fill in the rest. LZW's warns of an old style, which it reads well.
    const std::string complaint = TiffFile::TakeComplaint();
    if (read != size || (!complaint.empty() && complaint.rfind("Old-style", 0) != 0))
      ThrowDamaged("its pixels do not decode (" + complaint + ")");
  }

  const std::uint8_t *
  RowOf(unsigned int plane, std::size_t row, std::size_t samples)
  {
    const std::uint8_t * stored = &m_Blocks[plane][row * m_RowBytes];
    if (m_Page.bits % 8 == 0)
      return stored;
    return (m_Page.bits < 8 ? Unpack<std::uint8_t>
                            : Unpack<std::uint16_t>)(stored, m_Page.bits, samples, m_Rows[plane]);
  }

  const TiffFile & m_File;
  TiffLayout m_Page;
  bool m_IsTiled;
  unsigned int m_Planes;
  std::uint32_t m_Width;
  std::uint32_t m_Height;
  std::size_t m_RowBytes;
  std::vector<Bytes> m_Blocks;
  std::vector<Bytes> m_Rows;
};

Channels
ChannelsOf(const TiffFile & file, const TiffLayout & page, const TiffStack & stack, const Volume & volume)
{
  if (stack.separatesSamples)
    return { volume, 1, false };
  // Unless it is told otherwise, tifffile saves an array with a side of 3 or 4 as colours.
  const bool isRgb = page.photometric == PHOTOMETRIC_RGB;
  const bool mayBeStack = isRgb && IsWrittenBy(file, "tifffile");
  const char * hint = mayBeStack ? " (if it is a stack, give tifffile photometric='minisblack')" : "";
  std::uint16_t extras = 0;
  const std::uint16_t * kinds = nullptr;
  TIFFGetField(file, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
  const bool hasAlpha = isRgb ? page.samples == 4 && !(mayBeStack && IsPlanar(file))
                              : page.samples > 1 && extras > 0 && kinds[extras - 1] != EXTRASAMPLE_UNSPECIFIED;
  return { volume, page.samples - (hasAlpha ? 1U : 0U), hasAlpha, hint };
}

/** Empty for a page whose pixels are no indices of up to 8 bits. */
std::vector<Shade>
PaletteOf(const TiffFile & file, const TiffLayout & page)
{
  const std::uint16_t * red = nullptr;
  const std::uint16_t * green = nullptr;
  const std::uint16_t * blue = nullptr;
  if (page.photometric != PHOTOMETRIC_PALETTE || page.bits > 8 ||
      TIFFGetField(file, TIFFTAG_COLORMAP, &red, &green, &blue) == 0)
    return {};
  std::vector<Shade> palette(std::size_t{ 1 } << page.bits);
  for (std::size_t at = 0; at < palette.size(); ++at)
    palette[at] = ShadeOf(red[at], green[at], blue[at]);
  return palette;
}
} // namespace

std::string
DecodeTiff(const Path & path, const TiffStack & stack, Volume & volume)
{
  const TiffFile file(path, "rm");
  const auto & size = volume.geometry.size;
  const auto pages = static_cast<std::size_t>(
    std::count_if(stack.places.begin(), stack.places.end(), [](const auto & place) { return place.has_value(); }));
  Allocate(volume);
  std::optional<Channels> channels;
  TiffLayout first;
  std::vector<Shade> palette;
  for (std::size_t at = 0, done = 0; done < pages; ++at)
  {
    if (at > 0 && TIFFReadDirectory(file) == 0)
      ThrowChanged();
    if (!stack.places[at])
      continue;
    const TiffLayout page = LayoutOf(file);
    if (done++ == 0)
    {
      first = page;
      channels = ChannelsOf(file, page, stack, volume);
      palette = PaletteOf(file, page);
    }
    const bool samplesFit =
      stack.separatesSamples ? pages * page.samples == size[2] * volume.components : page.samples <= Channels::Most;
    if (!samplesFit || page != first || page.width != size[0] || page.height != size[1] ||
        (page.bits + 7U) / 8 != PixelBytes(volume.type))
      ThrowChanged();
    const std::size_t area = size[0] * size[1];
    PageDecoder(file, page).Decode(*channels, *stack.places[at] * area, stack.separatesSamples ? pages * area : 0);
  }
  channels->Finish();
  if (stack.isScientific)
    return {};
  if (first.photometric == PHOTOMETRIC_MINISWHITE)
    return Text("shows 0 as white and ", std::exp2(first.bits) - 1, " as black, so either may be the background");
  return PaletteDoubt(volume, palette);
}

void
DecodeRawTiff(const Payload & payload, bool isSwapped, Volume & volume)
{
  Allocate(volume);
  auto * bytes = static_cast<char *>(volume.pixels.get());
  const auto length = static_cast<std::size_t>(payload.length);
  std::ifstream file(payload.file, std::ios::binary);
  if (!file.seekg(static_cast<std::streamoff>(payload.offset)).read(bytes, static_cast<std::streamsize>(length)))
    ThrowChanged();
  if (const std::size_t sampleBytes = PixelBytes(volume.type); isSwapped && sampleBytes > 1)
    for (std::size_t at = 0; at < length; at += sampleBytes)
      std::reverse(bytes + at, bytes + at + sampleBytes);
}
} // namespace gpudistance::app
