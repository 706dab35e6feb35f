#ifndef gpudistance_app_Numbers_h
#define gpudistance_app_Numbers_h

#include "gpudistance/Value.h"

#include <string>

/** \file
 * Numbers as users type them. Each function throws a UsageError that names the option for any other text. */

namespace gpudistance::app
{
/** Any real number, `inf` and `nan` too. The error suggests `example`. */
double
ParseReal(const std::string & option, const std::string & text, const char * example = "3 or 0.5");

/** A pixel value. Every 64-bit integer is kept exactly. */
Value
ParsePixelValue(const std::string & option, const std::string & text);

/** For `--threads`. No more than there are cores. */
unsigned int
ParseThreads(const std::string & text);

/** For `--device`. */
int
ParseDevice(const std::string & text);

/** For `--gpu-memory`: bytes, or a number with a unit such as MB (10^6 bytes) or GiB (2^30). */
std::size_t
ParseGpuMemory(const std::string & text);

/** For `--max-distance`. */
double
ParseMaximumDistance(const std::string & text);

/** For `--level`. */
double
ParseLevel(const std::string & text);

/** For `--percentile`. */
double
ParsePercentile(const std::string & text);
} // namespace gpudistance::app

#endif
