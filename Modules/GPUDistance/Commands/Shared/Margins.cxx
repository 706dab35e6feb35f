#include "Commands/Shared/Margins.h"

#include "Input/LabelInput.h"
#include "Segments/LabelTables.h"
#include "Support/Errors.h"
#include "Support/Numbers.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
constexpr std::size_t SideCount = 6;
constexpr const char * Sides = "left, right, anterior, posterior, inferior, superior";
constexpr const char * UseAPoint = ", and write decimals with a point";

bool
IsDirectionName(const std::string & name)
{
  const std::string word = itksys::SystemTools::LowerCase(name);
  return IsSideName(word) || word == "x" || word == "y" || word == "z";
}

void
CheckLengths(const std::string & option, const std::vector<TypedLength> & lengths)
{
  double least = 0;
  double most = 0;
  for (const TypedLength & length : lengths)
  {
    if (!std::isfinite(length.number))
      throw UsageError("{} has {:g}; give a finite margin", option, length.number);
    least = std::signbit(length.number) ? length.number : least;
    most = std::max(most, length.number);
  }
  if (std::signbit(least) && most > 0)
    throw UsageError("{} has mixed signs, {:g} and {:g}; grow and shrink in two runs, with 0 for the rest{}",
                     option,
                     least,
                     most,
                     UseAPoint);
  CheckAllOrNoneHaveUnits(option, lengths);
}

/** Chooses a label, or all the segments of one name, in the settings. Returns their numbers. */
std::vector<std::int64_t>
Choose(const LabelChoice & choice, const Segments & segments, const Path & file, Settings & settings)
{
  if (const auto * number = std::get_if<std::int64_t>(&choice))
  {
    settings.foreground.labels.emplace_back(*number);
    return { *number };
  }
  const std::string & name = settings.segments.emplace_back(std::get<std::string>(choice));
  if (NamesOf(segments).count(name) == 0)
    throw Failure(
      "--mm names \"{}\", which is no segment of {}; name an axis (x, y, z), a side ({}), a label's number{}",
      name,
      file,
      Sides,
      NamesOf(segments).empty() ? "" : " or one of " + NamesText(segments));
  return NumbersNamed(segments, name);
}
} // namespace

TypedMargins
ParseMargins(const std::string & option, const std::string & text)
{
  TypedMargins margins;
  if (text.find('=') == std::string::npos)
  {
    for (const std::string & item : SplitList(option, text))
      margins.list.push_back(ParseLength(option, item));
    if (const std::size_t count = margins.list.size(); count > AxisNames.size() && count != SideCount)
      throw UsageError(
        "{} has {} numbers; give M, one for each axis as X,Y,Z, or L,R,A,P,I,S{}", option, count, UseAPoint);
    CheckLengths(option, margins.list);
    return margins;
  }

  std::vector<TypedLength> lengths;
  std::set<LabelChoice> names;
  for (const auto & [name, length] : SplitAssignments(option, text, "AXIS=MM, SIDE=MM or LABEL=MM"))
  {
    const LabelChoice choice = ParseChoice(option, name);
    if (!names.insert(choice).second)
      throw UsageError("{} names {} twice; give it one margin", option, name);
    lengths.push_back(ParseLength(option, length));
    if (IsDirectionName(name))
      margins.ofDirections.emplace(name, lengths.back());
    else
      margins.ofLabels.emplace_back(choice, lengths.back());
  }
  if (!margins.ofDirections.empty() && !margins.ofLabels.empty())
    throw UsageError("{} names both {} and {}; name only axes (x, y, z), only sides ({}) or only labels",
                     option,
                     margins.ofDirections.begin()->first,
                     ChoiceText(margins.ofLabels.front().first),
                     Sides);
  CheckLengths(option, lengths);
  return margins;
}

void
ResolveTypedMargins(const TypedMargins & typed, const Reader & reader, Settings & settings, MarginOptions & options)
{
  const Geometry & geometry = reader.GetHeader().geometry;
  const Directions directions = PlacementOf(geometry).directions;
  const Segments segments = SegmentsOrNamesOf(reader, settings);
  const auto convert = [&](const TypedLength & length) { return InUnit("--mm", length, UnitOf(geometry, settings)); };

  std::vector<double> list(typed.list.size());
  std::transform(typed.list.begin(), typed.list.end(), list.begin(), convert);
  std::map<std::string, double> named;
  for (const auto & [name, length] : typed.ofDirections)
  {
    if (IsSegmentation(segments) && NamesOf(segments).count(name) > 0)
      throw Failure("--mm names \"{}\", which is a direction and also a segment of {}; give the segment's number, or "
                    "the directions as a list of numbers",
                    name,
                    reader.GetPath());
    named.emplace(name, convert(length));
  }
  try
  {
    if (typed.ofLabels.empty())
      options.margins =
        list.empty() ? ResolveNamedMargins(named, directions) : ResolveMargins(list, directions, SizeOf(geometry));
    std::set<std::int64_t> seen;
    for (const auto & [choice, length] : typed.ofLabels)
      for (const std::int64_t number : Choose(choice, segments, reader.GetPath(), settings))
      {
        if (!seen.insert(number).second)
          throw Failure("--mm names label {} by both its name and its number; give it one margin", number);
        options.labelMargins.push_back({ number, ResolveMargins({ convert(length) }, directions) });
      }
  }
  catch (const InvalidArgument & error)
  {
    throw UsageError("--mm: {}{}", error.what(), list.empty() ? "" : UseAPoint);
  }

  const bool areOfSides = list.size() == SideCount || (!named.empty() && IsSideName(named.begin()->first));
  if (areOfSides && !geometry.whyNoSides.empty())
    throw Failure(
      "--mm has margins for the patient's sides, but the input {}; give them by voxel axis, as in x=3,y=3,z=10",
      geometry.whyNoSides);
}
} // namespace gpudistance::app
