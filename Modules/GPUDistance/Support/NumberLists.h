#ifndef gpudistance_app_NumberLists_h
#define gpudistance_app_NumberLists_h

#include "gpudistance/Value.h"

#include <string>
#include <vector>

/** \file
 * Lists of numbers as users type them. A number has a decimal point. A list has commas between its numbers, each
 * perhaps with spaces, or spaces alone, and may stand in brackets. Other text gets a UsageError that names `option`. */

namespace gpudistance::app
{
/** The text of each number, with its unit if it has one. */
std::vector<std::string>
SplitList(const std::string & option, const std::string & text);

/** Pixel values. */
std::vector<Value>
ParseLabels(const std::string & option, const std::string & text);

/** One to three finite, positive numbers. */
std::vector<double>
ParseSampling(const std::string & option, const std::string & text);

/** Whether it may be a list, or a further part of one. */
bool
LooksLikeNumbers(const std::string & word);

/** The same, where the numbers may have units. No image's name passes, since that ends in a dot and letters. */
bool
LooksLikeLengths(const std::string & word);
} // namespace gpudistance::app

#endif
