#include "Support/Lengths.h"

#include "Support/Errors.h"
#include "Support/Numbers.h"
#include "Support/Text.h"

#include "gpudistance/Units.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
TypedLength
ParseLength(const std::string & option, const std::string & text)
{
  const std::size_t lastDigit = text.find_last_of("0123456789.");
  const std::string unit = lastDigit == std::string::npos ? "" : Trim(text.substr(lastDigit + 1));
  if (unit.empty())
    return { ParseReal(option, text) };
  const TypedLength length{ ParseReal(option, text.substr(0, lastDigit + 1)), MillimetresIn(unit) };
  if (!length.unit)
    throw UsageError("{}: \"{}\" is not a unit of length; give one such as nm, um, mm or cm, or none", option, unit);
  return length;
}

TypedLength
ParseDistance(const std::string & option, const std::string & text)
{
  const TypedLength length = ParseLength(option, text);
  if (!std::isfinite(length.number) || length.number < 0)
    throw UsageError("{} is {:g}; give a finite distance of at least 0", option, length.number);
  return length;
}

void
CheckAllOrNoneHaveUnits(const std::string & option, const std::vector<TypedLength> & lengths)
{
  const auto isBare = [](const TypedLength & length) { return !length.unit && length.number != 0; };
  const auto hasAnotherUnit = [](const TypedLength & length) { return length.unit.value_or(1) != 1; };
  if (std::any_of(lengths.begin(), lengths.end(), isBare) &&
      std::any_of(lengths.begin(), lengths.end(), hasAnotherUnit))
    throw UsageError(option + " has a unit on only some of its numbers; give each number its own, as in 3um,5um");
}

double
InUnit(const std::string & option, const TypedLength & length, double unit)
{
  if (unit > 0)
    return length.number * (length.unit.value_or(1) / unit);
  if (length.unit && unit == InVoxels)
    throw Failure(
      "{} is {:g} {}, but --sampling 1 counts voxels; give a bare number of voxels, or leave --sampling out",
      option,
      length.number,
      UnitText(*length.unit));
  if (length.unit)
    throw Failure("{} is {:g} {}, but the image does not state the size of its pixels; give a bare number of pixels, "
                  "or the spacing in millimetres with --sampling",
                  option,
                  length.number,
                  UnitText(*length.unit));
  return length.number;
}

std::string
UnitText(double unit)
{
  if (unit <= 0)
    return unit == InVoxels ? "voxels" : "pixels";
  const std::string name = UnitName(unit);
  return name.empty() ? Message("{:g} mm", unit) : name;
}
} // namespace gpudistance::app
