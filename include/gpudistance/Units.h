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
/** Returns the number of millimetres in a unit, or nothing if the unit is unknown. The known units are picometres,
 * angstroms, nanometres, micrometres, millimetres, centimetres, inches and metres.
 * \param unit The unit's symbol or English name in UTF-8, such as `um`, `microns` or `Millimetre`. */
GPUDISTANCE_EXPORT std::optional<double>
MillimetresIn(std::string_view unit);

/** Returns a unit's name in ASCII: `pm`, `angstrom`, `nm`, `um`, `mm`, `cm`, `inch` or `m`. For any other unit, the
 * name is empty.
 * \param millimetres The number of millimetres in the unit. */
GPUDISTANCE_EXPORT std::string
UnitName(double millimetres);
} // namespace gpudistance

#endif
