#include "IO/Itk/Bmp.h"

#include "IO/Picture.h"
#include "Support/Errors.h"

#include "itkByteSwapper.h"
#include "itkConfigure.h"

#include <algorithm>
#include <array>
#include <fstream>

namespace gpudistance::app
{
namespace
{
template <std::size_t VCount>
std::array<std::uint32_t, VCount>
HeaderWords(const Path & path, std::streamoff offset)
{
  std::array<std::uint32_t, VCount> words{};
  std::ifstream(path, std::ios::binary).seekg(offset).read(reinterpret_cast<char *>(words.data()), sizeof(words));
  itk::ByteSwapper<std::uint32_t>::SwapRangeFromSystemToLittleEndian(words.data(), VCount);
  return words;
}

using Pixel = std::array<std::uint8_t, MostPictureSamples>;

/** Puts alpha last in each pixel, and makes the picture opaque if alpha is 0 everywhere, which means it is unused. */
void
CorrectAlpha(Pixel * first, Pixel * last)
{
#if ITK_VERSION_MAJOR == 5 && ITK_VERSION_MINOR < 3 // These versions return alpha first.
  std::for_each(first, last, [](Pixel & pixel) { std::rotate(pixel.begin(), pixel.begin() + 1, pixel.end()); });
#endif
  if (std::all_of(first, last, [](const Pixel & pixel) { return pixel.back() == 0; }))
    std::for_each(first, last, [](Pixel & pixel) { pixel.back() = UINT8_MAX; });
}

/** Some programs ignore a BMP's alpha. This throws if they would show a shape that the alpha hides. */
void
CheckAlphaHidesNothing(const Pixel * first, const Pixel * last)
{
  const auto hasOtherColour = [&](const Pixel & pixel)
  { return !std::equal(pixel.begin(), pixel.end() - 1, first->begin()); };
  const auto hidesColour = [](const Pixel & pixel) { return pixel.back() == 0 && pixel != Pixel{}; };
  if (std::any_of(first, last, hasOtherColour) && std::any_of(first, last, hidesColour))
    throw Failure("its transparency hides colours, which some programs would show; save it as PNG, or "
                  "with 24 bits a pixel");
}
} // namespace

Payload
BmpPayload(const Path & path, const itk::BMPImageIO & io)
{
  constexpr std::streamoff whereTheOffsetIs = 10;
  constexpr std::streamoff whereTheMasksAre = 54;
  constexpr long plain = 0;
  constexpr long withMasks = 3;
  constexpr std::array<std::uint32_t, 3> usualMasks{ 0xff0000, 0xff00, 0xff };
  // ITK ignores the bit masks that say which bits are red, green and blue, and its run-length decoder checks no bounds.
  const long compression = io.GetBMPCompression();
  if (compression == withMasks && HeaderWords<3>(path, whereTheMasksAre) != usualMasks)
    throw Failure("it is a BMP that keeps its colours in unusual bits; save it as PNG, or with 24 bits a pixel");
  if (compression != withMasks && compression != plain)
    throw Failure("it is a compressed BMP; save it as PNG, or without compression");
  const std::size_t paddedRow = (io.GetDimensions(0) * io.GetNumberOfComponents() + 3) / 4 * 4;
  return { path,
           HeaderWords<1>(path, whereTheOffsetIs)[0],
           static_cast<double>(paddedRow) * static_cast<double>(io.GetDimensions(1)) };
}

Volume
LabelsOfBmp(Volume & picture, const itk::BMPImageIO & io, std::string & backgroundDoubt)
{
  const bool hasAlpha = picture.components == MostPictureSamples;
  if (hasAlpha)
  {
    auto * first = static_cast<Pixel *>(picture.pixels.get());
    auto * last = first + VoxelCount(picture.geometry);
    CorrectAlpha(first, last);
    CheckAlphaHidesNothing(first, last);
  }
  Volume labels = LabelsOfPicture(picture, hasAlpha);
  std::vector<PaletteEntry> palette;
  for (const auto & colour : io.GetColorPalette())
    palette.push_back({ colour[0] + colour[1] + colour[2] == 0 });
  backgroundDoubt = PaletteDoubt(labels, palette);
  return labels;
}
} // namespace gpudistance::app
