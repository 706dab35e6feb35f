#include "Segments/Layers.h"

#include "Support/AsPixel.h"
#include "Support/Text.h"

#include <algorithm>

// Images are taken a row at a time as int64, so that only Load() and Store() are compiled for each pixel type.

namespace gpudistance::app
{
namespace
{
using Row = std::vector<std::int64_t>;
using Lookup = std::map<std::int64_t, std::int64_t>;

std::size_t
RowCount(const Volume & volume)
{
  return volume.geometry.size[1] * volume.geometry.size[2];
}

template <typename TPixel>
TPixel *
StartOf(const Volume & volume, unsigned int layer, std::size_t index)
{
  return static_cast<TPixel *>(volume.pixels.get()) + index * volume.geometry.size[0] * volume.components + layer;
}

/** What is no whole number becomes 0. */
void
Load(const Volume & volume, unsigned int layer, std::size_t index, Row & row)
{
  row.resize(volume.geometry.size[0]);
  WithPixelType(volume.type,
                [&](auto zero)
                {
                  const auto * pixels = StartOf<decltype(zero)>(volume, layer, index);
                  for (std::size_t x = 0; x < row.size(); ++x)
                  {
                    const auto pixel = pixels[x * volume.components];
                    const bool isWhole = std::is_integral_v<decltype(zero)> ||
                                         (std::trunc(pixel) == pixel && std::abs(static_cast<double>(pixel)) < 0x1p63);
                    row[x] = isWhole ? static_cast<std::int64_t>(+pixel) : 0;
                  }
                });
}

void
Store(const Volume & volume, unsigned int layer, std::size_t index, const Row & row)
{
  WithPixelType(volume.type,
                [&](auto zero)
                {
                  auto * pixels = StartOf<decltype(zero)>(volume, layer, index);
                  for (std::size_t x = 0; x < row.size(); ++x)
                    pixels[x * volume.components] = static_cast<decltype(zero)>(row[x]);
                });
}

/** Replaces each value with what it is looked up as, or with 0. */
void
Translate(Row & row, const Lookup & lookup)
{
  for (auto run = row.begin(); run != row.end();)
  {
    const auto end = std::find_if(run, row.end(), [value = *run](std::int64_t next) { return next != value; });
    const auto found = lookup.find(*run);
    std::fill(run, end, found == lookup.end() ? 0 : found->second);
    run = end;
  }
}

/** Calls `visit` with the value and the place of each run of voxels that are not 0. */
template <typename TVisit>
void
ForEachRun(const Volume & volume, unsigned int layer, const TVisit & visit)
{
  Row row;
  for (std::size_t index = 0; index < RowCount(volume); ++index)
  {
    Load(volume, layer, index, row);
    for (std::size_t start = 0, end = 0; start < row.size(); start = end)
    {
      while (end < row.size() && row[end] == row[start])
        ++end;
      if (row[start] != 0)
        visit(row[start], Run{ index * row.size() + start, end - start });
    }
  }
}

/** The first and last index of the voxels that are not 0, for each axis. */
std::string
ExtentText(const Volume & volume, unsigned int layer)
{
  Box box;
  ForEachRun(volume, layer, [&](std::int64_t, const Run & run) { box = Union(box, BoxOf(run, volume.geometry)); });
  const auto & [first, last] = box;
  return Text(first[0], ' ', last[0], ' ', first[1], ' ', last[1], ' ', first[2], ' ', last[2]);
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
  // A segment's place in the list, from 1, says which of two shows.
  std::map<unsigned int, Lookup> places;
  Row numbers{ 0 };
  for (const Segment & segment : segments)
    if (segment.value != 0)
    {
      places[segment.layer][segment.value] = static_cast<std::int64_t>(numbers.size());
      numbers.push_back(segment.number);
    }

  Allocate(header);
  Row row;
  Row top;
  for (std::size_t index = 0; index < RowCount(layers); ++index)
  {
    top.assign(layers.geometry.size[0], 0);
    for (const auto & [layer, lookup] : places)
    {
      Load(layers, layer, index, row);
      Translate(row, lookup);
      for (std::size_t x = 0; x < top.size(); ++x)
        top[x] = std::max(top[x], row[x]);
    }
    for (std::int64_t & place : top)
      place = numbers[static_cast<std::size_t>(place)];
    Store(header, 0, index, top);
  }
  return header;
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
  Lookup values;
  for (const Segment & segment : segments)
    values[segment.number] = segment.value;
  Row row;
  for (std::size_t index = 0; index < RowCount(layers); ++index)
  {
    Load(painted, 0, index, row);
    Translate(row, values);
    Store(layers, layer, index, row);
  }
}

std::set<std::int64_t>
LabelsIn(const Volume & volume)
{
  std::set<std::int64_t> labels;
  Row row;
  for (std::size_t index = 0; index < RowCount(volume); ++index)
  {
    Load(volume, 0, index, row);
    labels.insert(row.begin(), std::unique(row.begin(), row.end()));
  }
  return labels;
}

std::map<std::int64_t, Runs>
RunsIn(const Volume & volume, unsigned int layer)
{
  std::map<std::int64_t, Runs> runs;
  ForEachRun(volume, layer, [&](std::int64_t value, const Run & run) { runs[value].push_back(run); });
  return runs;
}

std::vector<Runs>
RunsOf(const Volume & layers, const Segments & segments)
{
  std::vector<Runs> runs(segments.size());
  for (unsigned int layer = 0; layer < layers.components; ++layer)
  {
    std::map<std::int64_t, Runs> byValue = RunsIn(layers, layer);
    for (std::size_t at = 0; at < segments.size(); ++at)
      if (segments[at].layer == layer)
        runs[at] = std::move(byValue[segments[at].value]);
  }
  return runs;
}

Fields
FieldsFor(const Volume & labels, const Segments & segments, Fields fields)
{
  // 3D Slicer cuts a whole layer to the extent of its first segment, so every segment gets its layer's.
  std::vector<std::string> extents(labels.components);
  for (unsigned int layer = 0; layer < labels.components; ++layer)
    extents[layer] = ExtentText(labels, layer);
  const bool isPainted = labels.components == 1;
  for (const Segment & segment : segments)
  {
    const unsigned int layer = isPainted ? 0 : segment.layer;
    fields[segment.prefix + "Layer"] = Text(layer);
    fields[segment.prefix + "LabelValue"] = Text(isPainted ? segment.number : segment.value);
    fields[segment.prefix + "Extent"] = extents[layer];
  }
  return fields;
}
} // namespace gpudistance::app
