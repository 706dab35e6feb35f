#include "Support/Numbers.h"

#include "Support/Errors.h"
#include "Support/Text.h"

#include "gpudistance/Runtime.h"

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

unsigned int
ParseThreads(const std::string & text)
{
  const double threads = ParseReal("--threads", text, "4");
  if (threads < 1 || threads != std::trunc(threads))
    throw UsageError(Text("--threads is ", text, "; give a whole number of at least 1"));
  return static_cast<unsigned int>(std::min<double>(threads, QueryCpu().threads));
}

double
ParseMaximumDistance(const std::string & text)
{
  const double distance = ParseReal("--max-distance", text);
  if (std::isnan(distance) || distance < 0)
    throw UsageError(Text("--max-distance is ", text, "; give a distance of at least 0"));
  return distance;
}

double
ParsePercentile(const std::string & text)
{
  const double percentile = ParseReal("--percentile", text);
  if (!(percentile >= 0 && percentile <= 100))
    throw UsageError(Text("--percentile is ", text, "; give a number from 0 to 100"));
  return percentile;
}
} // namespace gpudistance::app
