#include "Jobs/Input.h"

#include "Support/Errors.h"
#include "Support/System.h"
#include "Support/Text.h"

namespace gpudistance::app
{
void
CheckShape(const Reader & reader, const Settings & settings)
{
  const Volume & header = reader.GetHeader();
  if (header.components != 1 && reader.GetSegmentFields().empty())
    throw Failure(
      Text(reader.GetPath(),
           " has ",
           header.components,
           " values a voxel (colours, channels, vectors or time points); give an image with one label a voxel"));
  if (header.components != 1 && AsPixel<std::int64_t>(settings.foreground.background) != 0)
    throw UsageError(Text(reader.GetPath(), " has layers, whose background is 0; leave --background out"));

  const std::size_t given = settings.sampling.size();
  if (!reader.GetSlicesAre().empty() && given != 3)
    throw Failure(Text(reader.GetPath(),
                       " calls its ",
                       header.geometry.size[2],
                       " pages ",
                       reader.GetSlicesAre(),
                       "; save one of them or, if they are slices in space, say so with --sampling X,Y,Z"));
  if (given > 1 && given != header.geometry.dimension && !(given == 2 && ThinAxisOf(header.geometry)))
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
  Volume volume = reader.Read();
  if (const auto level = settings.level)
    WithPixelType(volume.type,
                  [&](auto zero)
                  {
                    using Pixel = decltype(zero);
                    auto * pixels = static_cast<Pixel *>(volume.pixels.get());
                    const auto isAbove = [&](Pixel pixel) { return static_cast<double>(pixel) > *level; };
                    std::transform(pixels, pixels + VoxelCount(volume.geometry) * volume.components, pixels, isAbove);
                  });
  return volume;
}

void
WarnOfInput(const Reader & reader, bool usesItsSpacing, Reporter & reporter)
{
  for (const std::string & remark : reader.GetRemarks())
    reporter.Warn(Text(reader.GetPath(), ' ', remark));
  if (!usesItsSpacing)
    return;
  const Geometry & geometry = reader.GetHeader().geometry;
  for (unsigned int axis = 0; axis < geometry.dimension; ++axis)
    if (const auto stored = reader.GetBadSpacing(axis); stored && geometry.size[axis] > 1)
      reporter.Warn(Text("the spacing along ",
                         AxisNames[axis],
                         " in ",
                         reader.GetPath(),
                         " is ",
                         std::abs(*stored),
                         ", so ",
                         geometry.spacing[axis],
                         " was used; give the right one with --sampling"));
  if (const std::string & doubt = reader.GetSpacingDoubt(); !doubt.empty())
    reporter.Warn(Text(reader.GetPath(), ' ', doubt, "; --sampling sets another spacing"));
}

void
WarnOfDecimalComma(const char * option, const char * things, const std::string & likely, Reporter & reporter)
{
  if (!likely.empty())
    reporter.Warn(Text(option,
                       " is taken as two ",
                       things,
                       ", along x and y; for one of ",
                       likely,
                       " write a point, and for two a semicolon"));
}
} // namespace gpudistance::app
