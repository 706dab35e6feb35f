#include "Compare/Regions.h"

#include "Compare/Matching.h"
#include "Compare/Names.h"
#include "Input/LabelInput.h"
#include "Support/Errors.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
using Numbers = std::vector<std::int64_t>;

void
Append(Numbers & numbers, const Numbers & more)
{
  for (const std::int64_t number : more)
    if (std::count(numbers.begin(), numbers.end(), number) == 0)
      numbers.push_back(number);
}

/** An image that numbers its labels in its own way may hold a data set's region as one segment of that name. */
Numbers
NumbersOfListed(const LoadedCase & loaded, const Segmentation & side, const RegionChoice & region)
{
  Numbers numbers = side.hasBorrowedNames ? Numbers() : NumbersNamed(side.segments, region.name);
  if (numbers.empty())
    for (const LabelChoice & label : region.labels)
      if (const auto number = NumberOfListed(*loaded.dataset, side, std::get<std::int64_t>(label)))
        Append(numbers, { *number });
  return numbers;
}

/** The prediction's labels that one label of the reference is compared with. */
Numbers
PartnersOf(const LoadedCase & loaded, std::int64_t label)
{
  if (loaded.rows)
    for (const Row & row : *loaded.rows)
      if (row.metrics.labels.reference == label)
        return { row.metrics.labels.prediction };
  CheckMasksHavePartners(loaded);
  if (!loaded.pairsByName)
    return { label };
  if (const std::string name = NameOf(loaded.reference, label); !name.empty())
    return NumbersNamed(loaded.prediction.segments, name);
  return NameOf(loaded.prediction, label).empty() ? Numbers{ label } : Numbers();
}

void
AddMember(LoadedCase & loaded, LabelRegion & region, const LabelChoice & member, const Reporter & reporter)
{
  const std::string option = "--region " + region.name;
  Numbers own;
  if (const auto * name = std::get_if<std::string>(&member))
  {
    own = NumbersNamed(loaded.reference.segments, *name);
    const Numbers others = NumbersNamed(loaded.prediction.segments, *name);
    if (own.empty() && others.empty())
      throw Failure("{} names \"{}\", but {}; correct the region", option, *name, WhatBothHave(loaded));
    if (own.empty() && loaded.pairsByName)
      Append(region.predictionLabels, others);
    else if (own.empty())
    {
      CheckMasksHavePartners(loaded);
      own = others;
    }
  }
  else
    own = { NumberOf(loaded, loaded.reference, option, member, reporter) };
  Append(region.labels, own);
  for (const std::int64_t label : own)
    Append(region.predictionLabels, PartnersOf(loaded, label));
}

LabelRegion
RegionFor(LoadedCase & loaded, const RegionChoice & choice, const Scoring & scoring, const Reporter & reporter)
{
  LabelRegion region{ choice.name, {} };
  if (!choice.isFromDataset)
    for (const LabelChoice & member : choice.labels)
      AddMember(loaded, region, member, reporter);
  else if (loaded.dataset == nullptr)
    throw Failure("the region \"{}\" is from {}, which has none of the names of {}; name that file with --dataset",
                  choice.name,
                  scoring.dataset->file,
                  loaded.reference.file);
  else
  {
    region.labels = NumbersOfListed(loaded, loaded.reference, choice);
    region.predictionLabels = NumbersOfListed(loaded, loaded.prediction, choice);
  }
  if (region.labels.empty())
    region.labels = { AbsentNumber(loaded.reference, choice.name) };
  if (region.predictionLabels.empty())
    region.predictionLabels = { AbsentNumber(loaded.prediction, choice.name) };
  if (const auto own = scoring.tolerances.ofLabels.find(choice.name); own != scoring.tolerances.ofLabels.end())
    region.tolerance = InUnit(Message("--tolerance for {}", loaded.reference.file), own->second, loaded.unit);
  return region;
}

