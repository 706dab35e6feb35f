#include "Compare/Names.h"

#include "Compare/Grids.h"
#include "Input/LabelInput.h"
#include "Segments/LabelTables.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
bool
HasNames(const Segmentation & side)
{
  return !NamesOf(side.segments).empty();
}

/** Whether the file is a label map that names its own labels. */
bool
HasLabelTable(const Segmentation & side)
{
  return HasNames(side) && !side.isMaskFolder && !side.hasBorrowedNames && !IsSegmentation(side.segments);
}

/** Whether a label map's own names meet an image whose labels have numbers too. */
bool
MayPairEitherWay(const LoadedCase & loaded)
{
  return (HasLabelTable(loaded.reference) || HasLabelTable(loaded.prediction)) && !loaded.reference.isMaskFolder &&
         !loaded.prediction.isMaskFolder;
}

/** Says how the labels are paired, if their names and their numbers do not agree. */
void
WarnOfPairing(LoadedCase & loaded)
{
  const Segments & first = loaded.reference.segments;
  const Segments & second = loaded.prediction.segments;
  if (const std::string name = FindRenumbered(first, second); loaded.pairsByName && !name.empty())
    loaded.warnings.insert(Message("labels are paired by name, since \"{}\" is label {} in the reference and {} in the "
                                   "prediction; to pair by number, give the numbers with --label",
                                   name,
                                   NumbersNamed(first, name).back(),
                                   NumbersNamed(second, name).back()));
  if (loaded.pairsByName)
    return;
  for (const Segment & segment : first)
    if (const std::string other = NameOf(loaded.prediction, segment.number);
        !segment.name.empty() && !other.empty() && other != segment.name)
    {
      loaded.warnings.insert(
        Message("labels are paired by number, although {} is \"{}\" in the reference and \"{}\" in "
                "the prediction; --pair pairs them in another way",
                segment.number,
                segment.name,
                other));
      return;
    }
}

bool
SharesAName(const Dataset & dataset, const Segmentation & side)
{
  const auto isListed = [&](const Segment & segment)
  { return dataset.LabelNamed(segment.name) || FindRegion(dataset.regions, segment.name) != nullptr; };
  return std::any_of(side.segments.begin(), side.segments.end(), isListed);
}

/** Lists the data set's regions, to follow a list of names in a message. */
std::string
RegionsText(const LoadedCase & loaded)
{
  std::string text;
  if (loaded.dataset != nullptr)
    for (const RegionChoice & region : loaded.dataset->regions)
      text += Message("{}\"{}\"", text.empty() ? ", and the data set's regions are " : ", ", region.name);
  return text;
}

void
LendNames(const Dataset & dataset, Segmentation & side)
{
  side.hasBorrowedNames = true;
  for (Segment & segment : side.segments)
    if (const auto listed = dataset.names.find(segment.number); listed != dataset.names.end())
      segment.name = listed->second;
  if (side.segments.empty())
    for (const auto & [label, name] : dataset.names)
      side.segments.push_back({ "", name, 0, label, label });
}

/** A mask has no number of its own, so this finds the name that the data set or the other image gives the number. */
std::string
MaskNameOf(const LoadedCase & loaded, const Segmentation & side, const std::string & option, std::int64_t number)
{
  const Segmentation & other = &side == &loaded.reference ? loaded.prediction : loaded.reference;
  if (loaded.dataset != nullptr && loaded.dataset->names.count(number) > 0)
    return loaded.dataset->names.at(number);
  if (!other.isMaskFolder && !NameOf(other, number).empty())
    return NameOf(other, number);
  throw Failure(
    "{} names label {}, and the masks in {} have no numbers; give a mask's name", option, number, side.file);
}

void
ApplyDataset(LoadedCase & loaded, const Dataset & dataset)
{
  Segmentation & reference = loaded.reference;
  Segmentation & prediction = loaded.prediction;
  if (!dataset.isChosen && HasNames(reference) && !SharesAName(dataset, reference))
  {
    if (dataset.ignored || !dataset.regions.empty())
      loaded.warnings.insert(Message("none of its names is in {}, so that file's regions and ignored label are not "
                                     "used; name the file with --dataset to use them, or give --dataset none",
                                     dataset.file));
    return;
  }

  loaded.dataset = &dataset;
  for (Segmentation * side : { &reference, &prediction })
    if (!HasNames(*side))
      LendNames(dataset, *side);
  loaded.pairsByName |= HasNames(reference) && HasNames(prediction) &&
                        !(NumbersAlike(dataset, reference) && NumbersAlike(dataset, prediction));
}
} // namespace

