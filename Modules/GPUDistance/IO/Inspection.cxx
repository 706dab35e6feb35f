#include "IO/Inspection.h"

#include "Support/Errors.h"

#include "gpudistance/Units.h"
#include "itksys/RegularExpression.hxx"
#include "itksys/SystemTools.hxx"
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <sstream>
#include <utility>

namespace gpudistance::app
{
Volume
ReadVoxels(const Inspection & inspection, std::string & backgroundDoubt)
{
  Volume stored = inspection.header;
  if (inspection.decode)
    inspection.decode(stored, backgroundDoubt);
  else
    ReadPayloads(inspection.payloads, inspection.swapBytes, stored);
  const std::size_t stride = inspection.componentStride;
  if (stride == 1)
    return stored;

  Volume volume = stored;
  Allocate(volume);
  const std::size_t bytes = PixelBytes(volume.type);
  const auto * from = static_cast<const char *>(stored.pixels.get());
  auto * to = static_cast<char *>(volume.pixels.get());
  for (std::size_t first = 0; first < VoxelCount(volume.geometry); first += stride)
    for (std::size_t voxel = 0; voxel < stride; ++voxel)
      for (std::size_t component = 0; component < volume.components; ++component, to += bytes)
        std::memcpy(to, from + (first * volume.components + component * stride + voxel) * bytes, bytes);
  return volume;
}

PixelType
PixelTypeFor(const char * kind, std::size_t bytes)
{
  for (int code = 0; code <= static_cast<int>(PixelType::Float64); ++code)
    if (const auto type = static_cast<PixelType>(code); PixelTypeName(type) == kind + std::to_string(8 * bytes))
      return type;
  ThrowBadPixelType();
}

void
SetSides(Geometry & geometry, const std::vector<double> & sides)
{
  const std::size_t axes = std::min(sides.size(), geometry.size.size());
  if (axes == 0)
    throw Failure("none of its axes lies in space; give a 2-D or 3-D image");
  if (std::any_of(sides.begin() + static_cast<int>(axes), sides.end(), [](double side) { return side != 1; }))
    throw Failure(
      "it has {} dimensions, {:.0f}, as a time series or an image of several channels does; save one of its volumes",
      sides.size(),
      fmt::join(sides, " x "));

  geometry.dimension = axes == 3 ? 3 : 2;
  for (std::size_t axis = 0; axis < axes; ++axis)
  {
    if (sides[axis] < 1 || sides[axis] > static_cast<double>(MaximumSide))
      throw Failure(
        "it claims {:.0f} voxels along {}; a side must be 1 to {}", sides[axis], AxisNames[axis], MaximumSide);
    geometry.size[axis] = static_cast<std::size_t>(sides[axis]);
  }
}

void
SetSidesAndChannels(Inspection & inspection, std::vector<double> sides)
{
  Volume & header = inspection.header;
  const auto isLong = [](double side) { return side > 1; };
  const auto further = sides.begin() + std::min(static_cast<int>(sides.size()), 3);
  const auto channels = std::find_if(further, sides.end(), isLong);
  const bool hasChannels = header.components == 1 && std::count_if(further, sides.end(), isLong) == 1 &&
                           *channels <= static_cast<double>(MaximumSide);
  if (hasChannels)
    header.components = static_cast<unsigned int>(std::exchange(*channels, 1));
  SetSides(header.geometry, sides);
  inspection.componentStride = hasChannels ? VoxelCount(header.geometry) : 1;
}

void
SetAxis(Inspection & inspection, unsigned int axis, double spacing, const Triple & direction)
{
  Geometry & geometry = inspection.header.geometry;
  if (std::isfinite(spacing) && spacing != 0)
    geometry.spacing[axis] = std::abs(spacing);
  else
    inspection.badSpacing[axis] = spacing;
  if (const double length = Length(direction); std::isfinite(length) && length != 0)
    for (unsigned int component = 0; component < 3; ++component)
      geometry.axes[axis][component] = (spacing < 0 ? 0 - direction[component] : direction[component]) / length;
}

double
WithoutFloatNoise(double number)
{
  std::istringstream sixDigits(Message("{:g}", number));
  sixDigits.imbue(std::locale::classic());
  double rounded = 0;
  return sixDigits >> rounded && std::abs(rounded - number) <= 1.2e-7 * std::abs(number) ? rounded : number;
}

double
UnitOf(const std::string & name, Inspection & inspection)
{
  if (const std::optional<double> millimetres = MillimetresIn(name))
    return *millimetres;
  if (!itksys::RegularExpression("^(|pixels?|px|voxels?)$").find(itksys::SystemTools::LowerCase(name)))
    inspection.spacingDoubt =
      Message("has its spacing in the unknown unit \"{}\", so distances and margins are in that unit", name);
  return 0;
}

void
CheckDecimalPoints(const std::string & header, const std::string & field)
{
  if (itksys::RegularExpression("\n" + field + " *[:=][^\n]*[0-9],[0-9]").find('\n' + header))
    throw Failure("its header has a comma in \"{}\"; write decimals there with a point", field);
}

void
CheckNoByteOrderMark(const Path & header)
{
  if (itksys::SystemTools::FileHasSignature(header.string().c_str(), "\xEF\xBB\xBF"))
    throw Failure("its header starts with a byte order mark (BOM); save it as UTF-8 without one");
}

bool
IsDetached(const Inspection & inspection, const Path & header)
{
  std::error_code error;
  return !inspection.payloads.empty() && !std::filesystem::equivalent(inspection.payloads.front().file, header, error);
}

std::vector<std::string>
FindLateFields(Inspection & inspection, const Path & header, std::istream & rest, const char * end)
{
  constexpr std::streamsize mostBytes = 1 << 16;
  std::string lines(mostBytes, '\n');
  rest.read(lines.data() + 1, mostBytes - 1);
  lines.resize(1 + rest.gcount());
  std::vector<std::string> keys;
  itksys::RegularExpression field("[\r\n][ \t]*([A-Za-z][-A-Za-z0-9_. ]*)(=|:[= ])");
  for (const char * next = lines.c_str(); field.find(next); next += field.end())
    keys.push_back(Trim(field.match(1)));
  if (!keys.empty() && IsDetached(inspection, header))
    inspection.warnings.push_back(
      Message("has the field {} after {}, which ends its header; move it up to make it count", keys.front(), end));
  return keys;
}
} // namespace gpudistance::app
