#include "Compare/Painting.h"

namespace gpudistance::app
{
LabelRegion
StructureOf(const LoadedCase & loaded, const Row & row)
{
  const LabelPair & pair = row.metrics.labels;
  return row.region ? loaded.options.regions.at(*row.region)
                    : LabelRegion{ "", { pair.reference }, { pair.prediction } };
}

Painting
PaintingFor(const Segmentation & side, const std::vector<std::int64_t> & labels)
{
  if (side.volume.pixels)
    return {};
  std::set<unsigned int> layers;
  for (const std::int64_t label : labels)
    if (const Segment * segment = FindSegment(side.segments, label))
      layers.insert(segment->layer);
  if (layers.size() > 1)
    return { labels.begin(), labels.end() };
  Painting painting;
  for (const Segment & segment : side.segments)
    if (segment.layer == (layers.empty() ? 0 : *layers.begin()))
      painting.insert(segment.number);
  return painting;
}

Volume
Paint(const Segmentation & side, const Painting & painting, std::optional<std::int64_t> ignored)
{
  if (side.volume.pixels)
    return side.volume;
  Volume painted = Draw(side.volume, {}, {});
  for (const bool paintsIgnored : { false, true })
    for (std::size_t at = 0; at < side.segments.size(); ++at)
      if (const std::int64_t number = side.segments[at].number;
          paintsIgnored ? number == ignored : painting.count(number) > 0)
        for (const Run & run : side.runs[at])
          Fill(painted, 0, run, number);
  return painted;
}
} // namespace gpudistance::app
