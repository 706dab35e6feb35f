#include "Segments/Segments.h"

#include "Support/Errors.h"

#include "Support/Numbers.h"
#include "itksys/RegularExpression.hxx"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <limits>

namespace gpudistance::app
{
namespace
{
/** Returns the whole number in a field, or `otherwise` if the field is missing. Throws if the number is out of range.
 */
std::int64_t
NumberIn(const Fields & fields, const std::string & key, std::int64_t otherwise, std::int64_t least, std::int64_t most)
{
  const auto field = fields.find(key);
  const std::string text = field == fields.end() ? std::to_string(otherwise) : Trim(field->second);
  const auto number = ParseInteger<std::int64_t>(text);
  if (!number || *number < least || *number > most)
    throw Failure("{} is \"{}\", and must be a whole number from {} to {}", key, text, least, most);
  return *number;
}

Segments
ParseSegments(const Fields & fields, const Volume & header)
{
  for (const char * key : { "Segmentation_MasterRepresentation", "Segmentation_SourceRepresentation" })
    if (const auto kind = fields.find(key); kind != fields.end() && kind->second.rfind("Fractional", 0) == 0)
      throw Failure("it is a fractional labelmap, and must be a binary one");

  std::map<std::int64_t, std::string> prefixes;
  itksys::RegularExpression segmentsKey("^Segment([0-9]+)_");
  for (const auto & field : fields)
    if (segmentsKey.find(field.first) && segmentsKey.match(1).size() < 10)
      prefixes.emplace(std::stoll(segmentsKey.match(1)), segmentsKey.match(0));

  // 3D Slicer holds a label in an int. Before version 4.11 it gave each segment a layer, and wrote neither
  // `Layer` nor `LabelValue`.
  using Limits = std::numeric_limits<std::int32_t>;
  const std::int64_t layers = header.components;
  Segments segments;
  std::map<std::pair<unsigned int, std::int64_t>, std::string> places;
  for (const auto & [index, prefix] : prefixes)
  {
    Segment & segment = segments.emplace_back();
    segment.prefix = prefix;
    if (const auto name = fields.find(prefix + "Name"); name != fields.end())
      segment.name = Trim(name->second);
    segment.layer =
      static_cast<unsigned int>(NumberIn(fields, prefix + "Layer", layers > 1 ? index : 0, 0, layers - 1));
    segment.value = segment.number = NumberIn(fields, prefix + "LabelValue", 1, Limits::min(), Limits::max());
    if (const auto [other, isNew] = places.try_emplace({ segment.layer, segment.value }, segment.name); !isNew)
      throw Failure(
        "its segments \"{}\" and \"{}\" are both label {} of one layer", other->second, segment.name, segment.value);
  }
  return segments;
}

/** Gives a new number to each segment whose value an earlier segment also has. */
void
MakeNumbersUnique(Segments & segments)
{
  std::int64_t highest = 0;
  for (const Segment & segment : segments)
    highest = std::max(highest, segment.value);
  std::set<std::int64_t> taken;
  for (Segment & segment : segments)
    if (!taken.insert(segment.value).second)
      segment.number = ++highest;
}
} // namespace

Segments
SegmentsOf(const Reader & reader)
{
  try
  {
    Segments segments = ParseSegments(reader.GetSegmentFields(), reader.GetHeader());
    MakeNumbersUnique(segments);
    return segments;
  }
  catch (const Failure & failure)
  {
    throw Failure("cannot read {}: {}; save it again from 3D Slicer", reader.GetPath(), failure.what());
  }
}

bool
IsNamedAsSegmentation(const Path & path)
{
  itksys::RegularExpression ending("([.]seg|vtkmrmlsegmentationnode[a-z0-9]*)[.](nrrd|nhdr)$");
  return ending.find(itksys::SystemTools::LowerCase(path.filename().string()));
}

const Segment *
FindSegment(const Segments & segments, std::int64_t number)
{
  const auto hasIt = [&](const Segment & segment) { return segment.number == number; };
  const auto segment = std::find_if(segments.begin(), segments.end(), hasIt);
  return segment == segments.end() ? nullptr : &*segment;
}

std::set<std::string>
NamesOf(const Segments & segments)
{
  std::set<std::string> names;
  for (const Segment & segment : segments)
    names.insert(segment.name);
  names.erase("");
  return names;
}

std::string
NamesText(const Segments & segments)
{
  std::set<std::string> left = NamesOf(segments);
  std::string text;
  for (const Segment & segment : segments)
    if (left.erase(segment.name) > 0)
      text += Message("{}{}\"", text.empty() ? "\"" : ", \"", segment.name);
  return text.empty() ? "no names" : text;
}

std::vector<std::string>
SplitNames(const std::vector<std::string> & texts, const std::set<std::string> & known)
{
  std::vector<std::string> names;
  for (const std::string & text : texts)
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1)
    {
      const auto upTo = [&](std::size_t stop) { return Trim(text.substr(start, stop - start)); };
      const std::size_t shortest = std::min(text.find(',', start), text.size());
      for (end = text.size(); end > shortest && known.count(upTo(end)) == 0;)
        end = text.rfind(',', end - 1);
      const bool isTrailing = start > 0 && upTo(end).empty();
      if (!isTrailing && std::find(names.begin(), names.end(), upTo(end)) == names.end())
        names.push_back(upTo(end));
    }
  return names;
}
} // namespace gpudistance::app