bool
NumbersAlike(const Dataset & dataset, const Segmentation & side)
{
  const auto differs = [&](const Segment & segment)
  {
    if (const auto listed = dataset.names.find(segment.number); dataset.LabelNamed(segment.name))
      return listed == dataset.names.end() || listed->second != segment.name;
    const RegionChoice * region = FindRegion(dataset.regions, segment.name);
    return region != nullptr && region->labels != std::vector<LabelChoice>{ segment.number } &&
           dataset.OwnLabelsOf(*region).count(segment.number) == 0;
  };
  return !side.isMaskFolder && std::none_of(side.segments.begin(), side.segments.end(), differs);
}

void
SettleNames(LoadedCase & loaded, const Scoring & scoring)
{
  // A label map goes by its numbers, unless its names show that the other image numbers the labels in another way.
  loaded.pairsByName = MayPairEitherWay(loaded)
                         ? !FindRenumbered(loaded.reference.segments, loaded.prediction.segments).empty()
                         : HasNames(loaded.reference) && HasNames(loaded.prediction);
  if (scoring.dataset)
    ApplyDataset(loaded, *scoring.dataset);
  if (MayPairEitherWay(loaded) && scoring.pairs.empty())
    WarnOfPairing(loaded);
}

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

std::string
NameOf(const Segmentation & side, std::int64_t number)
{
  const Segment * segment = FindSegment(side.segments, number);
  return segment == nullptr ? "" : segment->name;
}

std::int64_t
NumberOf(const LoadedCase & loaded,
         Segmentation & side,
         const std::string & option,
         const LabelChoice & choice,
         const Reporter & reporter)
{
  const auto * typed = std::get_if<std::int64_t>(&choice);
  if (typed != nullptr && !side.isMaskFolder)
    return *typed;
  const std::string name = typed != nullptr ? MaskNameOf(loaded, side, option, *typed) : std::get<std::string>(choice);
  const std::string start = Message("{} names \"{}\"", option, name);
  const Segmentation & other = &side == &loaded.reference ? loaded.prediction : loaded.reference;
  const Segmentation & namer = !HasNames(side) && HasLabelTable(other) ? other : side;
  if (!HasNames(namer))
    throw Failure("{}, and {} holds no names{}; give the label's number", start, side.file, RegionsText(loaded));
  const std::vector<std::int64_t> numbers = NumbersNamed(namer.segments, name);
  if (numbers.size() > 1)
    throw Failure("{}, which in {} is {} and {}; give a number", start, namer.file, numbers[0], numbers[1]);
  if (!numbers.empty())
    return numbers.front();
  if (&namer != &side || (!HasNames(other) && HasLabelTable(side)))
    throw Failure(
      "{}, which is not in {}; that has {}", start, namer.file, NamesText(namer.segments) + RegionsText(loaded));
  if (side.hasBorrowedNames && !loaded.pairsByName)
    throw Failure("{}, which is not in {}; that has {}",
                  start,
                  loaded.dataset->file,
                  NamesText(side.segments) + RegionsText(loaded));

  const std::size_t earlier = side.absentNames.size();
  const std::int64_t number = AbsentNumber(side, name);
  if (side.absentNames.size() > earlier)
    reporter.Warn("{}, which is not in {}; that has {}", start, side.file, NamesText(side.segments));
  return number;
}

std::string
WhatBothHave(const LoadedCase & loaded)
{
  const auto has = [](const Segmentation & side) { return Message("{} has {}", side.file, NamesText(side.segments)); };
  if (loaded.reference.hasBorrowedNames && loaded.prediction.hasBorrowedNames)
    return Message("{} has {}", loaded.dataset->file, NamesText(loaded.reference.segments));
  return has(loaded.reference) + ", and " + has(loaded.prediction);
}

void
CheckMasksHavePartners(const LoadedCase & loaded)
{
  if (loaded.pairsByName || !(loaded.reference.isMaskFolder || loaded.prediction.isMaskFolder))
    return;
  const Segmentation & masks = loaded.reference.isMaskFolder ? loaded.reference : loaded.prediction;
  const Segmentation & image = loaded.reference.isMaskFolder ? loaded.prediction : loaded.reference;
  const std::string ofOnlyImage =
    Message("; if {} is a label map and no mask, name it \"segmentation\"", masks.readers.front().GetPath());
  throw CannotCompare(loaded.files,
                      Message("masks are paired by name, and {} holds no names; give its names in a file with "
                              "--dataset, or pair each mask with a label by --pair{}",
                              image.file,
                              masks.readers.size() == 1 ? ofOnlyImage : ""));
}
} // namespace gpudistance::app
