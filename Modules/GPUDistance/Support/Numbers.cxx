#include "Support/Numbers.h"

#include "Support/Errors.h"
#include "Support/Text.h"
#include "Support/Volume.h"

#include "itksys/RegularExpression.hxx"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <optional>

namespace gpudistance::app
{
namespace
{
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
ParseReal(const std::string & option, const std::string & text, const char * example)
{
  const std::string number = Trim(text);
  char * end = nullptr;
  errno = 0;
  const double value = std::strtod(number.c_str(), &end);
  if (number.empty() || *end != '\0')
    throw UsageError(Text(option, ": \"", number, "\" is not a number; write one such as ", example));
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
  const double value = ParseReal(option, number, "3");
  if (std::isnan(value))
    throw UsageError(option + " is nan, which no voxel equals; give a number");
  return value;
}

std::vector<std::string>
SplitAtCommas(const std::string & option, const std::string & text)
{
  if (itksys::RegularExpression("[0-9][ \t;]+[-+.0-9]").find(text))
    throw UsageError(
      Text(option, " is \"", text, "\"; put commas between the numbers, and write decimals with a point"));
  return Split(text, ',');
}

std::vector<Value>
ParseLabels(const std::string & option, const std::string & text)
{
  std::vector<Value> labels;
  for (const std::string & item : SplitAtCommas(option, text))
    labels.push_back(ParsePixelValue(option, item));
  return labels;
}

std::vector<double>
ParseSampling(const std::string & option, const std::string & text)
{
  const std::vector<std::string> items = SplitAtCommas(option, text);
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

std::vector<double>
ParseMargins(const std::string & option, const std::string & text)
{
  std::vector<double> margins;
  for (const std::string & item : SplitAtCommas(option, text))
  {
    margins.push_back(ParseReal(option, item));
    if (!std::isfinite(margins.back()))
      throw UsageError(Text(option, " has ", margins.back(), "; give a finite margin"));
  }
  if (margins.size() > 3 && margins.size() != 6)
    throw UsageError(Text(option, " has ", margins.size(), " numbers; give M, one an axis as X,Y,Z, or L,R,A,P,I,S"));
  const auto [least, most] = std::minmax_element(margins.begin(), margins.end());
  if (*least < 0 && *most > 0)
    throw UsageError(
      Text(option, " has mixed signs, ", *least, " and ", *most, "; grow and shrink in two runs, with 0 for the rest"));
  return margins;
}
} // namespace gpudistance::app
