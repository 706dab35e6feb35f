#include "IO/Channels.h"

#include "IO/Format.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include <algorithm>
#include <cstring>

namespace gpudistance::app
{
Channels::Channels(Volume labels, unsigned int colours, bool hasAlpha, std::string hint)
  : m_Labels(std::move(labels))
  , m_Colours(colours)
  , m_HasAlpha(hasAlpha)
  , m_Hint(std::move(hint))
  , m_Alpha(m_Labels)
{
  if (hasAlpha)
    Allocate(m_Alpha);
}

void
Channels::Variety::Add(const Colour & colour)
{
  if (!first)
    first = colour;
  varies = varies || colour != *first;
}

template <typename TBits>
void
Channels::TakeAs(const Run & run)
{
  TBits * labels = static_cast<TBits *>(m_Labels.pixels.get()) + run.voxel;
  if (run.step == sizeof(TBits) && run.voxelStep == 1 && m_Colours == 1 && !m_HasAlpha)
  {
    std::memcpy(labels, run.samples[0], run.count * sizeof(TBits));
    return;
  }
  for (std::size_t pixel = 0; pixel < run.count; ++pixel)
  {
    const auto sample = [&](unsigned int channel)
    {
      TBits bits = 0;
      std::memcpy(&bits, run.samples[channel] + pixel * run.step, sizeof(bits));
      return bits;
    };
    const std::size_t voxel = run.voxel + pixel * run.voxelStep;
    Colour colour{};
    TBits anyBits = 0;
    for (unsigned int channel = 0; channel < m_Colours; ++channel)
    {
      colour[channel] = sample(channel);
      anyBits |= sample(channel);
      if (colour[channel] != colour[0] && !m_Coloured)
        m_Coloured = voxel;
    }
    // This is the value of a grey pixel, and 0 only for a black one.
    labels[pixel * run.voxelStep] = anyBits;
    if (anyBits != 0)
      m_OfNonBlack.Add(colour);
    if (!m_HasAlpha)
      continue;
    const TBits alpha = static_cast<TBits *>(m_Alpha.pixels.get())[voxel] = sample(m_Colours);
    m_OfAll.Add(colour);
    m_OfAlpha.Add({ alpha });
    if (alpha != 0)
      m_OfVisible.Add(colour);
    m_HasClearPixel = m_HasClearPixel || alpha == 0;
    m_HidesLabel = m_HidesLabel || (alpha == 0 && anyBits != 0);
  }
}

void
Channels::Take(const Run & run)
{
  switch (PixelBytes(m_Labels.type))
  {
    case 1:
      return TakeAs<std::uint8_t>(run);
    case 2:
      return TakeAs<std::uint16_t>(run);
    case 4:
      return TakeAs<std::uint32_t>(run);
    default:
      return TakeAs<std::uint64_t>(run);
  }
}

void
Channels::Finish()
{
  const bool showsAnotherMask = m_OfAlpha.varies && (!m_OfAll.varies || m_HidesLabel);
  if (m_HasClearPixel && !m_OfVisible.varies && (showsAnotherMask || !m_OfAll.varies))
  {
    std::memcpy(m_Labels.pixels.get(), m_Alpha.pixels.get(), static_cast<std::size_t>(PixelBytes(m_Labels)));
    return;
  }
  if (showsAnotherMask)
    throw Failure("its transparency shows another mask than its grey values do; save the one that you mean, the alpha "
                  "channel or the picture without it, as a grey image");
  if (!m_Coloured)
    return;
  if (m_OfNonBlack.varies)
    ThrowColour(*m_Coloured);
  WithPixelType(m_Labels.type,
                [&](auto zero)
                {
                  auto * labels = static_cast<decltype(zero) *>(m_Labels.pixels.get());
                  std::replace_if(
                    labels,
                    labels + VoxelCount(m_Labels.geometry) * m_Labels.components,
                    [](auto label) { return label != 0; },
                    decltype(zero){ 1 });
                });
}

void
Channels::ThrowColour(std::size_t voxel) const
{
  const auto & size = m_Labels.geometry.size;
  throw Failure(Text("its ",
                     m_Colours,
                     " colours or channels differ at x = ",
                     voxel % size[0],
                     ", y = ",
                     voxel / size[0] % size[1],
                     size[2] > 1 ? Text(", z = ", voxel / size[0] / size[1]) : "",
                     ", and it is no mask of one colour on black; save one channel, or a grey or palette image",
                     m_Hint));
}

Shade
ShadeOf(unsigned int red, unsigned int green, unsigned int blue, bool isClear)
{
  return isClear ? Shade::Clear : red + green + blue == 0 ? Shade::Black : Shade::Other;
}

std::string
PaletteDoubt(const Volume & indices, const std::vector<Shade> & palette)
{
  if (indices.type != PixelType::UInt8 || palette.empty() || palette.front() != Shade::Other)
    return {};
  const auto * first = static_cast<const std::uint8_t *>(indices.pixels.get());
  const auto * last = first + VoxelCount(indices.geometry);
  const auto * found =
    std::find_if(first, last, [&](std::size_t at) { return at < palette.size() && palette[at] != Shade::Other; });
  if (found == last)
    return {};
  return Text("has a palette that shows index ",
              int{ *found },
              palette[*found] == Shade::Black ? " as black" : " as transparent",
              " and index 0 in another colour, so either may be the background");
}
} // namespace gpudistance::app
