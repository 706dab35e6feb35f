#ifndef gpudistance_app_Table_h
#define gpudistance_app_Table_h

#include <string>
#include <vector>

/** \file
 * Tables for people to read. */

namespace gpudistance::app
{
/** One line of a table. */
using Cells = std::vector<std::string>;

/** Writes a number with six decimals, or as `inf` or `nan`. */
std::string
Rounded(double value);

/** Aligns the columns of names to the left, and the others to the right. The first line is the header. */
std::string
Aligned(const std::vector<Cells> & lines);
} // namespace gpudistance::app

#endif
