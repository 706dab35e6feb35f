#include "Input/ReadLabels.h"

#include "Support/Errors.h"
#include "Support/System.h"

#include "gpudistance/Labels.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
/** With a level, sets the voxels above it to 1 and the others to 0. Otherwise it makes NaN the background. */
template <typename TPixel>
void
Simplify(const Volume & volume, const Settings & settings)
{
  auto * first = static_cast<TPixel *>(volume.pixels.get());
  auto * end = first + VoxelCount(volume.geometry) * volume.components;
  if (settings.level)
  {
    const double level = RoundedLevel(*settings.level, volume.type);
    std::transform(first, end, first, [&](TPixel pixel) { return static_cast<double>(pixel) > level; });
  }
  else if constexpr (std::is_floating_point_v<TPixel>)
  {
    const auto isNan = [](TPixel pixel) { return std::isnan(pixel); };
    std::replace_if(first, end, isNan, AsPixel<TPixel>(settings.foreground.background).value());
  }
}

void
Round(const Volume & volume, const Path & file, const Settings & settings)
{
  Context context;
  context.backend = Backend::CPU;
  context.threads = settings.context.threads;
  try
  {
    RoundLabels(ComponentViewOf(volume), context);
  }
  catch (const InvalidArgument & error)
  {
    if (settings.mergesLabels && !settings.foreground.labels.empty())
      return;
    throw NotLabels("cannot read labels from {}: {}: --level V makes the voxels above V the foreground{}",
                    file,
                    error.what(),
                    settings.mergesLabels ? ", and --label those of one value" : "");
  }
}
} // namespace

void
CheckShape(const Reader & reader, const Settings & settings, const char * channelAdvice)
{
  const Volume & header = reader.GetHeader();
  if (header.components != 1 && reader.GetSegmentFields().empty() && !settings.channels)
    throw Failure(
      "{} has {} values a voxel (colours, channels, vectors or time points); give an image with one label a voxel{}",
      reader.GetPath(),
      header.components,
      channelAdvice);
  if (header.components != 1 && AsPixel<std::int64_t>(settings.foreground.background) != 0)
    throw UsageError("{} has layers, whose background is 0; leave --background out", reader.GetPath());

  if (settings.level && !settings.channels && !reader.GetSegmentFields().empty())
    throw UsageError("{} is a segmentation, which holds labels already; leave --level out", reader.GetPath());

  const std::size_t given = settings.sampling.size();
  const std::string & pages = reader.GetInspection().pageMeaning;
  if (!pages.empty() && given != 3)
    throw Failure(
      "{} calls its {} pages {}; save one of them or, if they are slices in space, say so with --sampling X,Y,Z{}",
      reader.GetPath(),
      header.geometry.size[2],
      pages,
      pages == "channels" ? channelAdvice : "");
  if (given > 1 && !AxesFor(given, SizeOf(header.geometry)))
    throw UsageError(
      "--sampling has {} numbers, and {} is {}-D; give one for each axis, and write decimals with a point",
      given,
      reader.GetPath(),
      header.geometry.dimension);
}

void
CheckMemory(const Reader & reader, double needed)
{
  if (const auto memory = static_cast<double>(MemoryBytes()); needed > memory)
    throw Failure("{} claims {} voxels, which with the result and scratch need {} of memory, and there is {}; crop the "
                  "image, or correct its header",
                  reader.GetPath(),
                  SizeText(reader.GetHeader().geometry),
                  BytesText(needed),
                  BytesText(memory));
}

Volume
ReadLabels(const Reader & reader, const Settings & settings)
{
  std::string doubt;
  Volume volume = reader.Read(&doubt);
  const bool isSettled = settings.isBackgroundSettled || settings.level || !settings.foreground.labels.empty();
  if (!doubt.empty() && !isSettled)
    throw Failure("{} {}; say which value is the background with --background, or choose the labels with --label",
                  reader.GetPath(),
                  doubt);
  if (settings.foreground.level)
    return volume;
  WithPixelType(volume.type, [&](auto zero) { Simplify<decltype(zero)>(volume, settings); });
  if (!settings.level)
    Round(volume, reader.GetPath(), settings);
  return volume;
}

void
WarnOfInput(const Reader & reader, bool usesItsSpacing, const Reporter & reporter)
{
  const Inspection & inspection = reader.GetInspection();
  for (const std::string & remark : inspection.warnings)
    reporter.Warn("{} {}", reader.GetPath(), remark);
  if (!usesItsSpacing)
    return;
  const Geometry & geometry = reader.GetHeader().geometry;
  for (unsigned int axis = 0; axis < geometry.dimension; ++axis)
    if (const auto stored = inspection.badSpacing[axis]; stored && geometry.size[axis] > 1)
      reporter.Warn("the spacing along {} in {} is {:g}, so {:g} was used; give the right one with --sampling",
                    AxisNames[axis],
                    reader.GetPath(),
                    std::abs(*stored),
                    geometry.spacing[axis]);
  if (const std::string & doubt = inspection.spacingDoubt; !doubt.empty())
    reporter.Warn("{} {}; --sampling sets another spacing", reader.GetPath(), doubt);
}
} // namespace gpudistance::app