void
CheckIgnoredIsNotChosen(const LoadedCase & loaded, const Scoring & scoring)
{
  const std::optional<std::int64_t> ignored = loaded.options.ignoredLabel;
  if (!ignored)
    return;
  const auto refuse = [&](const std::string & chooser)
  {
    const std::string name = NameOf(loaded.reference, *ignored);
    throw Failure("{} takes label {} of {}, which {} ignores; leave it out of one of the two{}",
                  chooser,
                  loaded.reference.isMaskFolder ? name : std::to_string(*ignored),
                  loaded.reference.file,
                  scoring.ignored ? "--ignore" : Message("{}", scoring.dataset->file),
                  scoring.ignored ? "" : ", or give --ignore none");
  };
  if (loaded.rows)
    for (const Row & row : *loaded.rows)
      if (row.metrics.labels.reference == ignored)
        refuse("the choice of labels");
  for (const LabelRegion & region : loaded.options.regions)
    if (std::count(region.labels.begin(), region.labels.end(), *ignored) > 0)
      refuse(Message("the region \"{}\"", region.name));
}
} // namespace

void
MatchRegions(LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter)
{
  SurfaceOptions & options = loaded.options;
  if (scoring.ignored)
    options.ignoredLabel = NumberOf(loaded, loaded.reference, "--ignore", *scoring.ignored, reporter);
  else if (loaded.dataset != nullptr && loaded.dataset->ignored)
    options.ignoredLabel = NumberOfListed(*loaded.dataset, loaded.reference, *loaded.dataset->ignored);

  if (loaded.dataset != nullptr || !scoring.ComparesAll())
    for (const RegionChoice & choice : scoring.ScoredRegions())
      options.regions.push_back(RegionFor(loaded, choice, scoring, reporter));
  CheckIgnoredIsNotChosen(loaded, scoring);
}

void
CheckRegions(LoadedCase & loaded, const Scoring & scoring)
{
  if (scoring.regions.empty())
    return;
  const std::set<std::int64_t> first = LabelsOf(loaded.reference, loaded.options.background);
  const std::set<std::int64_t> second = LabelsOf(loaded.prediction, loaded.options.background);
  const auto holds = [](const std::set<std::int64_t> & labels, std::int64_t label)
  { return labels.count(label) > 0 || (label == 1 && labels == std::set{ White }); };
  for (const RegionChoice & region : scoring.regions)
    for (const LabelChoice & member : region.labels)
    {
      const auto * label = std::get_if<std::int64_t>(&member);
      if (label == nullptr || loaded.reference.isMaskFolder || holds(first, *label) ||
          (!loaded.prediction.isMaskFolder && holds(second, *label)) ||
          (loaded.dataset != nullptr && loaded.dataset->Lists(*label)))
        continue;
      if (loaded.dataset != nullptr || !NamesOf(loaded.reference.segments).empty())
        throw Failure("--region {} names label {}, which is in neither {} nor {}{}; correct the region",
                      region.name,
                      *label,
                      loaded.reference.file,
                      loaded.prediction.file,
                      loaded.dataset != nullptr ? Message(", and not in {}", loaded.dataset->file) : "");
      loaded.absentMembers.insert(*label);
    }
}

bool
IsOnlyInRegions(const LoadedCase & loaded, const Row & row)
{
  if (loaded.dataset == nullptr || loaded.dataset->LabelNamed(row.name))
    return false;
  const LabelPair & labels = row.metrics.labels;
  const auto holds = [](const Numbers & numbers, std::int64_t label)
  { return std::count(numbers.begin(), numbers.end(), label) > 0; };
  const auto holdsIt = [&](const LabelRegion & region)
  { return holds(region.labels, labels.reference) || holds(region.predictionLabels, labels.prediction); };
  return std::any_of(loaded.options.regions.begin(), loaded.options.regions.end(), holdsIt);
}
} // namespace gpudistance::app
