#ifndef gpudistance_app_Numbers_h
#define gpudistance_app_Numbers_h

#include "gpudistance/Value.h"

#include <string>
#include <vector>

/** \file
 * Numbers as users type them. Each function throws a UsageError that names `option` for any other text. */

namespace gpudistance::app
{
/** Any real number, `inf` and `nan` too. The error suggests `example`. */
double
ParseReal(const std::string & option, const std::string & text, const char * example = "3 or 0.5");

/** A pixel value. Every 64-bit integer is kept exactly. */
Value
ParsePixelValue(const std::string & option, const std::string & text);

/** The items of a list of numbers, which are not yet parsed. */
std::vector<std::string>
SplitAtCommas(const std::string & option, const std::string & text);

/** Pixel values with commas between them. */
std::vector<Value>
ParseLabels(const std::string & option, const std::string & text);

/** Two or three finite, positive numbers with commas between them. */
std::vector<double>
ParseSampling(const std::string & option, const std::string & text);

/** One, two, three or six finite numbers with commas between them, and not of both signs. */
std::vector<double>
ParseMargins(const std::string & option, const std::string & text);
} // namespace gpudistance::app

#endif
