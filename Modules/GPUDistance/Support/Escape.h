#ifndef gpudistance_app_Escape_h
#define gpudistance_app_Escape_h

#include <string>
#include <string_view>

/** \file
 * Names from files may hold any bytes. These functions make them safe to print. Every result is valid UTF-8, in which
 * each invalid byte is spelled out, as in `\xe9`. */

namespace gpudistance::app
{
/** Also spells out control characters, so that the text is one line and cannot give commands to a terminal. */
std::string
Printable(std::string_view text);

/** Works like Printable(), but keeps line breaks. The field is quoted where CSV needs that, and an apostrophe is put
 * before text that a spreadsheet would take for a formula, or that itself starts with an apostrophe. So a reader gets
 * the text back by dropping a first apostrophe. */
std::string
CsvField(std::string_view text);

/** Changes nothing but the invalid bytes. */
std::string
ValidUtf8(std::string_view text);

/** Escapes the control characters that JSON allows inside strings, so that a terminal can show the document safely. */
std::string
PrintableJson(std::string_view json);

/** The Unicode code points of a text. An invalid byte becomes U+FFFD. */
std::u32string
CodePoints(std::string_view text);
} // namespace gpudistance::app

#endif
