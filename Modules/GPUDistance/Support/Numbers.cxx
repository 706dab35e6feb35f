#include "Support/Numbers.h"

#include "Support/Errors.h"

#include "itksys/RegularExpression.hxx"
#include "itksys/SystemTools.hxx"

#include <cerrno>
#include <cstdlib>

namespace gpudistance::app
{
namespace
{
bool
Matches(const std::string & text, const char * pattern)
{
  return itksys::RegularExpression(pattern).find(text);
}

/** Removes the brackets around a list, and replaces typographic spaces and minus signs, as pasted from a document. */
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

double
ParseReal(const std::string & option, const std::string & text, const char * example)
{
  const std::string number = Trim(text);
  char * end = nullptr;
  errno = 0;
  const double value = std::strtod(number.c_str(), &end);
  if (number.empty() || *end != '\0')
    throw UsageError("{}: \"{}\" is not a number; write one such as {}", option, number, example);
  if (errno == ERANGE)
    throw UsageError("{}: {} is outside the range of float64", option, number);
  return value;
}

Value
ParsePixelValue(const std::string & option, const std::string & text)
{
  const std::string number = Trim(text);
  if (const auto value = ParseInteger<std::int64_t>(number))
    return *value;
  if (const auto value = ParseInteger<std::uint64_t>(number))
    return *value;
  const double value = ParseReal(option, number, "3");
  if (std::isnan(value))
    throw UsageError(option + " is nan, and NaN in a file is always background; give a number");
  return value;
}

double
ParseInRange(const std::string & option, const std::string & text, double least, double most, const char * wanted)
{
  const double value = ParseReal(option, text);
  if (!(value >= least && value <= most))
    throw UsageError("{} is {}; give {}", option, text, wanted);
  return value;
}

std::vector<std::string>
SplitList(const std::string & option, const std::string & text)
{
  std::string list = Plain(text);
  if (list.find(',') == std::string::npos)
  {
    itksys::RegularExpression gap(" +([-+.0-9])");
    for (std::size_t done = 0; gap.find(list.c_str() + done); done += gap.start() + 1)
      list.replace(done + gap.start(), gap.start(1) - gap.start(), ",");
  }
  if (Matches(list, ";|[^, ] +[-+.0-9]"))
    throw UsageError("{} is \"{}\"; write decimals with a point, and put commas between all the numbers or spaces "
                     "alone, as in 1.5,2 or \"1.5 2\"",
                     option,
                     Trim(text));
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

bool
LooksLikeNumbers(const std::string & word)
{
  // The patterns repeat no group. The matcher would call itself for each repetition, and a long list would overflow the
  // stack.
  const std::string text = Plain(word);
  const bool lacksAnExponent = Matches(text, "[eE][-+]?$|[eE][^-+0-9]|[eE][-+][^0-9]");
  return Matches(text, "^[,;]$|^[,;]?[-+]?[.]?[0-9][-+0-9.,; eE]*[])]?$") && !lacksAnExponent;
}

bool
LooksLikeLengths(const std::string & word)
{
  return LooksLikeNumbers(word) || (Matches(Plain(word), "^,?[-+]?[.]?[0-9]") && !Matches(word, "[.][A-Za-z]"));
}
} // namespace gpudistance::app
