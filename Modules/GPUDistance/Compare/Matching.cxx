#include "Compare/Matching.h"

#include "Input/LabelInput.h"
#include "Segments/Layers.h"
#include "Support/Errors.h"

namespace gpudistance::app
{
namespace
{
/** Returns a placeholder label for a name that the file lacks. No voxel has that label, so it is scored as absent. */
std::int64_t
AbsentNumber(Segmentation & side, const std::string & name)
{
  for (const auto & [number, known] : side.absentNames)
    if (known == name)
      return number;
  const auto number = std::numeric_limits<std::int64_t>::min() + static_cast<std::int64_t>(side.absentNames.size());
  side.absentNames.emplace(number, name);
  return number;
}

std::int64_t
NumberOf(Segmentation & side, const std::string & option, const LabelChoice & choice, const Reporter & reporter)
{
  const auto * name = std::get_if<std::string>(&choice);
  if (name == nullptr)
    return std::get<std::int64_t>(choice);
  const std::string start = Message("{} names \"{}\"", option, *name);
  if (NamesOf(side.segments).empty())
    throw Failure("{}, and {} holds no names; give the label's number", start, side.file);
  const std::vector<std::int64_t> numbers = NumbersNamed(side.segments, *name);
  if (numbers.size() > 1)
    throw Failure("{}, which in {} is {} and {}; give a number", start, side.file, numbers[0], numbers[1]);
  if (!numbers.empty())
    return numbers.front();

  const std::size_t earlier = side.absentNames.size();
  const std::int64_t number = AbsentNumber(side, *name);
  if (side.absentNames.size() > earlier)
    reporter.Warn("{}, which is not in {}; that has {}", start, side.file, NamesText(side.segments));
  return number;
}

/** Segments that share a name are paired in their order. A file without any names takes the other file's numbers. */
std::vector<Row>
RowsNamed(LoadedCase & loaded, const std::string & name, const Reporter & reporter)
{
  std::vector<std::int64_t> first = NumbersNamed(loaded.reference.segments, name);
  std::vector<std::int64_t> second = NumbersNamed(loaded.prediction.segments, name);
  const std::size_t count = std::max(first.size(), second.size());
  if (NamesOf(loaded.reference.segments).empty())
    first = second;
  else if (NamesOf(loaded.prediction.segments).empty())
    second = first;
  else if (count > 1)
    reporter.Warn("several segments of {} are named \"{}\", and are paired in their order; rename them, or give their "
                  "numbers with --pair",
                  (first.size() > 1 ? loaded.reference : loaded.prediction).file,
                  name);

  std::vector<Row> rows;
  for (std::size_t at = 0; at < count; ++at)
  {
    const std::int64_t reference = at < first.size() ? first[at] : AbsentNumber(loaded.reference, name);
    const std::int64_t prediction = at < second.size() ? second[at] : AbsentNumber(loaded.prediction, name);
    rows.emplace_back(RowFor(loaded, { reference, prediction })).isKnownByName = count == 1;
  }
  return rows;
}

std::set<std::string>
NamesOfBoth(const LoadedCase & loaded)
{
  std::set<std::string> names = NamesOf(loaded.reference.segments);
  names.merge(NamesOf(loaded.prediction.segments));
  return names;
}

std::string
WhatBothHave(const LoadedCase & loaded)
{
  const auto has = [](const Segmentation & side) { return Message("{} has {}", side.file, NamesText(side.segments)); };
  return has(loaded.reference) + ", and " + has(loaded.prediction);
}

/** The numbers of a file's segments and, if it has only one layer, also the labels that belong to no segment. */
std::set<std::int64_t>
LabelsOf(const Segmentation & side, const Value & backgroundValue)
{
  std::set<std::int64_t> labels = side.volume.components == 1 ? LabelsIn(side.volume) : std::set<std::int64_t>();
  for (const Segment & segment : side.segments)
    labels.insert(segment.number);
  if (const auto background = AsPixel<std::int64_t>(backgroundValue))
    labels.erase(*background);
  return labels;
}

bool
IsNamed(const Segmentation & side, std::int64_t number)
{
  const Segment * segment = FindSegment(side.segments, number);
  return segment != nullptr && !segment->name.empty();
}

std::vector<Row>
RowsOfAllNames(LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter)
{
  std::set<std::string> left = NamesOfBoth(loaded);
  if (left.size() == NamesOf(loaded.reference.segments).size() + NamesOf(loaded.prediction.segments).size())
    reporter.Warn("segments are paired by name, and " + WhatBothHave(loaded) + "; match them with --pair");
  const std::optional<std::int64_t> background = AsPixel<std::int64_t>(scoring.foreground.background);
  std::vector<Row> rows;
  for (const Segments * segments : { &loaded.reference.segments, &loaded.prediction.segments })
    for (const Segment & segment : *segments)
      if (left.erase(segment.name) > 0)
        for (const Row & row : RowsNamed(loaded, segment.name, reporter))
          if (row.metrics.labels.reference != background && row.metrics.labels.prediction != background)
            rows.push_back(row);
  return rows;
}

/** Returns the name that belongs to a number, or an empty text. Sets `label` unless the number is a placeholder. */
std::string
Identify(const Segmentation & side, std::int64_t number, std::optional<std::int64_t> & label)
{
  if (const auto absent = side.absentNames.find(number); absent != side.absentNames.end())
    return absent->second;
  label = number;
  const Segment * segment = FindSegment(side.segments, number);
  return segment == nullptr ? "" : segment->name;
}
} // namespace

bool
IsWhiteMask(const std::vector<Row> & rows, std::int64_t SurfaceMetrics::*voxels)
{
  const auto label = voxels == &SurfaceMetrics::referenceVoxels ? &LabelPair::reference : &LabelPair::prediction;
  const auto isOfAnother = [&](const Row & row)
  { return row.metrics.*voxels > 0 && row.metrics.labels.*label != White; };
  return std::none_of(rows.begin(), rows.end(), isOfAnother);
}

Row
RowFor(const LoadedCase & loaded, LabelPair labels)
{
  Row row;
  row.metrics.labels = labels;
  const std::string otherName = Identify(loaded.prediction, labels.prediction, row.predictionLabel);
  row.name = Identify(loaded.reference, labels.reference, row.label);
  if (row.name.empty())
    row.name = otherName;
  return row;
}

void
MatchChosen(LoadedCase & loaded, const Scoring & scoring, bool isOneOfMany, const Reporter & reporter)
{
  std::vector<Row> rows;
  rows.reserve(scoring.pairs.size());
  for (const PairChoice & pair : scoring.pairs)
    rows.push_back(RowFor(loaded,
                          { NumberOf(loaded.reference, pair.option, pair.reference, reporter),
                            NumberOf(loaded.prediction, pair.option, pair.prediction, reporter) }));
  for (const auto & [choice, tolerance] : scoring.tolerances.ofLabels)
    if (!loaded.options.labelTolerances
           .emplace(NumberOf(loaded.reference, "--tolerance", choice, reporter),
                    InUnit(Message("--tolerance for {}", loaded.reference.file), tolerance, loaded.unit))
           .second)
      throw Failure("--tolerance names \"{}\" also by its number; give each label one", ChoiceText(choice));

  const std::set<std::string> known = NamesOfBoth(loaded);
  for (const std::string & name : SplitNames(scoring.segments, known))
  {
    if (known.count(name) == 0)
    {
      const std::string line = Message("--segment names \"{}\", but {}", name, WhatBothHave(loaded));
      if (!isOneOfMany)
        throw Failure(line);
      reporter.Warn(line);
      continue;
    }
    for (const Row & row : RowsNamed(loaded, name, reporter))
      rows.push_back(row);
  }

  std::set<std::int64_t> paired;
  for (const Row & row : rows)
    if (row.label && !paired.insert(*row.label).second)
      throw Failure("label {} of {} is asked for twice, as by its name and its number; give one",
                    *row.label,
                    loaded.reference.file);
  if (!scoring.ComparesAll())
    loaded.rows = rows;
}

void
MatchAll(LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter)
{
  Segmentation & reference = loaded.reference;
  Segmentation & prediction = loaded.prediction;
  const bool byName = !NamesOf(reference.segments).empty() && !NamesOf(prediction.segments).empty();
  if (!byName && reference.volume.components == 1 && prediction.volume.components == 1)
    return;

  std::vector<Row> rows = byName ? RowsOfAllNames(loaded, scoring, reporter) : std::vector<Row>();
  std::set<std::int64_t> labels = LabelsOf(reference, loaded.options.background);
  std::set<std::int64_t> others = LabelsOf(prediction, loaded.options.background);
  const auto standsForOne = [](const std::set<std::int64_t> & own, const std::set<std::int64_t> & other)
  { return own == std::set{ White } && other.count(1) > 0 && other.count(White) == 0; };
  const bool hasWhiteForOne = !byName && (standsForOne(labels, others) || standsForOne(others, labels));
  labels.merge(others);
  if (hasWhiteForOne)
    labels.erase(White);
  for (const std::int64_t label : labels)
  {
    const auto unlessPaired = [&](Segmentation & side)
    { return byName && IsNamed(side, label) ? AbsentNumber(side, "") : label; };
    if (const Row row = RowFor(loaded, { unlessPaired(reference), unlessPaired(prediction) });
        row.label || row.predictionLabel)
      rows.push_back(row);
  }
  loaded.rows = rows;
}
} // namespace gpudistance::app
