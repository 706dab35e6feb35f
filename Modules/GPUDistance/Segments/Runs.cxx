#include "Segments/Runs.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace gpudistance::app
{
namespace
{
/** A bit for each voxel of an image. */
using Mask = std::vector<bool>;

Index
IndexOf(std::size_t place, const Box & box)
{
  const auto voxel = static_cast<std::int64_t>(place);
  const std::int64_t row = voxel / SideOf(box, 0);
  return { box.first[0] + voxel % SideOf(box, 0),
           box.first[1] + row % SideOf(box, 1),
           box.first[2] + row / SideOf(box, 1) };
}

void
Mark(Mask & mask, const Runs & runs)
{
  for (const Run & run : runs)
    std::fill_n(mask.begin() + static_cast<std::ptrdiff_t>(run.start), run.length, true);
}

bool
Touches(const Runs & runs, const Mask & mask)
{
  for (const Run & run : runs)
    for (std::size_t voxel = run.start; voxel < run.start + run.length; ++voxel)
      if (mask[voxel])
        return true;
  return false;
}

Runs
Without(const Runs & runs, const Mask & mask)
{
  Runs left;
  for (const Run & run : runs)
    for (std::size_t voxel = run.start; voxel < run.start + run.length; ++voxel)
    {
      if (mask[voxel])
        continue;
      if (voxel == run.start || mask[voxel - 1])
        left.push_back({ voxel, 0 });
      ++left.back().length;
    }
  return left;
}

struct Layer
{
  Mask voxels;
  std::set<std::int64_t> values;
};
} // namespace

Box
BoxOf(const Run & run, const Geometry & image)
{
  const Box whole = BoxOf(image);
  return { IndexOf(run.start, whole), IndexOf(run.start + run.length - 1, whole) };
}

void
Fill(const Volume & volume, unsigned int layer, const Run & run, std::int64_t value)
{
  WithPixelType(volume.type,
                [&](auto zero)
                {
                  auto * pixels = static_cast<decltype(zero) *>(volume.pixels.get()) + layer;
                  for (std::size_t voxel = run.start; voxel < run.start + run.length; ++voxel)
                    pixels[voxel * volume.components] = static_cast<decltype(zero)>(value);
                });
}

Runs
Reframed(Runs runs, const Box & from, const Box & to)
{
  for (Run & run : runs)
  {
    const Index at = IndexOf(run.start, from);
    const std::int64_t row = (at[2] - to.first[2]) * SideOf(to, 1) + at[1] - to.first[1];
    run.start = static_cast<std::size_t>(row * SideOf(to, 0) + at[0] - to.first[0]);
  }
  return runs;
}

Volume
Draw(Volume header, const Segments & segments, const std::vector<Runs> & runs)
{
  Allocate(header);
  std::memset(header.pixels.get(), 0, static_cast<std::size_t>(PixelBytes(header)));
  for (std::size_t at = 0; at < segments.size(); ++at)
    for (const Run & run : runs[at])
      Fill(header, segments[at].layer, run, segments[at].value);
  return header;
}

void
Overwrite(std::vector<Runs> & runs, const std::vector<bool> & chosen, const Geometry & image)
{
  Mask taken(VoxelCount(image));
  for (std::size_t at = 0; at < runs.size(); ++at)
    if (chosen[at])
      Mark(taken, runs[at]);
  for (std::size_t at = 0; at < runs.size(); ++at)
    if (!chosen[at])
      runs[at] = Without(runs[at], taken);
}

unsigned int
SeparateLayers(Segments & segments,
               const std::vector<Runs> & runs,
               const std::vector<bool> & chosen,
               const Geometry & image)
{
  std::vector<std::size_t> order(segments.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(), [&](std::size_t at) { return !chosen[at]; });

  std::vector<Layer> layers;
  for (const std::size_t at : order)
  {
    Segment & segment = segments[at];
    const auto hasRoom = [&](const Layer & layer)
    { return layer.values.count(segment.value) == 0 && !Touches(runs[at], layer.voxels); };
    if (segment.layer < layers.size() && !hasRoom(layers[segment.layer]))
      segment.layer = static_cast<unsigned int>(std::find_if(layers.begin(), layers.end(), hasRoom) - layers.begin());
    while (layers.size() <= segment.layer)
      layers.push_back({ Mask(VoxelCount(image)), {} });
    layers[segment.layer].values.insert(segment.value);
    Mark(layers[segment.layer].voxels, runs[at]);
  }
  return static_cast<unsigned int>(layers.size());
}
} // namespace gpudistance::app
