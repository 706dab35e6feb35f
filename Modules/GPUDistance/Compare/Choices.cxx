#include "Compare/Choices.h"

#include "Support/Errors.h"
#include "Support/NumberLists.h"
#include "Support/Numbers.h"
#include "Support/Text.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
TypedLength
ParseTolerance(const std::string & option, const std::string & text)
{
  const TypedLength tolerance = ParseLength(option, text);
  if (!std::isfinite(tolerance.number) || tolerance.number < 0)
    throw UsageError(Text(option, " is ", tolerance.number, "; give a finite distance of at least 0"));
  return tolerance;
}
} // namespace

std::vector<PairChoice>
ParseOwnPairs(const std::string & option, const std::string & text)
{
  std::vector<PairChoice> pairs;
  const auto add = [&](const LabelChoice & choice) { pairs.push_back({ choice, choice, option }); };
  if (IsName(text) && !LooksLikeNumbers(text))
    for (const std::string & item : Split(text, ','))
      add(ParseChoice(option, Trim(item)));
  else
    for (const Value & label : ParseLabels(option, text))
      add(WholeLabel(option, label));
  return pairs;
}

std::vector<PairChoice>
ParsePairs(const std::string & option, const std::string & text)
{
  std::vector<PairChoice> pairs;
  for (const auto & [reference, prediction] : SplitAssignments(option, text, "REFERENCE_LABEL=PREDICTION_LABEL"))
    pairs.push_back({ ParseChoice(option, reference), ParseChoice(option, prediction), option });
  return pairs;
}

void
AddPairs(std::vector<PairChoice> & pairs, const std::vector<PairChoice> & more)
{
  for (const PairChoice & pair : more)
  {
    const auto hasItsReference = [&](const PairChoice & other) { return other.reference == pair.reference; };
    const auto earlier = std::find_if(pairs.begin(), pairs.end(), hasItsReference);
    if (earlier == pairs.end())
      pairs.push_back(pair);
    else if (earlier->prediction != pair.prediction)
      throw UsageError(Text("the reference's label ",
                            ChoiceText(pair.reference),
                            " is paired with both ",
                            ChoiceText(earlier->prediction),
                            " and ",
                            ChoiceText(pair.prediction),
                            "; give it one partner in each run"));
  }
}

Tolerances
ParseTolerances(const std::string & option, const std::vector<std::string> & texts)
{
  Tolerances tolerances;
  for (const std::string & text : texts)
  {
    if (text.find('=') == std::string::npos)
    {
      if (tolerances.usual)
        throw UsageError(option + " is given twice without a label; give one, and the others as LABEL=MM");
      tolerances.usual = ParseTolerance(option, text);
      continue;
    }
    std::vector<TypedLength> listed;
    for (const auto & [label, tolerance] : SplitAssignments(option, text, "LABEL=MM"))
    {
      listed.push_back(ParseTolerance(option, tolerance));
      if (!tolerances.ofLabels.emplace(ParseChoice(option, label), listed.back()).second)
        throw UsageError(Text(option, " names ", label, " twice; give each label one"));
    }
    CheckAllOrNoneHaveUnits(option, listed);
  }
  return tolerances;
}

Missed
ParseMissed(const std::string & option, const std::string & text)
{
  if (Trim(text) == "skip")
    return { true, std::nullopt };
  const double distance = ParseReal(option, text, "100, or the word skip");
  if (std::isnan(distance) || distance < 0)
    throw UsageError(Text(option, " is ", text, "; give a distance of at least 0, or the word skip"));
  return { false, distance };
}
} // namespace gpudistance::app
