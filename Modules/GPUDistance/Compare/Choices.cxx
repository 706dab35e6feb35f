#include "Compare/Choices.h"

#include "Jobs/Foreground.h"
#include "Support/Errors.h"
#include "Support/NumberLists.h"
#include "Support/Numbers.h"
#include "Support/Text.h"

namespace gpudistance::app
{
namespace
{
/** Splits `A=B,C=D`. Only the first comma after an `=` ends an item, and only before another `=`, so that names can
 * have commas. */
std::vector<std::pair<std::string, std::string>>
SplitAssignments(const std::string & option, const std::string & text, const char * form)
{
  std::vector<std::pair<std::string, std::string>> items;
  for (std::size_t start = 0; start <= text.size();)
  {
    const std::size_t sign = text.find('=', start);
    const std::size_t nextSign = sign == std::string::npos ? sign : text.find('=', sign + 1);
    const std::size_t end = nextSign == std::string::npos ? text.size() : text.find(',', sign);
    if (sign != std::string::npos && end < nextSign)
      items.emplace_back(Trim(text.substr(start, sign - start)), Trim(text.substr(sign + 1, end - sign - 1)));
    if (sign == std::string::npos || end >= nextSign || items.back().first.empty() || items.back().second.empty())
      throw UsageError(Text(option, " is \"", text, "\"; give ", form, ", with commas between several"));
    start = end + 1;
  }
  return items;
}

std::int64_t
WholeLabel(const std::string & option, const Value & value)
{
  const auto label = AsPixel<std::int64_t>(value);
  if (!label)
    throw UsageError(Text(option,
                          ": ",
                          std::visit([](auto number) { return Text(number); }, value.GetNumber()),
                          " is not a label; give a whole number that fits int64"));
  return *label;
}

bool
IsName(const std::string & text)
{
  return text.find_first_not_of("0123456789+-.,; ") != std::string::npos;
}

LabelChoice
ParseChoice(const std::string & option, const std::string & text)
{
  if (IsName(text))
    return text;
  return WholeLabel(option, ParsePixelValue(option, text));
}

double
ParseTolerance(const std::string & option, const std::string & text)
{
  const double tolerance = ParseReal(option, text);
  if (!std::isfinite(tolerance) || tolerance < 0)
    throw UsageError(Text(option, " is ", tolerance, "; give a finite distance of at least 0"));
  return tolerance;
}
} // namespace

std::string
ChoiceText(const LabelChoice & choice)
{
  return std::visit([](const auto & either) { return Text(either); }, choice);
}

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

Tolerances
ParseTolerances(const std::string & option, const std::vector<std::string> & texts)
{
  Tolerances tolerances;
  bool hasUsual = false;
  for (const std::string & text : texts)
  {
    if (text.find('=') == std::string::npos)
    {
      if (std::exchange(hasUsual, true))
        throw UsageError(option + " is given twice without a label; give one, and the others as LABEL=MM");
      tolerances.usual = ParseTolerance(option, text);
      continue;
    }
    for (const auto & [label, tolerance] : SplitAssignments(option, text, "LABEL=MM"))
      if (!tolerances.ofLabels.emplace(ParseChoice(option, label), ParseTolerance(option, tolerance)).second)
        throw UsageError(Text(option, " names ", label, " twice; give each label one"));
  }
  return tolerances;
}
} // namespace gpudistance::app
