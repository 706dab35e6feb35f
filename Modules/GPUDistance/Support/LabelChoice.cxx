#include "Support/LabelChoice.h"

#include "Support/AsPixel.h"
#include "Support/Errors.h"
#include "Support/Numbers.h"
#include "Support/Text.h"

namespace gpudistance::app
{
std::int64_t
WholeLabel(const std::string & option, const Value & value)
{
  const auto label = AsPixel<std::int64_t>(value);
  if (!label)
    throw UsageError("{}: {} is not a label; give a whole number that fits int64",
                     option,
                     std::visit([](auto number) { return NumberText(number); }, value.GetNumber()));
  return *label;
}

void
CheckIsNoBackground(const Value & label, const Value & background)
{
  const auto whole = AsPixel<std::int64_t>(label);
  if (whole && whole == AsPixel<std::int64_t>(background))
    throw UsageError("label {} is the background; give another label, or another --background", *whole);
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

std::string
ChoiceText(const LabelChoice & choice)
{
  return std::visit([](const auto & either) { return Message("{}", either); }, choice);
}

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
      throw UsageError("{} is \"{}\"; give {}, with commas between several", option, text, form);
    start = end + 1;
  }
  return items;
}
} // namespace gpudistance::app
