#include "Compare/Matching.h"

#include "Compare/Names.h"
#include "Compare/Regions.h"
#include "Input/LabelInput.h"
#include "Segments/Layers.h"
#include "Support/Errors.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
/** Segments that share a name are paired in their order. If labels are paired by number, one file's names
 * choose the labels of both. */
std::vector<Row>
RowsNamed(LoadedCase & loaded, const std::string & name, const Reporter & reporter)
{
  CheckMasksHavePartners(loaded);
  std::vector<std::int64_t> first = NumbersNamed(loaded.reference.segments, name);
  std::vector<std::int64_t> second = NumbersNamed(loaded.prediction.segments, name);
  const std::size_t count = std::max(first.size(), second.size());
  if (!loaded.pairsByName && first.empty())
    first = second;
  else if (!loaded.pairsByName)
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

std::vector<Row>
RowsOfAllNames(LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter)
{
  std::set<std::string> left = NamesOfBoth(loaded);
  if (left.size() == NamesOf(loaded.reference.segments).size() + NamesOf(loaded.prediction.segments).size() &&
      loaded.options.regions.empty())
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

/** Returns the name that belongs to a number, or an empty text. Sets `label` unless the number is a placeholder. The
 * label of a mask is the one that the data set gives its name. */
std::string
Identify(const LoadedCase & loaded, const Segmentation & side, std::int64_t number, std::optional<std::int64_t> & label)
{
  const auto absent = side.absentNames.find(number);
  std::string name = absent != side.absentNames.end() ? absent->second : NameOf(side, number);
  if (side.isMaskFolder && loaded.dataset != nullptr)
    label = loaded.dataset->LabelNamed(name);
  else if (!side.isMaskFolder && absent == side.absentNames.end())
    label = number;
  return name;
}

void
SetLabelTolerances(LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter)
{
  for (const auto & [choice, tolerance] : scoring.tolerances.ofLabels)
  {
    const bool namesRegion = FindRegion(scoring.regions, choice) != nullptr ||
                             (scoring.dataset && FindRegion(scoring.dataset->regions, choice) != nullptr);
    if (namesRegion && NumbersNamed(loaded.reference.segments, ChoiceText(choice)).empty())
      continue;
    const std::int64_t label = NumberOf(loaded, loaded.reference, "--tolerance", choice, reporter);
    const double distance = InUnit(Message("--tolerance for {}", loaded.reference.file), tolerance, loaded.unit);
    if (!loaded.options.labelTolerances.emplace(label, distance).second)
      throw Failure("--tolerance names \"{}\" also by its number; give each label one", ChoiceText(choice));
  }
}
} // namespace

bool
IsWhiteMask(const std::vector<Row> & rows, std::int64_t SurfaceMetrics::*voxels)
{
  const auto label = voxels == &SurfaceMetrics::referenceVoxels ? &LabelPair::reference : &LabelPair::prediction;
  const auto isOfAnother = [&](const Row & row)
  { return !row.region && row.metrics.*voxels > 0 && row.metrics.labels.*label != White; };
  return std::none_of(rows.begin(), rows.end(), isOfAnother);
}

std::set<std::int64_t>
LabelsOf(const Segmentation & side, const Value & backgroundValue)
{
  std::set<std::int64_t> labels = side.volume.pixels ? LabelsIn(side.volume) : std::set<std::int64_t>();
  if (!side.volume.pixels || !side.hasBorrowedNames)
    for (const Segment & segment : side.segments)
      labels.insert(segment.number);
  if (const auto background = AsPixel<std::int64_t>(backgroundValue))
    labels.erase(*background);
  return labels;
}

Row
RowFor(const LoadedCase & loaded, LabelPair labels)
{
  Row row;
  row.metrics.labels = labels;
  const std::string otherName = Identify(loaded, loaded.prediction, labels.prediction, row.predictionLabel);
  row.name = Identify(loaded, loaded.reference, labels.reference, row.label);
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
                          { NumberOf(loaded, loaded.reference, pair.option, pair.reference, reporter),
                            NumberOf(loaded, loaded.prediction, pair.option, pair.prediction, reporter) }));
  SetLabelTolerances(loaded, scoring, reporter);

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
    if (const std::int64_t label = row.metrics.labels.reference;
        loaded.reference.absentNames.count(label) == 0 && !paired.insert(label).second)
      throw Failure("label {} of {} is asked for twice, as by its name and its number; give one",
                    row.label ? std::to_string(*row.label) : row.name,
                    loaded.reference.file);
  if (scoring.ComparesAll())
    CheckMasksHavePartners(loaded);
  else
    loaded.rows = rows;
}

void
MatchAll(LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter)
{
  Segmentation & reference = loaded.reference;
  Segmentation & prediction = loaded.prediction;
  const bool byName = loaded.pairsByName;
  if (!byName && reference.volume.pixels && prediction.volume.pixels && loaded.options.regions.empty())
    return;

  std::vector<Row> rows = byName ? RowsOfAllNames(loaded, scoring, reporter) : std::vector<Row>();
  std::set<std::int64_t> labels = LabelsOf(reference, loaded.options.background);
  std::set<std::int64_t> others = LabelsOf(prediction, loaded.options.background);
  const auto standsForOne = [](const std::set<std::int64_t> & own, const std::set<std::int64_t> & other)
  { return own == std::set{ White } && other.count(1) > 0 && other.count(White) == 0; };
  const bool hasWhiteForOne = !byName && (standsForOne(labels, others) || standsForOne(others, labels));
  // The engine finds a white mask under the data set's name for label 1.
  for (auto [side, own] : { std::pair(&reference, &labels), std::pair(&prediction, &others) })
    if (byName && side->hasBorrowedNames && *own == std::set{ White } && !NameOf(*side, 1).empty())
      own->clear();
  if (reference.isMaskFolder)
    labels.clear();
  if (!prediction.isMaskFolder)
    labels.merge(others);
  if (hasWhiteForOne)
    labels.erase(White);
  for (const std::int64_t label : labels)
  {
    const auto unlessPaired = [&](Segmentation & side)
    { return byName && (side.isMaskFolder || !NameOf(side, label).empty()) ? AbsentNumber(side, "") : label; };
    if (const Row row = RowFor(loaded, { unlessPaired(reference), unlessPaired(prediction) });
        row.label || row.predictionLabel)
      rows.push_back(row);
  }
  const auto isLeftOut = [&](const Row & row)
  { return row.metrics.labels.reference == loaded.options.ignoredLabel || IsOnlyInRegions(loaded, row); };
  rows.erase(std::remove_if(rows.begin(), rows.end(), isLeftOut), rows.end());
  loaded.rows = rows;
}
} // namespace gpudistance::app
