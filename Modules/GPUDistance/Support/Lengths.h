#ifndef gpudistance_app_Lengths_h
#define gpudistance_app_Lengths_h

#include <optional>
#include <string>
#include <vector>

/** \file
 * Margins and tolerances as users type them. A `unit` is as in Geometry: its millimetres, or 0 for pixels. */

namespace gpudistance::app
{
struct TypedLength
{
  double number = 0;
  /** The millimetres in the unit that was typed. A bare number is in millimetres, or in pixels for an image in pixels.
   */
  std::optional<double> unit{};
};

/** A number such as `3`, or one with a unit such as `5um`. Throws a UsageError that names `option` for other text. */
TypedLength
ParseLength(const std::string & option, const std::string & text);

/** Refuses a list such as `3,3,5um`, in which the one unit may be meant for all the numbers. */
void
CheckAllOrNoneHaveUnits(const std::string & option, const std::vector<TypedLength> & lengths);

/** The length in `unit`. Throws if it has a unit of its own and the image is in pixels. */
double
InUnit(const std::string & option, const TypedLength & length, double unit);

/** Such as `mm`, `um` or `pixels`. */
std::string
UnitText(double unit);
} // namespace gpudistance::app

#endif
