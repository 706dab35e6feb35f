#include "IO/Picture.h"

#include "Support/Errors.h"

#include <algorithm>
#include <optional>

namespace gpudistance::app
{
namespace
{
/** Returns the first pixel that passes a test. */
template <typename TTest>
std::optional<std::size_t>
FindPixel(const Volume & picture, const TTest & test)
{
  for (std::size_t pixel = 0, count = VoxelCount(picture.geometry); pixel < count; ++pixel)
    if (test(pixel))
      return pixel;
  return std::nullopt;
}
} // namespace

Volume
LabelsOfPicture(const Volume & picture, bool hasAlpha, const char * hint)
{
  if (picture.components == 1)
    return picture;

  // Samples are compared as bytes, so the same code serves every pixel type.
  const std::size_t bytes = PixelBytes(picture.type);
  const std::size_t colours = picture.components - (hasAlpha ? 1 : 0);
  const auto samples =
    [&, data = static_cast<const char *>(picture.pixels.get())](std::size_t pixel, std::size_t first, std::size_t count)
  { return std::string_view(data + (pixel * picture.components + first) * bytes, count * bytes); };
  const auto colourOf = [&](std::size_t pixel) { return samples(pixel, 0, colours); };
  const auto alphaOf = [&](std::size_t pixel) { return samples(pixel, colours, 1); };
  const auto isNotBlack = [&](std::size_t pixel)
  { return colourOf(pixel).find_first_not_of('\0') != std::string::npos; };
  const auto isVisible = [&](std::size_t pixel) { return alphaOf(pixel).find_first_not_of('\0') != std::string::npos; };
  const auto any = [&](const auto & test) { return FindPixel(picture, test).has_value(); };
  const auto coloursVaryAmong = [&](const auto & test)
  {
    const auto first = FindPixel(picture, test);
    return first && any([&](std::size_t pixel) { return test(pixel) && colourOf(pixel) != colourOf(*first); });
  };

  bool usesAlpha = false;
  if (hasAlpha)
  {
    const bool hasOneColour = !coloursVaryAmong([](std::size_t) { return true; });
    const bool alphaShowsAnotherMask =
      any([&](std::size_t pixel) { return alphaOf(pixel) != alphaOf(0); }) &&
      (hasOneColour || any([&](std::size_t pixel) { return !isVisible(pixel) && isNotBlack(pixel); }));
    usesAlpha = (alphaShowsAnotherMask || hasOneColour) && any([&](std::size_t pixel) { return !isVisible(pixel); }) &&
                !coloursVaryAmong(isVisible);
    if (alphaShowsAnotherMask && !usesAlpha)
      throw Failure(
        "its transparency shows another mask than its grey values do; save the one that you mean, the alpha "
        "channel or the picture without it, as a grey image");
  }

  const auto isNotGrey = [&](std::size_t pixel)
  { return samples(pixel, 0, colours - 1) != samples(pixel, 1, colours - 1); };
  const auto coloured = usesAlpha ? std::nullopt : FindPixel(picture, isNotGrey);
  if (const auto & size = picture.geometry.size; coloured && coloursVaryAmong(isNotBlack))
    throw Failure(
      "its {} colours or channels differ at x = {}, y = {}{}, and it is no mask of one colour on black; save "
      "one channel, or a grey or palette image{}",
      colours,
      *coloured % size[0],
      *coloured / size[0] % size[1],
      size[2] > 1 ? Message(", z = {}", *coloured / size[0] / size[1]) : "",
      hint);

  Volume labels{ picture.geometry, picture.type, 1, nullptr };
  Allocate(labels);
  WithPixelType(labels.type,
                [&](auto zero)
                {
                  using T = decltype(zero);
                  const T * from = static_cast<const T *>(picture.pixels.get()) + (usesAlpha ? colours : 0);
                  auto * to = static_cast<T *>(labels.pixels.get());
                  for (std::size_t pixel = 0, count = VoxelCount(labels.geometry); pixel < count; ++pixel)
                    to[pixel] = coloured ? static_cast<T>(isNotBlack(pixel)) : from[pixel * picture.components];
                });
  return labels;
}

std::string
PaletteDoubt(const Volume & indices, const std::vector<PaletteEntry> & palette)
{
  const auto looksLikeBackground = [&](std::size_t index)
  { return index < palette.size() && (palette[index].isBlack || palette[index].isTransparent); };
  if (indices.type != PixelType::UInt8 || palette.empty() || looksLikeBackground(0))
    return {};
  const auto * first = static_cast<const std::uint8_t *>(indices.pixels.get());
  const auto * last = first + VoxelCount(indices.geometry);
  const auto * found = std::find_if(first, last, looksLikeBackground);
  if (found == last)
    return {};
  return Message(
    "has a palette that shows index {} as {} and index 0 in another colour, so either may be the background",
    int{ *found },
    palette[*found].isTransparent ? "transparent" : "black");
}
} // namespace gpudistance::app
