#ifndef gpudistance_app_NumberLists_h
#define gpudistance_app_NumberLists_h

#include "gpudistance/Value.h"

#include <string>
#include <vector>

/** \file
 * Lists of numbers as users type them: with commas, spaces or semicolons between them, and perhaps in brackets. Beside
 * spaces or semicolons a comma may also be a decimal comma. Of the two readings the one that is valid counts. If both
 * are, or neither, each function throws a UsageError that names `option`. */

namespace gpudistance::app
{
/** Pixel values. Here a comma is a decimal one only before zeros, as in `1,0;2,0`. */
std::vector<Value>
ParseLabels(const std::string & option, const std::string & text);

/** One to three finite, positive numbers. */
std::vector<double>
ParseSampling(const std::string & option, const std::string & text);

/** One, two, three or six finite numbers, not of both signs. */
std::vector<double>
ParseMargins(const std::string & option, const std::string & text);

/** For two numbers that look like one with a decimal comma, such as `2,5`: that one, as `2.5`. Otherwise empty. */
std::string
LikelyDecimal(const std::string & text);

/** Whether it may be a list, or a further part of one. */
bool
LooksLikeNumbers(const std::string & word);
} // namespace gpudistance::app

#endif
