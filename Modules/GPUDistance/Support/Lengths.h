#ifndef gpudistance_app_Lengths_h
#define gpudistance_app_Lengths_h

#include <optional>
#include <string>
#include <vector>

/** \file
 * Parses and converts margins and tolerances. As in Geometry, a `unit` is its length in millimetres, or 0 for pixels.
 */

namespace gpudistance::app
{
/** The unit of scores that count voxels, whatever their size is. No image has it. */
constexpr double InVoxels = -1;

struct TypedLength
{
  double number = 0;
  /** The unit that was typed. A bare number is in millimetres, or in pixels if the image is in pixels. */
  std::optional<double> unit{};
};

/** Reads a number such as `3`, or one with a unit such as `5um`. Throws a UsageError that names `option` for other
 * text. */
TypedLength
ParseLength(const std::string & option, const std::string & text);

/** Like ParseLength(), but also refuses a length that is negative or not finite. */
TypedLength
ParseDistance(const std::string & option, const std::string & text);

/** Refuses a list such as `3,3,5um`, in which the one unit may be meant for all the numbers. */
void
CheckAllOrNoneHaveUnits(const std::string & option, const std::vector<TypedLength> & lengths);

/** Converts a length to `unit`. Throws if the length was typed with a unit and `unit` is pixels or voxels. */
double
InUnit(const std::string & option, const TypedLength & length, double unit);

/** The name of a unit, such as `mm`, `um`, `pixels` or `voxels`. */
std::string
UnitText(double unit);
} // namespace gpudistance::app

#endif
