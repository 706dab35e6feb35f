#ifndef gpudistance_app_Text_h
#define gpudistance_app_Text_h

#include <fmt/format.h>

#include <filesystem>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

/** Messages show a path in quotes. This takes the place of the formatter in fmt/std.h, so do not include that. */
template <>
struct fmt::formatter<std::filesystem::path> : fmt::formatter<fmt::string_view>
{
  fmt::format_context::iterator
  format(const std::filesystem::path & path, fmt::format_context & context) const;
};

namespace gpudistance::app
{
std::string
VMessage(fmt::string_view format, fmt::format_args arguments);

/** Works as fmt::format() does. Use it instead: it compiles fmt's code once, which saves seconds for every source file.
 * Write a real number with `{:g}`, which gives six digits. */
template <typename... TArguments>
std::string
Message(fmt::string_view format, const TArguments &... arguments)
{
  return VMessage(format, fmt::make_format_args(arguments...));
}

/** The parts as a stream writes them, one after the other, whatever the locale. A path comes in quotes. */
template <typename... TParts>
std::string
Text(const TParts &... parts)
{
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

/** Without white space at its ends, such as the carriage return that a script from Windows leaves. */
std::string
Trim(std::string text);

/** The parts between the separators, also the empty ones. */
std::vector<std::string>
Split(const std::string & text, char separator);

/** Its lines, trimmed and with semicolons between them. */
std::string
OneLine(const std::string & text);

/** The shortest text that reads back as this number, whatever the locale; or `inf`, `-inf` or `nan`. */
std::string
RealText(double value);

/** A size in memory, such as `1.5 GiB`. */
std::string
BytesText(double bytes);

/** The cause that a message from ITK, or from a library under it, ends with: one line, without where it arose. */
std::string
CauseOf(const std::string & message);
} // namespace gpudistance::app

#endif
