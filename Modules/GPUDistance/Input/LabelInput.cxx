#include "Input/LabelInput.h"

#include "Input/ReadLabels.h"
#include "Segments/LabelTables.h"
#include "Segments/Layers.h"
#include "Support/Errors.h"

#include <algorithm>
#include <iterator>

namespace gpudistance::app
{
namespace
{
/** Adds the labels of one name to the foreground. */
void
Choose(const char * option,
       const std::string & name,
       const Segments & segments,
       const Reader & file,
       Settings & settings)
{
  const Path & path = file.GetPath();
  const std::string start = Message("{} names \"{}\"", option, name);
  if (settings.level)
    throw UsageError("{}, but --level replaces all labels by 0 and 1; leave one of the two out", start);
  if (const std::string & fault = file.GetInspection().labelTableFault; NamesOf(segments).empty())
    throw Failure(
      "{}, and {} {}; choose by number with --label", start, path, fault.empty() ? "holds no names" : fault);
  const std::vector<std::int64_t> numbers = NumbersNamed(segments, name);
  if (numbers.empty() || name.empty())
    throw Failure("{}, which is not in {}; that has {}", start, path, NamesText(segments));
  for (const std::int64_t number : numbers)
    if (!settings.foreground.HasLabel(number))
      settings.foreground.labels.emplace_back(number);
}

/** A label table lists all that its maker might have found, so a chosen name may have no voxels. */
void
CheckNamesHaveVoxels(const LabelInput & input)
{
  std::map<std::string, bool> hasVoxels;
  for (const Segment & segment : input.segments)
    if (input.settings.foreground.HasLabel(segment.number) && !input.typed.HasLabel(segment.number))
      hasVoxels[segment.name] |= ContentsOf(input.labels, { 0, { segment.number } }).hasForeground;
  for (const auto & [name, isPresent] : hasVoxels)
    if (!isPresent)
    {
      const std::set<std::int64_t> labels = LabelsIn(input.labels);
      Segments present;
      std::copy_if(input.segments.begin(),
                   input.segments.end(),
                   std::back_inserter(present),
                   [&](const Segment & segment) { return labels.count(segment.number) > 0; });
      throw Failure("\"{}\" is label {} of {}, but no voxel has it; the voxels have {}",
                    name,
                    NumbersNamed(input.segments, name).front(),
                    input.reader.GetPath(),
                    NamesText(present));
    }
}
} // namespace

Segments
SegmentsOrNamesOf(const Reader & reader, const Settings & settings)
{
  // With channels, the level leaves a label map as it is.
  const bool isLabelMap =
    reader.GetHeader().components == 1 && reader.GetSegmentFields().empty() && (!settings.level || settings.channels);
  return isLabelMap ? SegmentsOf(reader.GetInspection().labelTable) : SegmentsOf(reader);
}

std::vector<std::int64_t>
NumbersNamed(const Segments & segments, const std::string & name)
{
  std::vector<std::int64_t> numbers;
  for (const Segment & segment : segments)
    if (segment.name == name)
      numbers.push_back(segment.number);
  return numbers;
}

LabelInput::LabelInput(const Reader & file, Settings & chosen)
  : reader(file)
  , settings(chosen)
  , typed(chosen.foreground)
  , segments(SegmentsOrNamesOf(file, chosen))
  , fields(file.GetSegmentFields())
  , stored(file.GetHeader())
  , labels(stored.components > 1 ? PaintedHeader(stored, segments) : stored)
{
  for (const std::string & name : chosen.labelNames)
    Choose("--label", name, segments, file, chosen);
  for (const std::string & name : SplitNames(chosen.segments, NamesOf(segments)))
    Choose("--segment", name, segments, file, chosen);
  CheckValuesFit(chosen.foreground, labels.type);
}

void
LabelInput::Read(const Reporter & reporter)
{
  stored = ReadLabels(reader, settings);
  labels = Flatten(stored);

  // A segment of a segmentation may be empty, but any other chosen label must be among the voxels.
  const bool isSegmentation = IsSegmentation(segments);
  std::vector<Value> required;
  for (const Value & label : typed.labels)
    if (const auto number = AsPixel<std::int64_t>(label);
        !isSegmentation || !number || FindSegment(segments, *number) == nullptr)
      required.push_back(label);
  contents = ContentsOf(labels, settings.foreground, required);
  if (!isSegmentation)
    CheckNamesHaveVoxels(*this);

  for (const Segment & segment : segments)
    if (typed.HasLabel(segment.value) && !IsChosen(segment))
      reporter.Warn("--label {} leaves out \"{}\", which has that value in another layer; it is label {}, or choose by "
                    "name with --segment",
                    segment.value,
                    segment.name,
                    segment.number);
}

void
LabelInput::WarnIfLacks(Target target, const std::string & outcome, const Reporter & reporter) const
{
  if (target == Target::Foreground ? contents.hasForeground : contents.hasBackground)
    return;
  const char * foreground =
    settings.segments.empty() && settings.labelNames.empty() ? "foreground" : "voxel in those segments";
  if (settings.level)
    foreground = "voxel above --level";
  const char * lacking = target == Target::Foreground ? foreground : "background";
  reporter.Warn("{} has no {}, so {}", reader.GetPath(), lacking, outcome);
}

bool
LabelInput::IsChosen(const Segment & segment) const
{
  return settings.foreground.labels.empty() || settings.foreground.HasLabel(segment.number);
}

Volume
LabelInput::Flatten(const Volume & layers) const
{
  if (layers.components == 1)
    return layers;
  Segments order = segments;
  std::stable_partition(order.begin(), order.end(), [&](const Segment & segment) { return !IsChosen(segment); });
  return Paint(labels, layers, order);
}

std::optional<Volume>
LabelInput::LayerIfChosen(unsigned int layer) const
{
  if (stored.components == 1)
    return labels;
  const Segments inLayer = SegmentsIn(segments, layer);
  if (std::none_of(inLayer.begin(), inLayer.end(), [&](const Segment & segment) { return IsChosen(segment); }))
    return std::nullopt;
  return Paint(labels, stored, inLayer);
}
} // namespace gpudistance::app
