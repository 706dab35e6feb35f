#include "Support/NumberLists.h"

#include "Support/Errors.h"
#include "Support/Numbers.h"
#include "Support/Text.h"
#include "Support/Volume.h"

#include "itksys/RegularExpression.hxx"
#include "itksys/SystemTools.hxx"

#include <cmath>

namespace gpudistance::app
{
namespace
{
bool
Matches(const std::string & text, const char * pattern)
{
  return itksys::RegularExpression(pattern).find(text);
}

/** Without brackets, and with ASCII for the spaces and the minus sign that documents have. */
std::string
Plain(std::string text)
{
  for (const char * space : { "\t", "\r", "\n", "\xc2\xa0", "\xe2\x80\x89", "\xe2\x80\xaf" })
    itksys::SystemTools::ReplaceString(text, space, " ");
  itksys::SystemTools::ReplaceString(text, "\xe2\x88\x92", "-");
  text = Trim(text);
  return Matches(text, R"(^\(.*\)$|^\[.*\]$)") ? Trim(text.substr(1, text.size() - 2)) : text;
}
} // namespace

std::vector<std::string>
SplitList(const std::string & option, const std::string & text)
{
  std::string list = Plain(text);
  if (list.find(',') == std::string::npos)
    for (itksys::RegularExpression gap(" +([-+.0-9])"); gap.find(list);)
      list.replace(gap.start(), gap.start(1) - gap.start(), ",");
  if (Matches(list, ";|[^, ] +[-+.0-9]"))
    throw UsageError(Text(option,
                          " is \"",
                          Trim(text),
                          "\"; write decimals with a point, and put commas between all the numbers or spaces alone, as "
                          "in 1.5,2 or \"1.5 2\""));
  return Split(list, ',');
}

std::vector<Value>
ParseLabels(const std::string & option, const std::string & text)
{
  std::vector<Value> labels;
  for (const std::string & item : SplitList(option, text))
    labels.push_back(ParsePixelValue(option, item));
  return labels;
}

std::vector<double>
ParseSampling(const std::string & option, const std::string & text)
{
  const std::vector<std::string> items = SplitList(option, text);
  if (items.size() > AxisNames.size())
    throw UsageError(Text(
      option, " is \"", text, "\"; give one number, or one an axis as X,Y or X,Y,Z, and write decimals with a point"));
  std::vector<double> sampling;
  for (const std::string & item : items)
  {
    const double value = ParseReal(option, item);
    if (!std::isfinite(value) || value <= 0)
      throw UsageError(Text(option,
                            items.size() > 1 ? Text(" along ", AxisNames[sampling.size()]) : "",
                            " is ",
                            value,
                            "; give a finite, positive number, and write decimals with a point"));
    sampling.push_back(value);
  }
  return sampling;
}

bool
LooksLikeNumbers(const std::string & word)
{
  return Matches(Plain(word), "^[,;]$|^[,;]?[-+]?[.]?[0-9]([-+0-9.,; ]|[eE][-+]?[0-9])*[])]?$");
}

bool
LooksLikeLengths(const std::string & word)
{
  return LooksLikeNumbers(word) || (Matches(Plain(word), "^,?[-+]?[.]?[0-9]") && !Matches(word, "[.][A-Za-z]"));
}
} // namespace gpudistance::app
