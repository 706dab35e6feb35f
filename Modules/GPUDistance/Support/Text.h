#ifndef gpudistance_app_Text_h
#define gpudistance_app_Text_h

#include <fmt/format.h>

#include <filesystem>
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
/** The compiled part of Message(). */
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

/** A number of any arithmetic type: an integer in full, and a real number with this many significant digits. */
template <typename TNumber>
std::string
NumberText(TNumber number, int digits = 6)
{
  return std::is_integral_v<TNumber> ? Message("{}", +number) : Message("{:.{}g}", static_cast<double>(number), digits);
}

/** Removes white space from both ends, such as the carriage return that a script from Windows leaves. */
std::string
Trim(std::string text);

/** The parts of a text between the separators, including the empty ones. */
std::vector<std::string>
Split(const std::string & text, char separator);

/** Puts a text on one line: its lines are trimmed, and joined by semicolons. */
std::string
OneLine(const std::string & text);

/** The shortest text that reads back as this number, in any locale. It may be `inf`, `-inf` or `nan`. */
std::string
RealText(double value);

/** Writes an amount of memory, such as `1.5 GiB`. */
std::string
BytesText(double bytes);

/** Extracts the cause from a message of ITK, or of a library that ITK uses. That is the last line, without the name of
 * the class or function that wrote it. */
std::string
CauseOf(const std::string & message);
} // namespace gpudistance::app

#endif
