#include "Support/NumberLists.h"

#include "Support/Errors.h"
#include "Support/Numbers.h"
#include "Support/Text.h"
#include "Support/Volume.h"

#include "itksys/RegularExpression.hxx"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cmath>
#include <optional>

namespace gpudistance::app
{
namespace
{
using Items = std::vector<std::string>;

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

/** The parts between what can only be a separator: a semicolon, or spaces with at most one comma. */
Items
WordsOf(const std::string & text)
{
  itksys::RegularExpression separator(" *; *| +, *|, +| +");
  std::string rest = Plain(text);
  Items words;
  for (; separator.find(rest); rest.erase(0, separator.end()))
    words.push_back(rest.substr(0, separator.start()));
  words.push_back(rest);
  return words;
}

Items
WithCommasAsSeparators(const Items & words)
{
  Items items;
  for (const std::string & word : words)
    for (const std::string & item : Split(word, ','))
      items.push_back(item);
  return items;
}

/** Unset if the words cannot be meant so. */
std::optional<Items>
WithDecimalCommas(Items words)
{
  bool hasOne = false;
  for (std::string & word : words)
  {
    if (!Matches(word, "^[-+]?[0-9]+(,[0-9]+)?$"))
      return std::nullopt;
    hasOne = hasOne || word.find(',') != std::string::npos;
    std::replace(word.begin(), word.end(), ',', '.');
  }
  return hasOne && words.size() > 1 ? std::make_optional(words) : std::nullopt;
}

std::string
Joined(const Items & items)
{
  std::string text;
  for (const std::string & item : items)
    text += (text.empty() ? "" : ",") + item;
  return text;
}

[[noreturn]] void
ThrowAmbiguous(const std::string & option, const std::string & text, const std::string & one, const std::string & other)
{
  throw UsageError(
    Text(option, " is \"", Trim(text), "\", which may mean ", one, " or ", other, "; write one of those"));
}

/** `parse` throws a UsageError for items that are not valid. */
template <typename TParse>
auto
ParseList(const std::string & option, const std::string & text, const TParse & parse)
{
  const auto isValid = [&](const Items & items)
  {
    try
    {
      return !parse(items).empty();
    }
    catch (const UsageError &)
    {
      return false;
    }
  };
  const Items words = WordsOf(text);
  const Items separate = WithCommasAsSeparators(words);
  const std::optional<Items> decimal = WithDecimalCommas(words);
  if (!decimal || !isValid(*decimal))
    return parse(separate);
  // Who types semicolons keeps the comma for decimals.
  if (text.find(';') == std::string::npos && isValid(separate))
    ThrowAmbiguous(option, text, Joined(*decimal), Joined(separate));
  return parse(*decimal);
}

/** Refuses what would be other labels if a separator were a decimal comma, or set thousands apart. */
void
CheckLabelsAreApart(const std::string & option, const std::string & text)
{
  const std::string plain = Plain(text);
  if (itksys::RegularExpression whole("^(-?[0-9]+),0+$"); whole.find(plain))
    ThrowAmbiguous(option, text, whole.match(1), "0," + whole.match(1));
  if (itksys::RegularExpression large("(^|[ ,;])([1-9][0-9]?[0-9]?)[ ,](0[0-9][0-9])($|[ ,;])"); large.find(plain))
    ThrowAmbiguous(option, text, large.match(2) + large.match(3), Text(std::stoi(large.match(3)), ',', large.match(2)));
}

/** What an error adds where a comma may have been meant as a decimal point. */
const char *
PointHint(const std::string & text)
{
  return Matches(text, "[0-9],[0-9]") && text.find('.') == std::string::npos ? ", and write decimals with a point" : "";
}
} // namespace

std::vector<Value>
ParseLabels(const std::string & option, const std::string & text)
{
  CheckLabelsAreApart(option, text);
  const auto parse = [&](const Items & items)
  {
    std::vector<Value> labels;
    for (const std::string & item : items)
      labels.push_back(ParsePixelValue(option, item));
    return labels;
  };
  // Labels are whole numbers nearly always, so in `1,2, 3` no comma is a decimal one.
  const bool commasSeparate = Matches(text, "[0-9],0*[1-9]");
  return commasSeparate ? parse(WithCommasAsSeparators(WordsOf(text))) : ParseList(option, text, parse);
}

std::vector<double>
ParseSampling(const std::string & option, const std::string & text)
{
  const auto parse = [&](const Items & items)
  {
    if (items.size() > 3)
      throw UsageError(
        Text(option, " is \"", text, "\"; give one number, or one an axis as X,Y or X,Y,Z", PointHint(text)));
    std::vector<double> sampling;
    for (const std::string & item : items)
    {
      const double value = ParseReal(option, item);
      if (!std::isfinite(value) || value <= 0)
        throw UsageError(Text(option,
                              items.size() > 1 ? Text(" along ", AxisNames[sampling.size()]) : "",
                              " is ",
                              value,
                              "; give a finite, positive number",
                              PointHint(text)));
      sampling.push_back(value);
    }
    return sampling;
  };
  return ParseList(option, text, parse);
}

std::vector<double>
ParseMargins(const std::string & option, const std::string & text)
{
  const auto parse = [&](const Items & items)
  {
    std::vector<double> margins;
    for (const std::string & item : items)
    {
      margins.push_back(ParseReal(option, item));
      if (!std::isfinite(margins.back()))
        throw UsageError(Text(option, " has ", margins.back(), "; give a finite margin"));
    }
    if (margins.size() > 3 && margins.size() != 6)
      throw UsageError(Text(
        option, " has ", margins.size(), " numbers; give M, one an axis as X,Y,Z, or L,R,A,P,I,S", PointHint(text)));
    const auto [least, most] = std::minmax_element(margins.begin(), margins.end());
    // `-0,5` is a shrinking by a half sooner than a growth by 5.
    if (std::any_of(margins.begin(), margins.end(), [](double margin) { return std::signbit(margin); }) && *most > 0)
      throw UsageError(Text(option,
                            " has mixed signs, ",
                            *least,
                            " and ",
                            *most,
                            "; grow and shrink in two runs, with 0 for the rest",
                            PointHint(text)));
    return margins;
  };
  return ParseList(option, text, parse);
}

std::string
LikelyDecimal(const std::string & text)
{
  itksys::RegularExpression decimal("^(-?[0-9]+),([0-9]+)$");
  const std::string plain = Plain(text);
  return decimal.find(plain) ? decimal.match(1) + '.' + decimal.match(2) : "";
}

bool
LooksLikeNumbers(const std::string & word)
{
  return Matches(Plain(word), "^[,;]$|^[,;]?[-+]?[.]?[0-9]([-+0-9.,; ]|[eE][-+]?[0-9])*[])]?$");
}
} // namespace gpudistance::app
