#include "Support/Text.h"

#include "itkNumberToString.h"
#include "itksys/RegularExpression.hxx"

#include <array>
#include <cmath>
#include <iomanip>
#include <sstream>

fmt::format_context::iterator
fmt::formatter<std::filesystem::path>::format(const std::filesystem::path & path, fmt::format_context & context) const
{
  // Where a backslash separates folders, it is not doubled.
  std::ostringstream quoted;
  quoted << std::quoted(path.string(), '"', std::filesystem::path::preferred_separator == '/' ? '\\' : '"');
  return formatter<fmt::string_view>::format(quoted.str(), context);
}

namespace gpudistance::app
{
std::string
VMessage(fmt::string_view format, fmt::format_args arguments)
{
  return fmt::vformat(format, arguments);
}

std::string
Trim(std::string text)
{
  constexpr const char * space = " \t\r\n";
  text.erase(text.find_last_not_of(space) + 1);
  return text.erase(0, text.find_first_not_of(space));
}

std::vector<std::string>
Split(const std::string & text, char separator)
{
  std::vector<std::string> parts;
  std::istringstream stream(text + separator);
  for (std::string part; std::getline(stream, part, separator);)
    parts.push_back(part);
  return parts;
}

std::string
OneLine(const std::string & text)
{
  std::string joined;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
    joined.append(joined.empty() ? "" : "; ").append(Trim(line));
  return joined;
}

std::string
RealText(double value)
{
  if (std::isfinite(value))
    return itk::NumberToString<double>()(value);
  return std::isnan(value) ? "nan" : value < 0 ? "-inf" : "inf";
}

std::string
BytesText(double bytes)
{
  constexpr std::array units{ "bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB", "ZiB" };
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit)
    bytes /= 1024;
  return Message("{:.{}f} {}", bytes, unit == 0 ? 0 : 1, units[unit]);
}

std::string
CauseOf(const std::string & message)
{
  std::string cause;
  std::istringstream lines(message);
  for (std::string line; std::getline(lines, line);)
  {
    line.erase(line.find_last_not_of(" \t\r.!") + 1);
    // ITK's "Reason:" is whatever errno held, which seldom has to do with the error.
    if (!line.empty() && line.rfind("Reason: ", 0) != 0)
      cause = line;
  }
  for (const char * origin : { "^.*[A-Za-z] ?\\(0[0-9A-Fa-fx]+\\): +", // an ITK object and its address
                               "^(ITK ERROR|itk::ERROR): +",
                               "^\\[nrrd\\] [A-Za-z0-9_]+: +",
                               "^\\*\\* ERROR[^:]*: +" }) // niftilib
    if (itksys::RegularExpression prefix(origin); prefix.find(cause))
      cause = cause.substr(prefix.end());
  return cause;
}
} // namespace gpudistance::app
