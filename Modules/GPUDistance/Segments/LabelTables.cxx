#include "Segments/LabelTables.h"

#include "Segments/Layers.h"
#include "Support/AsPixel.h"
#include "Support/Text.h"

namespace gpudistance::app
{
namespace
{
std::map<std::string, std::set<std::int64_t>>
NumbersByName(const Segments & segments)
{
  std::map<std::string, std::set<std::int64_t>> numbers;
  for (const Segment & segment : segments)
    numbers[segment.name].insert(segment.number);
  numbers.erase("");
  return numbers;
}
} // namespace

Segments
SegmentsOf(const LabelTable & table)
{
  Segments segments;
  for (const auto & [number, label] : table)
    segments.push_back({ "", label.name, 0, number, number });
  return segments;
}

bool
IsSegmentation(const Segments & segments)
{
  return !segments.empty() && !segments.front().prefix.empty();
}

LabelTable
LabelTableOf(const Segments & segments, const Fields & fields)
{
  LabelTable table;
  for (const Segment & segment : segments)
    if (const auto colour = fields.find(segment.prefix + "Color"); !segment.name.empty())
      table[segment.number] = { segment.name, colour == fields.end() ? std::nullopt : ParseColour(colour->second) };
  return table;
}

Fields
SegmentFieldsFor(const Volume & labels, LabelTable table)
{
  for (const std::int64_t label : LabelsIn(labels))
    table.try_emplace(label);
  table.erase(0);
  Segments segments = SegmentsOf(table);
  Fields fields;
  for (std::size_t at = 0; at < segments.size(); ++at)
  {
    Segment & segment = segments[at];
    if (!AsPixel<std::int32_t>(segment.number))
      return {};
    segment.prefix = Message("Segment{}_", at);
    fields[segment.prefix + "ID"] = Message("Segment_{}", segment.number);
    if (!segment.name.empty())
      fields[segment.prefix + "Name"] = segment.name;
    if (const std::optional<Triple> & colour = table[segment.number].colour)
      fields[segment.prefix + "Color"] = ColourText(*colour);
  }
  return FieldsFor(labels, segments, std::move(fields));
}

std::string
FindRenumbered(const Segments & one, const Segments & other)
{
  const auto others = NumbersByName(other);
  for (const auto & [name, numbers] : NumbersByName(one))
    if (const auto same = others.find(name); same != others.end() && same->second != numbers)
      return name;
  return "";
}
} // namespace gpudistance::app
