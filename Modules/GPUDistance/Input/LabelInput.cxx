#include "Input/LabelInput.h"

#include "Input/ReadLabels.h"
#include "Segments/Layers.h"
#include "Support/Errors.h"

#include <algorithm>

namespace gpudistance::app
{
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
  , segments(SegmentsOf(file))
  , fields(file.GetSegmentFields())
  , stored(file.GetHeader())
  , labels(stored.components > 1 ? PaintedHeader(stored, segments) : stored)
{
  const std::set<std::string> known = NamesOf(segments);
  const Path & path = file.GetPath();
  for (const std::string & name : SplitNames(chosen.segments, known))
  {
    if (known.empty())
      throw Failure("--segment names \"{}\", and {} holds no names; choose by number with --label", name, path);
    if (known.count(name) == 0)
      throw Failure("--segment names \"{}\", which is not in {}; that has {}", name, path, NamesText(segments));
    for (const std::int64_t number : NumbersNamed(segments, name))
      if (!chosen.foreground.HasLabel(number))
        chosen.foreground.labels.emplace_back(number);
  }
  CheckValuesFit(chosen.foreground, labels.type);
}

void
LabelInput::Read(const Reporter & reporter)
{
  stored = ReadLabels(reader, settings);
  labels = Flatten(stored);

  // A segment may be empty, but any other chosen label must be among the voxels.
  std::vector<Value> required;
  for (const Value & label : typed.labels)
    if (const auto number = AsPixel<std::int64_t>(label); !number || FindSegment(segments, *number) == nullptr)
      required.push_back(label);
  contents = ContentsOf(labels, settings.foreground, required);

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
  const char * foreground = settings.segments.empty() ? "foreground" : "voxel in those segments";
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
