#ifndef gpudistance_app_Numbers_h
#define gpudistance_app_Numbers_h

#include "gpudistance/Value.h"

#include <string>
#include <vector>

/** \file
 * Numbers as users type them. Each function throws a UsageError that names `option` for any other text. */

namespace gpudistance::app
{
/** Any real number, `inf` and `nan` too. */
double
ParseReal(const std::string & option, const std::string & text);

/** A pixel value. Every 64-bit integer is kept exactly. */
Value
ParsePixelValue(const std::string & option, const std::string & text);

/** Pixel values with commas between them. */
std::vector<Value>
ParseLabels(const std::string & option, const std::string & text);

/** Two or three finite, positive numbers with commas between them. */
std::vector<double>
ParseSampling(const std::string & option, const std::string & text);
} // namespace gpudistance::app

#endif
