#ifndef gpudistance_app_Numbers_h
#define gpudistance_app_Numbers_h

#include "gpudistance/Value.h"

#include <charconv>
#include <optional>
#include <string>
#include <vector>

/** \file
 * Parses numbers as users type them. Numbers have a decimal point. In a list they are separated by commas, perhaps with
 * spaces, or by spaces alone, and the list may stand in brackets. Other text gets a UsageError that names `option`. */

namespace gpudistance::app
{
/** Returns nothing unless the whole text is an integer that fits the type. */
template <typename TInteger>
std::optional<TInteger>
ParseInteger(const std::string & text)
{
  TInteger value{};
  const char * end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  return result.ec == std::errc() && result.ptr == end ? std::make_optional(value) : std::nullopt;
}

/** Reads any real number, including `inf` and `nan`. The error suggests `example`. */
double
ParseReal(const std::string & option, const std::string & text, const char * example = "3 or 0.5");

/** Reads a real number from `least` to `most`. The error asks for what is `wanted`, such as "a finite number". */
double
ParseInRange(const std::string & option, const std::string & text, double least, double most, const char * wanted);

/** Reads a pixel value, and keeps every 64-bit integer exactly. */
Value
ParsePixelValue(const std::string & option, const std::string & text);

/** Splits a list into the texts of its numbers, each with its unit if it has one. */
std::vector<std::string>
SplitList(const std::string & option, const std::string & text);

/** Reads a list of pixel values. */
std::vector<Value>
ParseLabels(const std::string & option, const std::string & text);

/** Whether a word may be a list of numbers, or the continuation of one. */
bool
LooksLikeNumbers(const std::string & word);

/** The same, but the numbers may have units. An image's name never passes, since it ends in a dot and letters. */
bool
LooksLikeLengths(const std::string & word);
} // namespace gpudistance::app

#endif
