#include "Compare/Masks.h"

#include "Compare/Grids.h"
#include "Compare/Matching.h"
#include "Input/ReadLabels.h"
#include "Segments/Layers.h"

#include <algorithm>
#include <cstring>

namespace gpudistance::app
{
namespace
{
std::string
GridText(const Geometry & geometry)
{
  const auto text = [&](const Triple & triple)
  {
    return geometry.dimension == 2 ? Message("({:g}, {:g})", triple[0], triple[1])
                                   : Message("({:g}, {:g}, {:g})", triple[0], triple[1], triple[2]);
  };
  std::string axes;
  for (unsigned int axis = 0; axis < geometry.dimension; ++axis)
    axes += ' ' + text(geometry.axes[axis]);
  return Message("size {}, spacing {} {}, origin {}, directions{}",
                 SizeText(geometry),
                 text(geometry.spacing),
                 UnitText(geometry.unit),
                 text(geometry.origin),
                 axes);
}

void
CheckMask(const Reader & mask, const Reader & first, const Settings & settings)
{
  if (mask.GetHeader().components != 1)
    throw Failure("{} has {} values a voxel, and a case's folder must hold one mask in each file; move it away",
                  mask.GetPath(),
                  mask.GetHeader().components);
  CheckShape(mask, settings);
  CheckMemory(mask, PixelBytes(mask.GetHeader()));
  if (!AreOnOneGrid(first.GetHeader(), mask.GetHeader()))
    throw Failure("the masks of one case must share a grid, but {} has {}, and {} has {}; resample one onto the "
                  "other's grid, or move it away",
                  first.GetPath(),
                  GridText(first.GetHeader().geometry),
                  mask.GetPath(),
                  GridText(mask.GetHeader().geometry));
}

template <typename TPixel>
Runs
RunsOfMask(const Volume & mask, const Path & file)
{
  const std::size_t width = mask.geometry.size[0];
  const std::vector<TPixel> emptyRow(width);
  const auto * const pixels = static_cast<const TPixel *>(mask.pixels.get());
  TPixel value = 0;
  Runs runs;
  for (const TPixel *row = pixels, *last = pixels + VoxelCount(mask.geometry); row != last; row += width)
  {
    // Most rows of an organ's mask are empty, and the C library compares many voxels at a time.
    if (std::memcmp(static_cast<const void *>(row), emptyRow.data(), width * sizeof(TPixel)) == 0)
      continue;
    const TPixel * const rowEnd = row + width;
    for (const TPixel * end = row;;)
    {
      const TPixel * const start = std::find_if(end, rowEnd, [](TPixel pixel) { return pixel != 0; });
      if (start == rowEnd)
        break;
      if (value != 0 && *start != value)
        throw Failure("{} holds both {} and {}, and a case's folder must hold one mask in each file; move it away, "
                      "move the masks into a sub-folder \"segmentations\" or, if it is the case's label map, name it "
                      "\"segmentation\"",
                      file,
                      NumberText(value),
                      NumberText(*start));
      value = *start;
      end = std::find_if(start, rowEnd, [&](TPixel pixel) { return pixel != value; });
      runs.push_back({ static_cast<std::size_t>(start - pixels), static_cast<std::size_t>(end - start) });
    }
  }
  runs.shrink_to_fit();
  return runs;
}
} // namespace

void
OpenMasks(Segmentation & side, const Settings & settings)
{
  if (AsPixel<std::int64_t>(settings.foreground.background) != 0)
    throw UsageError("{} is a folder of masks, whose background is 0; leave --background out", side.file);
  CheckMasksAreReadable(side.file);
  side.isMaskFolder = true;
  std::int64_t number = 0;
  for (const Path & file : MasksIn(side.file))
  {
    side.readers.emplace_back(file);
    CheckMask(side.readers.back(), side.readers.front(), settings);
    const std::string name = CaseName(file);
    if (!side.segments.empty() && side.segments.back().name == name)
      throw Failure("{} and {} are both the mask \"{}\"; move one away",
                    side.readers[side.segments.size() - 1].GetPath(),
                    file,
                    name);
    number += number + 1 == White ? 2 : 1; // The engine may take White for 1.
    side.segments.push_back({ "", name, 0, number, number });
  }
  if (side.readers.empty())
    throw Failure("there is no mask in {}", side.file);
  side.volume =
    PaintedHeader({ side.readers.front().GetHeader().geometry, PixelType::UInt8, 1, nullptr }, side.segments);
  side.runs.resize(side.segments.size());
}

Runs
ReadMask(const Reader & reader, const Settings & settings)
{
  const Volume mask = ReadLabels(reader, settings);
  return WithPixelType(mask.type, [&](auto zero) { return RunsOfMask<decltype(zero)>(mask, reader.GetPath()); });
}

void
LayMasks(Segmentation & side)
{
  SeparateLayers(side.segments, side.runs, std::vector<bool>(side.segments.size(), true), side.volume.geometry);
}
} // namespace gpudistance::app
