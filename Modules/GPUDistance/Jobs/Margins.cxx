#include "Jobs/Margins.h"

#include "Support/Errors.h"
#include "Support/NumberLists.h"
#include "Support/Text.h"

#include "itksys/SystemTools.hxx"

namespace gpudistance::app
{
namespace
{
constexpr const char * Option = "--mm";
constexpr std::size_t SideCount = 6;

bool
IsDirectionName(const std::string & name)
{
  const std::string word = itksys::SystemTools::LowerCase(name);
  return IsSideName(word) || (word.size() == 1 && std::count(AxisNames.begin(), AxisNames.end(), word[0]) > 0);
}

void
CheckLengths(const std::vector<TypedLength> & lengths)
{
  double least = 0;
  double most = 0;
  for (const TypedLength & length : lengths)
  {
    if (!std::isfinite(length.number))
      throw UsageError(Text(Option, " has ", length.number, "; give a finite margin"));
    least = std::signbit(length.number) ? length.number : least;
    most = std::max(most, length.number);
  }
  if (std::signbit(least) && most > 0)
    throw UsageError(Text(Option,
                          " has mixed signs, ",
                          least,
                          " and ",
                          most,
                          "; grow and shrink in two runs, with 0 for the rest, and write decimals with a point"));
  CheckAllOrNoneHaveUnits(Option, lengths);
}

TypedMargins
ParseList(const std::string & text)
{
  TypedMargins margins;
  for (const std::string & item : SplitList(Option, text))
    margins.list.push_back(ParseLength(Option, item));
  if (const std::size_t count = margins.list.size(); count > AxisNames.size() && count != SideCount)
    throw UsageError(Text(Option,
                          " has ",
                          count,
                          " numbers; give M, one an axis as X,Y,Z, or L,R,A,P,I,S, and write decimals with a point"));
  CheckLengths(margins.list);
  return margins;
}

TypedMargins
ParseNamed(const std::string & text)
{
  TypedMargins margins;
  std::vector<TypedLength> lengths;
  std::set<LabelChoice> names;
  for (const auto & [name, length] : SplitAssignments(Option, text, "AXIS=MM, SIDE=MM or LABEL=MM"))
  {
    const LabelChoice choice = ParseChoice(Option, name);
    if (!names.insert(choice).second)
      throw UsageError(Text(Option, " names ", name, " twice; give it one margin"));
    lengths.push_back(ParseLength(Option, length));
    if (IsDirectionName(name))
      margins.ofDirections.emplace(name, lengths.back());
    else
      margins.ofLabels.emplace_back(choice, lengths.back());
  }
  if (!margins.ofDirections.empty() && !margins.ofLabels.empty())
    throw UsageError(Text(Option,
                          " names both ",
                          margins.ofDirections.begin()->first,
                          " and ",
                          ChoiceText(margins.ofLabels.front().first),
                          "; name only axes (x, y, z), only sides (left, right, anterior, posterior, inferior, "
                          "superior) or only labels"));
  CheckLengths(lengths);
  return margins;
}

std::vector<std::int64_t>
NumbersOf(const LabelChoice & choice, const Segments & segments, const Path & file)
{
  const auto * name = std::get_if<std::string>(&choice);
  if (name == nullptr)
    return { std::get<std::int64_t>(choice) };
  std::vector<std::int64_t> numbers;
  for (const Segment & segment : segments)
    if (segment.name == *name)
      numbers.push_back(segment.number);
  if (numbers.empty())
    throw Failure(Text(Option,
                       " names \"",
                       *name,
                       "\", which is no segment of ",
                       file,
                       "; name an axis (x, y, z), a side (left, right, anterior, posterior, inferior, superior), a "
                       "label's number",
                       NamesOf(segments).empty() ? "" : " or one of " + NamesText(segments)));
  return numbers;
}

bool
AreOfSides(const TypedMargins & margins)
{
  return margins.list.size() == SideCount ||
         (!margins.ofDirections.empty() && IsSideName(margins.ofDirections.begin()->first));
}

/** Sets the margins of the options. The engine throws where they do not suit the image's axes. */
void
Resolve(const Geometry & geometry, const Measurement & measurement, MarginOptions & options)
{
  const TypedMargins & typed = measurement.margins;
  const Directions directions = PlacementOf(geometry).directions;
  const auto convert = [&](const TypedLength & length)
  { return InUnit(Option, length, UnitOf(geometry, measurement)); };
  if (!typed.list.empty())
  {
    std::vector<double> list(typed.list.size());
    std::transform(typed.list.begin(), typed.list.end(), list.begin(), convert);
    options.margins = ResolveMargins(list, directions, SizeOf(geometry));
  }
  if (!typed.ofDirections.empty())
  {
    std::map<std::string, double> named;
    for (const auto & [name, length] : typed.ofDirections)
      named.emplace(name, convert(length));
    options.margins = ResolveNamedMargins(named, directions);
  }
  for (const auto & [choice, length] : typed.ofLabels)
  {
    const std::int64_t number = std::get<std::int64_t>(choice);
    const auto isIt = [&](const Value & label) { return AsPixel<std::int64_t>(label) == number; };
    if (std::any_of(measurement.foreground.labels.begin(), measurement.foreground.labels.end(), isIt))
      options.labelMargins.push_back({ number, ResolveMargins({ convert(length) }, directions) });
  }
}
} // namespace

TypedMargins
ParseMargins(const std::string & text)
{
  return text.find('=') == std::string::npos ? ParseList(text) : ParseNamed(text);
}

void
ChooseLabelsOfMargins(Measurement & measurement, const Segments & segments, const Path & file)
{
  TypedMargins & margins = measurement.margins;
  for (const auto & named : margins.ofDirections)
    if (NamesOf(segments).count(named.first) > 0)
      throw Failure(Text(Option,
                         " names \"",
                         named.first,
                         "\", which is a direction and also a segment of ",
                         file,
                         "; give the segment's number, or the directions as a list of numbers"));

  std::set<std::int64_t> seen;
  for (const auto & [choice, length] : std::exchange(margins.ofLabels, {}))
    for (const std::int64_t number : NumbersOf(choice, segments, file))
    {
      if (!seen.insert(number).second)
        throw Failure(Text(Option, " names label ", number, " by both its name and its number; give it one margin"));
      margins.ofLabels.emplace_back(number, length);
      if (const auto * name = std::get_if<std::string>(&choice))
        measurement.segments.push_back(*name);
      else
        measurement.foreground.labels.emplace_back(number);
    }
}

MarginOptions
MarginOptionsOf(const Geometry & geometry, const Measurement & measurement)
{
  MarginOptions options;
  try
  {
    Resolve(geometry, measurement, options);
  }
  catch (const InvalidArgument & error)
  {
    const bool isList = !measurement.margins.list.empty();
    throw UsageError(Text(Option, ": ", error.what(), isList ? ", and write decimals with a point" : ""));
  }
  if (AreOfSides(measurement.margins) && !geometry.whyNoSides.empty())
    throw Failure(Text(Option,
                       " has margins for the patient's sides, but the input ",
                       geometry.whyNoSides,
                       "; give them by voxel axis, as in x=3,y=3,z=10"));
  options.background = measurement.foreground.background;
  if (options.labelMargins.empty())
    options.labels = measurement.foreground.labels;
  options.overwrite = measurement.overwrite;
  options.shell = measurement.shell;
  return options;
}
} // namespace gpudistance::app
