#include "Support/Numbers.h"

#include "Support/Errors.h"
#include "Support/Text.h"
#include "Support/Volume.h"

#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <optional>

namespace gpudistance::app
{
namespace
{
std::string
Trim(std::string text)
{
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

std::vector<std::string>
SplitAtCommas(const std::string & text)
{
  std::vector<std::string> items;
  std::istringstream stream(text + ',');
  for (std::string item; std::getline(stream, item, ',');)
    items.push_back(item);
  return items;
}

template <typename T>
std::optional<T>
ParseInteger(const std::string & text)
{
  T value{};
  const char * end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  return result.ec == std::errc() && result.ptr == end ? std::make_optional(value) : std::nullopt;
}
} // namespace

double
ParseReal(const std::string & option, const std::string & text)
{
  const std::string number = Trim(text);
  char * end = nullptr;
  errno = 0;
  const double value = std::strtod(number.c_str(), &end);
  if (number.empty() || *end != '\0')
    throw UsageError(Text(option, ": \"", number, "\" is not a number; write one such as 3 or 0.5"));
  if (errno == ERANGE)
    throw UsageError(Text(option, ": ", number, " is outside the range of float64"));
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
  const double value = ParseReal(option, number);
  if (std::isnan(value))
    throw UsageError(option + " is nan, which no voxel equals; give a number");
  return value;
}

std::vector<Value>
ParseLabels(const std::string & option, const std::string & text)
{
  std::vector<Value> labels;
  for (const std::string & item : SplitAtCommas(text))
    labels.push_back(ParsePixelValue(option, item));
  return labels;
}

std::vector<double>
ParseSampling(const std::string & option, const std::string & text)
{
  const std::vector<std::string> items = SplitAtCommas(text);
  if (items.size() != 2 && items.size() != 3)
    throw UsageError(Text(option, " is \"", text, "\"; give one number an axis, as X,Y or X,Y,Z"));
  std::vector<double> sampling;
  for (const std::string & item : items)
  {
    const double value = ParseReal(option, item);
    if (!std::isfinite(value) || value <= 0)
      throw UsageError(
        Text(option, " along ", AxisNames[sampling.size()], " is ", value, "; give a finite, positive number"));
    sampling.push_back(value);
  }
  return sampling;
}
} // namespace gpudistance::app
