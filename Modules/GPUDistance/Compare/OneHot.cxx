#include "Compare/OneHot.h"

#include "Compare/Matching.h"
#include "Compare/Names.h"
#include "Support/Errors.h"

namespace gpudistance::app
{
namespace
{
struct Findings
{
  bool labelsOverlap = false;
  bool backgroundOverlaps = false;
};

/** Changes 255 to 1 in the channels, and gives each voxel of `labels` the last channel that is set there. */
template <typename TPixel>
Findings
Decode(const Segmentation & side, std::uint32_t * labels)
{
  Findings found;
  const unsigned int channels = side.volume.components;
  const std::size_t voxels = VoxelCount(side.volume.geometry);
  auto * values = static_cast<TPixel *>(side.volume.pixels.get());
  for (std::size_t voxel = 0; voxel < voxels; ++voxel, values += channels)
  {
    std::uint32_t label = 0;
    for (unsigned int channel = 0; channel < channels; ++channel)
    {
      const auto value = static_cast<double>(values[channel]);
      if (value == 0)
        continue;
      if (value != 1 && value != White)
        throw Failure("{} has the value {:g} in channel {}, and --channels takes zeros and ones; save one of the "
                      "images, or threshold all with --level",
                      side.file,
                      value,
                      channel);
      values[channel] = 1;
      found.labelsOverlap = found.labelsOverlap || label != 0;
      label = channel;
    }
    found.backgroundOverlaps = found.backgroundOverlaps || (label != 0 && values[0] != 0);
    labels[voxel] = label;
  }
  return found;
}
} // namespace

void
LabelChannels(Segmentation & side, const Reporter & reporter)
{
  Volume labels{ side.volume.geometry, PixelType::UInt32, 1, nullptr };
  Allocate(labels);
  auto * const first = static_cast<std::uint32_t *>(labels.pixels.get());
  const Findings found =
    WithPixelType(side.volume.type, [&](auto zero) { return Decode<decltype(zero)>(side, first); });
  if (found.backgroundOverlaps)
    reporter.Warn("channel 0 of {} overlaps another, but is taken for the background and not compared; if it is a "
                  "structure, put an empty channel before it",
                  side.file);
  if (!found.labelsOverlap)
  {
    side.volume = labels;
    return;
  }
  Segments segments;
  for (unsigned int channel = 1; channel < side.volume.components; ++channel)
    segments.push_back({ "", NameOf(side, channel), channel, 1, channel });
  side.segments = segments;
}
} // namespace gpudistance::app
