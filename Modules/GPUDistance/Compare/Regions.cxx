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

std::string
LabelsText(const std::set<std::int64_t> & labels)
{
  std::string text;
  for (const std::int64_t label : labels)
    text += Message("{}{}", text.empty() ? "" : ", ", label);
  return (labels.size() == 1 ? "label " : "labels ") + text;
}

/** The segments whose names mean nothing to the data set. */
Segments
UnlistedSegments(const Dataset & dataset, const Segmentation & side)
{
  Segments unlisted;
  for (const Segment & segment : side.segments)
    if (segment.number != 0 && !dataset.LabelNamed(segment.name) &&
        FindRegion(dataset.regions, segment.name) == nullptr)
      unlisted.push_back(segment);
  return unlisted;
}

/** Finds a data set's region by names. A segment of a region's name may be all of that region or only its own labels.
 * Its union with the region's other parts is right in both cases. Throws if a label without a name may be elsewhere. */
Numbers
NumbersByNames(const Dataset & dataset, const Segmentation & side, const RegionChoice & region)
{
  Numbers numbers = NumbersNamed(side.segments, region.name);
  std::set<std::int64_t> unplaced;
  for (const LabelChoice & label : region.labels)
    if (const auto name = dataset.names.find(std::get<std::int64_t>(label)); name != dataset.names.end())
      Append(numbers, NumbersNamed(side.segments, name->second));
    else
      unplaced.insert(std::get<std::int64_t>(label));

  const Segments unlisted = UnlistedSegments(dataset, side);
  for (const RegionChoice & inner : dataset.regions)
    if (const Numbers parts = NumbersNamed(side.segments, inner.name); !parts.empty() && region.Covers(inner))
    {
      Append(numbers, parts);
      if (unlisted.empty())
        for (const LabelChoice & label : inner.labels)
          unplaced.erase(std::get<std::int64_t>(label));
      else if (const std::set<std::int64_t> own = dataset.OwnLabelsOf(inner); own.size() == 1)
        unplaced.erase(*own.begin());
    }
  if (unplaced.empty() || (numbers.empty() && unlisted.empty()))
    return numbers;

  const std::string labels = LabelsText(unplaced);
  if (unlisted.empty())
    throw Failure(
      "{0} has a part of \"{1}\" but no mask or segment of that name, and {2} has no name for that region's {3}; "
      "add a mask or segment \"{1}\", which may be empty, or name {3} in that file",
      side.file,
      region.name,
      dataset.file,
      labels);
  throw Failure("{0} has no name for {1} of the region \"{2}\", so nothing tells whether {3} of {4} belongs to it; "
                "name {1} in that file, or pair the labels "
                "with --pair and list the reference's with --region",
                dataset.file,
                labels,
                region.name,
                (unlisted.size() > 1 ? "any of " : "") + NamesText(unlisted),
                side.file);
}

/** The labels of an image that make up one of the data set's regions. */
Numbers
NumbersOfListed(const Dataset & dataset, const Segmentation & side, const RegionChoice & region)
{
  if (!NumbersAlike(dataset, side))
    return NumbersByNames(dataset, side, region);
  Numbers numbers;
  for (const LabelChoice & label : region.labels)
    Append(numbers, { std::get<std::int64_t>(label) });
  return numbers;
}

/** The data set's ignored label in a reference, which lacks it if it has other numbers and no label of that name. */
std::optional<std::int64_t>
IgnoredNumber(const Dataset & dataset, const Segmentation & reference)
{
  if (!dataset.ignored || NumbersAlike(dataset, reference))
    return dataset.ignored;
  const Numbers numbers = NumbersNamed(reference.segments, dataset.names.at(*dataset.ignored));
  return numbers.empty() ? std::nullopt : std::optional(numbers.front());
}

/** Looks up the name that one image has for a member of a region in the other image, `side`. An image with names of its
 * own may lack the name. One with the data set's names may hold the member under a number, so that is an error. */
Numbers
NumbersOfMember(LoadedCase & loaded, const Segmentation & side, const std::string & option, const std::string & name)
{
  const Segmentation & other = &side == &loaded.reference ? loaded.prediction : loaded.reference;
  Numbers numbers = NumbersNamed(side.segments, name);
  if (!numbers.empty())
    return numbers;
  if (side.hasBorrowedNames && !loaded.dataset->LabelNamed(name))
    throw Failure("{} takes \"{}\", and {} has no label of that name, so nothing tells its number in {}; pair it with "
                  "that number by --pair",
                  option,
                  name,
                  loaded.dataset->file,
                  side.file);
  const std::set<std::string> own = NamesOf(side.segments);
  const std::set<std::string> others = NamesOf(other.segments);
  if (!std::includes(others.begin(), others.end(), own.begin(), own.end()))
    loaded.warnings.insert(Message("{} takes \"{}\", which the {} lacks; if it has another name there, pair the two "
                                   "with --pair",
                                   option,
                                   name,
                                   &side == &loaded.reference ? "reference" : "prediction"));
  return numbers;
}

/** The prediction's labels that one label of the reference is compared with. Throws if nothing tells them. */
Numbers
PartnersOf(LoadedCase & loaded, const std::string & option, std::int64_t label)
{
  if (loaded.rows)
    for (const Row & row : *loaded.rows)
      if (row.metrics.labels.reference == label)
        return { row.metrics.labels.prediction };
  CheckMasksHavePartners(loaded);
  if (!loaded.pairsByName)
    return { label };
  const auto absent = loaded.reference.absentNames.find(label);
  const std::string name =
    absent != loaded.reference.absentNames.end() ? absent->second : NameOf(loaded.reference, label);
  if (!name.empty())
    return NumbersOfMember(loaded, loaded.prediction, option, name);
  if (!loaded.prediction.isMaskFolder && NameOf(loaded.prediction, label).empty())
    return { label };
  throw Failure("{0} takes label {1}, which has no name in {2}, and so no partner among {3} of {4}; give it one with "
                "--pair {1}=NAME, or correct the region",
                option,
                label,
                loaded.reference.file,
                NamesText(loaded.prediction.segments),
                loaded.prediction.file);
}

/** The reference's labels that the user has paired with these of the prediction. */
Numbers
PairedWith(const LoadedCase & loaded, const Numbers & predicted)
{
  Numbers labels;
  if (loaded.rows)
    for (const Row & row : *loaded.rows)
      if (std::count(predicted.begin(), predicted.end(), row.metrics.labels.prediction) > 0)
        labels.push_back(row.metrics.labels.reference);
  return labels;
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
    if (own.empty())
      own = PairedWith(loaded, others);
    if (own.empty() && loaded.pairsByName)
    {
      own = NumbersOfMember(loaded, loaded.reference, option, *name);
      Append(region.predictionLabels, others);
    }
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
    Append(region.predictionLabels, PartnersOf(loaded, option, label));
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
    region.labels = NumbersOfListed(*loaded.dataset, loaded.reference, choice);
    region.predictionLabels = NumbersOfListed(*loaded.dataset, loaded.prediction, choice);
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
  else if (loaded.dataset != nullptr)
    options.ignoredLabel = IgnoredNumber(*loaded.dataset, loaded.reference);

  for (const RegionChoice & choice : scoring.ScoredRegions(loaded.dataset != nullptr))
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
