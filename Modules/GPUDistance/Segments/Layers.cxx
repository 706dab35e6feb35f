#include "Segments/Layers.h"

#include "Support/AsPixel.h"
#include "Support/Text.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>

namespace gpudistance::app
{
namespace
{
/** Calls `visit` for each run of equal voxels in a layer, with their value. A value that is not a whole number is 0. */
void
ForEachRun(const Volume & volume, unsigned int layer, const std::function<void(std::int64_t, const Run &)> & visit)
{
  const std::size_t width = volume.geometry.size[0];
  const std::size_t step = volume.components;
  WithPixelType(volume.type,
                [&](auto zero)
                {
                  const auto * pixels = static_cast<const decltype(zero) *>(volume.pixels.get()) + layer;
                  for (std::size_t rowEnd = width, start = 0; rowEnd <= VoxelCount(volume.geometry); rowEnd += width)
                    for (std::size_t end = start; start < rowEnd; start = end)
                    {
                      const auto pixel = pixels[end++ * step];
                      while (end < rowEnd && pixels[end * step] == pixel)
                        ++end;
                      const bool isWhole =
                        std::is_integral_v<decltype(zero)> ||
                        (std::trunc(pixel) == pixel && std::abs(static_cast<double>(pixel)) < 0x1p63);
                      visit(isWhole ? static_cast<std::int64_t>(+pixel) : 0, { start, end - start });
                    }
                });
}

/** Returns the bounding box of a layer's voxels that are not 0, as 3D Slicer writes an extent. */
std::string
ExtentText(const Volume & volume, unsigned int layer)
{
  Box box;
  ForEachRun(volume,
             layer,
             [&](std::int64_t value, const Run & run)
             { box = value == 0 ? box : Union(box, BoxOf(run, volume.geometry)); });
  const auto & [first, last] = box;
  return Message("{} {} {} {} {} {}", first[0], last[0], first[1], last[1], first[2], last[2]);
}
} // namespace

Volume
PaintedHeader(const Volume & layers, const Segments & segments)
{
  Volume header{ layers.geometry, layers.type, 1, nullptr };
  for (const Segment & segment : segments)
    if (!WithPixelType(header.type, [&](auto zero) { return AsPixel<decltype(zero)>(segment.number).has_value(); }))
      header.type = AsPixel<std::int32_t>(segment.number) ? PixelType::Int32 : PixelType::Int64;
  return header;
}

Volume
Paint(Volume header, const Volume & layers, const Segments & segments)
{
  Segments painted = segments;
  for (Segment & segment : painted)
  {
    segment.layer = 0;
    segment.value = segment.number;
  }
  return Draw(std::move(header), painted, RunsOf(layers, segments));
}

Segments
SegmentsIn(const Segments & segments, unsigned int layer)
{
  Segments some;
  const auto isInIt = [&](const Segment & segment) { return segment.layer == layer; };
  std::copy_if(segments.begin(), segments.end(), std::back_inserter(some), isInIt);
  return some;
}

void
SetLayer(const Volume & layers, unsigned int layer, const Volume & painted, const Segments & segments)
{
  std::map<std::int64_t, std::int64_t> values;
  for (const Segment & segment : segments)
    values[segment.number] = segment.value;
  ForEachRun(painted, 0, [&](std::int64_t number, const Run & run) { Fill(layers, layer, run, values[number]); });
}

std::set<std::int64_t>
LabelsIn(const Volume & volume)
{
  std::set<std::int64_t> labels;
  ForEachRun(volume, 0, [&](std::int64_t value, const Run &) { labels.insert(value); });
  return labels;
}

std::map<std::int64_t, Runs>
RunsIn(const Volume & volume, unsigned int layer)
{
  std::map<std::int64_t, Runs> runs;
  ForEachRun(volume,
             layer,
             [&](std::int64_t value, const Run & run)
             {
               if (value != 0)
                 runs[value].push_back(run);
             });
  return runs;
}

std::vector<Runs>
RunsOf(const Volume & layers, const Segments & segments)
{
  std::vector<Runs> runs;
  std::map<unsigned int, std::map<std::int64_t, Runs>> byLayer;
  for (const Segment & segment : segments)
  {
    if (byLayer.count(segment.layer) == 0)
      byLayer[segment.layer] = RunsIn(layers, segment.layer);
    runs.push_back(std::move(byLayer[segment.layer][segment.value]));
  }
  return runs;
}

Fields
FieldsFor(const Volume & labels, const Segments & segments, Fields fields)
{
  // 3D Slicer cuts a whole layer to the extent of its first segment, so every segment gets its layer's extent.
  std::vector<std::string> extents(labels.components);
  for (unsigned int layer = 0; layer < labels.components; ++layer)
    extents[layer] = ExtentText(labels, layer);
  const bool isPainted = labels.components == 1;
  for (const Segment & segment : segments)
  {
    const unsigned int layer = isPainted ? 0 : segment.layer;
    fields[segment.prefix + "Layer"] = std::to_string(layer);
    fields[segment.prefix + "LabelValue"] = std::to_string(isPainted ? segment.number : segment.value);
    fields[segment.prefix + "Extent"] = extents[layer];
  }
  return fields;
}
} // namespace gpudistance::app
