#include "Compare/Choices.h"

#include "Support/Errors.h"
#include "Support/Numbers.h"

#include "itksys/RegularExpression.hxx"

#include <algorithm>
#include <set>

namespace gpudistance::app
{
namespace
{
/** Appends a pair unless it is there already. A label of the reference can have only one partner. */
void
AddPair(std::vector<PairChoice> & pairs, const PairChoice & pair)
{
  const auto hasItsReference = [&](const PairChoice & other) { return other.reference == pair.reference; };
  const auto earlier = std::find_if(pairs.begin(), pairs.end(), hasItsReference);
  if (earlier == pairs.end())
    pairs.push_back(pair);
  else if (earlier->prediction != pair.prediction)
    throw UsageError("the reference's label {} is paired with both {} and {}; give it one partner in each run",
                     ChoiceText(pair.reference),
                     ChoiceText(earlier->prediction),
                     ChoiceText(pair.prediction));
}

std::vector<LabelChoice>
ParseChoices(const std::string & option, const std::string & text)
{
  std::vector<LabelChoice> choices;
  if (IsName(text) && !LooksLikeNumbers(text))
    for (const std::string & item : Split(text, ','))
      choices.push_back(ParseChoice(option, Trim(item)));
  else
    for (const Value & label : ParseLabels(option, text))
      choices.emplace_back(WholeLabel(option, label));
  return choices;
}

std::vector<TypedLength>
ParseToleranceList(const std::string & option, const std::string & text)
{
  // Two whole numbers around one comma are as likely one number with a decimal comma.
  if (itksys::RegularExpression("^[0-9]+,[0-9]+[^,.0-9]*$").find(Trim(text)))
  {
    const std::vector<std::string> parts = Split(Trim(text), ',');
    throw UsageError("{0}: \"{1},{2}\" is not a number; write {1}.{2} for one tolerance, or {1}.0,{2} for two",
                     option,
                     parts[0],
                     parts[1]);
  }
  std::vector<TypedLength> listed;
  std::set<double> millimetres;
  for (const std::string & item : SplitList(option, text))
  {
    const TypedLength & tolerance = listed.emplace_back(ParseDistance(option, item));
    if (!millimetres.insert(tolerance.number * tolerance.unit.value_or(1)).second)
      throw UsageError("{} lists {} twice; give each tolerance once, and decimals with a point", option, Trim(item));
  }
  CheckAllOrNoneHaveUnits(option, listed);
  return listed;
}
} // namespace

void
AddLabels(std::vector<PairChoice> & pairs, const std::string & option, const std::string & text)
{
  for (const LabelChoice & choice : ParseChoices(option, text))
    AddPair(pairs, { choice, choice, option });
}

void
AddPairs(std::vector<PairChoice> & pairs, const std::string & option, const std::string & text)
{
  for (const auto & [reference, prediction] : SplitAssignments(option, text, "REFERENCE_LABEL=PREDICTION_LABEL"))
    AddPair(pairs, { ParseChoice(option, reference), ParseChoice(option, prediction), option });
}

void
AddRegion(std::vector<RegionChoice> & regions, const std::string & option, const std::string & text)
{
  const std::vector<std::string> parts = Split(text, '=');
  if (parts.size() != 2 || !IsName(Trim(parts[0])) || Trim(parts[1]).empty())
    throw UsageError(
      "{} is \"{}\"; give a name and its labels, as in whole=1,2,3, and repeat the option for each region",
      option,
      text);
  const std::string name = Trim(parts[0]);
  if (FindRegion(regions, name) != nullptr)
    throw UsageError("{} names \"{}\" twice; give each region a name of its own", option, name);
  regions.push_back({ name, ParseChoices(option, Trim(parts[1])), false });
}

void
AddTolerances(Tolerances & tolerances, const std::string & option, const std::string & text)
{
  if (text.find('=') == std::string::npos)
  {
    if (tolerances.usual)
      throw UsageError(
        "{} is given twice without a label; list several as in 1,2,5, and give a label its own as LABEL=MM", option);
    const std::vector<TypedLength> listed = ParseToleranceList(option, text);
    tolerances.usual = listed.at(0);
    tolerances.further.assign(listed.begin() + 1, listed.end());
    return;
  }
  std::vector<TypedLength> listed;
  for (const auto & [label, length] : SplitAssignments(option, text, "LABEL=MM"))
    if (!tolerances.ofLabels.emplace(ParseChoice(option, label), listed.emplace_back(ParseDistance(option, length)))
           .second)
      throw UsageError("{} names {} twice; give each label one", option, label);
  CheckAllOrNoneHaveUnits(option, listed);
}

Missed
ParseMissed(const std::string & option, const std::string & text)
{
  if (Trim(text) == "skip")
    return { true, std::nullopt };
  const double distance = ParseReal(option, text, "100, or the word skip");
  if (std::isnan(distance) || distance < 0)
    throw UsageError("{} is {}; give a distance of at least 0, or the word skip", option, text);
  return { false, distance };
}
} // namespace gpudistance::app
