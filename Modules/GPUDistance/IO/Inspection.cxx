#include "IO/Inspection.h"

#include "Support/Errors.h"
#include "Support/Text.h"

#include "gpudistance/Units.h"
#include "itksys/RegularExpression.hxx"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <utility>

namespace gpudistance::app
{
void
SetSides(Geometry & geometry, const std::vector<double> & sides)
{
  const std::size_t axes = std::min(sides.size(), geometry.size.size());
  if (axes == 0)
    throw Failure("none of its axes lies in space; give a 2-D or 3-D image");
  const auto whole = [](double side) { return Text(std::fixed, std::setprecision(0), side); };
  if (std::any_of(sides.begin() + static_cast<int>(axes), sides.end(), [](double side) { return side != 1; }))
  {
    std::string all;
    for (const double side : sides)
      all += (all.empty() ? "" : " x ") + whole(side);
    throw Failure(Text("it has ",
                       sides.size(),
                       " dimensions, ",
                       all,
                       ", as a time series or an image of several channels does; save one of its volumes"));
  }

  geometry.dimension = axes == 3 ? 3 : 2;
  for (std::size_t axis = 0; axis < axes; ++axis)
  {
    if (sides[axis] < 1 || sides[axis] > static_cast<double>(MaximumSide))
      throw Failure(Text(
        "it claims ", whole(sides[axis]), " voxels along ", AxisNames[axis], "; a side must be 1 to ", MaximumSide));
    geometry.size[axis] = static_cast<std::size_t>(sides[axis]);
  }
}

void
SetSidesAndChannels(Inspection & inspection, std::vector<double> sides)
{
  Volume & header = inspection.header;
  const auto isLong = [](double side) { return side > 1; };
  const auto further = sides.begin() + std::min(static_cast<int>(sides.size()), 3);
  if (const auto channels = std::find_if(further, sides.end(), isLong);
      header.components == 1 && std::count_if(further, sides.end(), isLong) == 1 &&
      *channels <= static_cast<double>(MaximumSide))
  {
    header.components = static_cast<unsigned int>(std::exchange(*channels, 1));
    inspection.hasImagePerComponent = true;
  }
  SetSides(header.geometry, sides);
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
  std::istringstream sixDigits(Text(number));
  sixDigits.imbue(std::locale::classic());
  double rounded = 0;
  return sixDigits >> rounded && std::abs(rounded - number) <= 1.2e-7 * std::abs(number) ? rounded : number;
}

std::vector<Payload>
NumberedPayloads(const Payload & whole,
                 const std::string & pattern,
                 std::int64_t first,
                 std::int64_t step,
                 std::int64_t count)
{
  itksys::RegularExpression parts("^([^%]*)%(0?)([0-9]?[0-9]?)[diu]([^%]*)$");
  if (!parts.find(pattern))
    throw Failure(Text("its format takes the % in the data file's name ",
                       Path(pattern),
                       " for a pattern; rename that file, also in the header"));
  const char fill = parts.match(2).empty() ? ' ' : '0';
  const int width = std::stoi('0' + parts.match(3));
  std::vector<Payload> payloads;
  // A missing file ends the list, however long the header would have it, and is reported when that is checked.
  for (std::int64_t at = 0; at < count && (at == 0 || exists(payloads.back().file)); ++at)
  {
    const std::string number = Text(std::internal, std::setfill(fill), std::setw(width), first + at * step);
    Payload & payload = payloads.emplace_back(whole);
    payload.file = whole.file.parent_path() / (parts.match(1) + number + parts.match(4));
    payload.length /= static_cast<double>(count);
  }
  return payloads;
}

double
UnitOf(const std::string & name, Inspection & inspection)
{
  if (const std::optional<double> millimetres = MillimetresIn(name))
    return *millimetres;
  if (!itksys::RegularExpression("^(|pixels?|px|voxels?)$").find(itksys::SystemTools::LowerCase(name)))
    inspection.spacingDoubt =
      Text("has its spacing in the unknown unit \"", name, "\", so distances and margins are in that unit");
  return 0;
}

void
CheckDecimalPoints(const std::string & header, const std::string & field)
{
  if (itksys::RegularExpression("\n" + field + " *[:=][^\n]*[0-9],[0-9]").find('\n' + header))
    throw Failure(Text("its header has a comma in \"", field, "\"; write decimals there with a point"));
}

void
CheckNoByteOrderMark(const Path & header)
{
  std::string start(3, '\0');
  if (std::ifstream(header, std::ios::binary).read(start.data(), 3) && start == "\xEF\xBB\xBF")
    throw Failure("its header starts with a byte order mark (BOM); save it as UTF-8 without one");
}

bool
IsDetached(const Inspection & inspection, const Path & header)
{
  std::error_code error;
  return !inspection.payloads.empty() && !std::filesystem::equivalent(inspection.payloads.front().file, header, error);
}

std::vector<std::string>
LateFields(std::istream & rest)
{
  constexpr std::streamsize mostBytes = 1 << 16;
  std::string lines(mostBytes, '\n');
  rest.read(lines.data() + 1, mostBytes - 1);
  lines.resize(1 + rest.gcount());
  std::vector<std::string> keys;
  itksys::RegularExpression field("[\r\n][ \t]*([A-Za-z][-A-Za-z0-9_. ]*)(=|:[= ])");
  for (const char * next = lines.c_str(); field.find(next); next += field.end())
    keys.push_back(Trim(field.match(1)));
  return keys;
}

void
RemarkOnLateFields(Inspection & inspection, const std::vector<std::string> & keys, const char * end)
{
  if (!keys.empty())
    inspection.remarks.push_back(
      Text("has the field ", keys.front(), " after ", end, ", which ends its header; move it up to make it count"));
}

void
ThrowCutOff(const std::string & evidence)
{
  throw Failure("it is cut off, or its header is wrong: " + evidence + "; copy or export it again");
}

void
ThrowDamaged(const std::string & evidence)
{
  throw Failure("it is damaged: " + evidence + "; copy or export it again");
}

void
ThrowBadPixelType()
{
  throw Failure("its pixels are not integers, float32 or float64; save it with one of those");
}

void
ThrowChanged()
{
  throw Failure("it changed while it was read; try again");
}
} // namespace gpudistance::app
