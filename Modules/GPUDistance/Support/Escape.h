#ifndef gpudistance_app_Escape_h
#define gpudistance_app_Escape_h

#include <string>
#include <string_view>

/** \file
 * Names from files, which may hold any bytes, made safe for where they go. Every result is valid UTF-8: a byte that is
 * not is spelled out, as in `\xe9`. */

namespace gpudistance::app
{
/** One line that a terminal only shows: control characters are spelled out too. */
std::string
Printable(std::string_view text);

/** Like Printable(), but line breaks stay. It is quoted where it must be, and has an apostrophe before what a
 * spreadsheet would take for a formula. */
std::string
CsvField(std::string_view text);

/** In quotes, with control characters as JSON's escapes. */
std::string
JsonString(std::string_view text);
} // namespace gpudistance::app

#endif
