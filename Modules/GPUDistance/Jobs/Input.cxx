#include "Jobs/Input.h"

#include "Support/Errors.h"
#include "Support/System.h"
#include "Support/Text.h"

#include "gpudistance/Labels.h"

namespace gpudistance::app
{
namespace
{
template <typename TPixel>
void
Threshold(TPixel * first, TPixel * end, double level)
{
  // A float32 voxel of 0.3 is not above the level 0.3, although it is above that number in float64.
  if constexpr (std::is_floating_point_v<TPixel>)
    level = AsPixel<TPixel>(level).has_value() ? static_cast<TPixel>(level) : level;
  std::transform(first, end, first, [&](TPixel pixel) { return static_cast<double>(pixel) > level; });
}

/** Applies the level if there is one, and otherwise makes NaN the background. */
template <typename TPixel>
void
Simplify(const Volume & volume, const Settings & settings)
{
  auto * first = static_cast<TPixel *>(volume.pixels.get());
  auto * end = first + VoxelCount(volume.geometry) * volume.components;
  if (settings.level)
    Threshold(first, end, *settings.level);
  else if constexpr (std::is_floating_point_v<TPixel>)
    std::replace_if(
      first,
      end,
      [](TPixel pixel) { return std::isnan(pixel); },
      TypedForeground<TPixel>(settings.foreground).background);
}

void
Round(const Volume & volume, const Path & file, const Settings & settings)
{
  Context context;
  context.backend = Backend::CPU;
  context.threads = settings.threads;
  try
  {
    RoundLabels(ComponentViewOf(volume), context);
  }
  catch (const InvalidArgument & error)
  {
    if (settings.takesFractionalLabels && !settings.foreground.labels.empty())
      return;
    throw Failure(Text("cannot read labels from ",
                       file,
                       ": ",
                       error.what(),
                       ": --level V makes the voxels above V the foreground",
                       settings.takesFractionalLabels ? ", and --label those of one value" : ""));
  }
}
} // namespace

void
CheckShape(const Reader & reader, const Settings & settings, const char * channelAdvice)
{
  const Volume & header = reader.GetHeader();
  if (header.components != 1 && reader.GetSegmentFields().empty() && !settings.channels)
    throw Failure(
      Text(reader.GetPath(),
           " has ",
           header.components,
           " values a voxel (colours, channels, vectors or time points); give an image with one label a voxel",
           channelAdvice));
  if (header.components != 1 && AsPixel<std::int64_t>(settings.foreground.background) != 0)
    throw UsageError(Text(reader.GetPath(), " has layers, whose background is 0; leave --background out"));

  if (settings.level && !reader.GetSegmentFields().empty())
    throw UsageError(Text(reader.GetPath(), " is a segmentation, which holds labels already; leave --level out"));

  const std::size_t given = settings.sampling.size();
  if (!reader.GetInspection().pageMeaning.empty() && given != 3)
    throw Failure(Text(reader.GetPath(),
                       " calls its ",
                       header.geometry.size[2],
                       " pages ",
                       reader.GetInspection().pageMeaning,
                       "; save one of them or, if they are slices in space, say so with --sampling X,Y,Z",
                       reader.GetInspection().pageMeaning == "channels" ? channelAdvice : ""));
  if (given > 1 && !AxesFor(given, SizeOf(header.geometry)))
    throw UsageError(Text("--sampling has ",
                          given,
                          " numbers, and ",
                          reader.GetPath(),
                          " is ",
                          header.geometry.dimension,
                          "-D; give one an axis, and write decimals with a point"));
}

void
CheckMemory(const Reader & reader, double needed)
{
  if (const auto memory = static_cast<double>(MemoryBytes()); needed > memory)
    throw Failure(Text(reader.GetPath(),
                       " claims ",
                       SizeText(reader.GetHeader().geometry),
                       " voxels, which with the result and scratch need ",
                       BytesText(needed),
                       " of memory, and there is ",
                       BytesText(memory),
                       "; crop the image, or correct its header"));
}

Volume
ReadLabels(const Reader & reader, const Settings & settings)
{
  std::string doubt;
  Volume volume = reader.Read(&doubt);
  const bool isSettled = settings.isBackgroundSettled || settings.level || !settings.foreground.labels.empty();
  if (!doubt.empty() && !isSettled)
    throw Failure(Text(reader.GetPath(),
                       ' ',
                       doubt,
                       "; say which value is the background with --background, or choose the labels with --label"));
  WithPixelType(volume.type, [&](auto zero) { Simplify<decltype(zero)>(volume, settings); });
  if (!settings.level)
    Round(volume, reader.GetPath(), settings);
  return volume;
}

void
WarnOfInput(const Reader & reader, bool usesItsSpacing, Reporter & reporter)
{
  for (const std::string & remark : reader.GetInspection().warnings)
    reporter.Warn(Text(reader.GetPath(), ' ', remark));
  if (!usesItsSpacing)
    return;
  const Geometry & geometry = reader.GetHeader().geometry;
  for (unsigned int axis = 0; axis < geometry.dimension; ++axis)
    if (const auto stored = reader.GetInspection().badSpacing[axis]; stored && geometry.size[axis] > 1)
      reporter.Warn(Text("the spacing along ",
                         AxisNames[axis],
                         " in ",
                         reader.GetPath(),
                         " is ",
                         std::abs(*stored),
                         ", so ",
                         geometry.spacing[axis],
                         " was used; give the right one with --sampling"));
  if (const std::string & doubt = reader.GetInspection().spacingDoubt; !doubt.empty())
    reporter.Warn(Text(reader.GetPath(), ' ', doubt, "; --sampling sets another spacing"));
}
} // namespace gpudistance::app
