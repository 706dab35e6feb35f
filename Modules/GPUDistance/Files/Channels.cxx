#include "Files/Channels.h"

#include "Files/Format.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include <cstring>

namespace gpudistance::app
{
Channels::Channels(Volume labels, unsigned int colours, bool hasAlpha, std::string hint)
  : m_Labels(std::move(labels))
  , m_Colours(colours)
  , m_HasAlpha(hasAlpha)
  , m_Hint(std::move(hint))
{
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
    const TBits grey = labels[pixel * run.voxelStep] = sample(0);
    for (unsigned int channel = 1; channel < m_Colours; ++channel)
      if (sample(channel) != grey)
        ThrowColour(run.voxel + pixel * run.voxelStep);
    if (!m_HasAlpha)
      continue;
    const TBits alpha = sample(m_Colours);
    if (m_IsFirst)
    {
      m_IsFirst = false;
      m_FirstGrey = grey;
      m_FirstAlpha = alpha;
    }
    m_GreyVaries = m_GreyVaries || grey != m_FirstGrey;
    m_AlphaVaries = m_AlphaVaries || alpha != m_FirstAlpha;
    m_HidesLabel = m_HidesLabel || (alpha == 0 && grey != 0);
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
Channels::CheckAlpha() const
{
  if (m_AlphaVaries && (!m_GreyVaries || m_HidesLabel))
    throw Failure("its transparency shows another mask than its grey values do; save the one that you mean, the alpha "
                  "channel or the picture without it, as a grey image");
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
                     ", so they are no labels; save one channel, or a grey or palette image",
                     m_Hint));
}
} // namespace gpudistance::app
