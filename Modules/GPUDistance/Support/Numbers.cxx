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
#include <regex>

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
    throw UsageError(option + " is nan, and NaN in a file is always background; give a number");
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

int
ParseDevice(const std::string & text)
{
  const auto device = ParseInteger<int>(Trim(text));
  if (!device || *device < 0)
    throw UsageError(Text("--device is \"", text, "\"; give a GPU's number, as `gpudistance info` lists them"));
  return *device;
}

std::size_t
ParseGpuMemory(const std::string & text)
{
  const std::regex form(R"(\s*(\d+\.?\d*|\.\d+)(e\+?\d{1,2})?\s*(?:([kmgt])(i?))?b?\s*)", std::regex::icase);
  constexpr std::size_t longest = 64;
  std::smatch parts;
  double bytes = 0;
  if (text.size() <= longest && std::regex_match(text, parts, form))
  {
    bytes = ParseReal("--gpu-memory", parts.str(1) + parts.str(2));
    if (parts[3].matched)
      bytes *= std::pow(parts[4].length() > 0 ? 1024 : 1000, std::string("kKmMgGtT").find(parts.str(3)) / 2 + 1);
  }
  if (bytes < 1)
    throw UsageError(Text("--gpu-memory is \"", text, "\"; give a size such as 2GB, 1.5GiB or 500MB"));
  return static_cast<std::size_t>(std::round(std::min(bytes, static_cast<double>(PTRDIFF_MAX))));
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
ParseLevel(const std::string & text)
{
  const double level = ParseReal("--level", text);
  if (!std::isfinite(level))
    throw UsageError(Text("--level is ", text, "; give a finite number"));
  return level;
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
