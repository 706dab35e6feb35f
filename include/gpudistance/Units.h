#ifndef gpudistance_Units_h
#define gpudistance_Units_h

#include "gpudistance/Export.h"

#include <optional>
#include <string>
#include <string_view>

/** \file
 * Units of length, as files and users spell them. A unit is held as the number of millimetres in it. */

namespace gpudistance
{
/** Reads a unit's symbol or its English name, such as `um`, `microns` or `Millimetre`, in UTF-8. It knows picometres,
 * angstroms, nanometres, micrometres, millimetres, centimetres, inches and metres, and returns nothing for others. */
GPUDISTANCE_EXPORT std::optional<double>
MillimetresIn(std::string_view unit);

/** The name of such a unit in ASCII: `pm`, `angstrom`, `nm`, `um`, `mm`, `cm`, `inch` or `m`. Empty for another. */
GPUDISTANCE_EXPORT std::string
UnitName(double millimetres);
} // namespace gpudistance

#endif
