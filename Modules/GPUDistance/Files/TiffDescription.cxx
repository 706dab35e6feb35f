#include "Files/Tiff.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include "itksys/RegularExpression.hxx"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
using Writer = TiffDescription::Writer;

/** What the group in `pattern` matches, or nothing. */
std::string
Find(const std::string & text, const std::string & pattern)
{
  itksys::RegularExpression expression(pattern);
  return expression.find(text) ? expression.match(1) : "";
}

std::optional<double>
NumberOf(const std::string & text)
{
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  if (double number = 0; stream >> number)
    return number;
  return std::nullopt;
}

/** Takes an axis that the pages run along. Its letter is T for time, and C for channels. */
void
AddAxis(TiffDescription & description, char letter, double side)
{
  if (side <= 1)
    return;
  if (description.slices > 1)
    throw Failure("it is a hyperstack, with more than three axes; save one channel of one time point");
  description.slices = side;
  description.slicesAre = letter == 'T' ? "time points" : letter == 'C' ? "channels" : "";
}

TiffDescription
ParseImageJ(const std::string & text)
{
  const auto value = [&](const std::string & key) { return Trim(Find(text, "\n" + key + "=([^\n]*)")); };
  TiffDescription description;
  description.writer = Writer::ImageJ;
  for (const auto & [letter, key] : { std::pair{ 'C', "channels" }, { 'Z', "slices" }, { 'T', "frames" } })
    AddAxis(description, letter, NumberOf(value(key)).value_or(1));
  description.slices = std::max(description.slices, NumberOf(value("images")).value_or(1));

  if (const std::string unit = value("unit"); unit.rfind("pixel", 0) != 0)
    description.units = { unit, value("yunit"), value("zunit") };
  for (std::string & unit : description.units)
    unit = unit.empty() ? description.units[0] : unit;
  description.voxelSize[2] = NumberOf(value("spacing"));
  return description;
}

TiffDescription
ParseOme(const std::string & text, const TiffLayout & page)
{
  const std::string pixels = Find(text, "[<:]Pixels([ \t\r\n][^>]*)");
  const auto value = [&](const std::string & key) { return Find(pixels, "[ \t\r\n]" + key + "=[\"']([^\"']*)"); };
  TiffDescription description;
  description.writer = Writer::Ome;
  // A page's samples count as channels too.
  AddAxis(description, 'C', NumberOf(value("SizeC")).value_or(1) / page.samples);
  AddAxis(description, 'Z', NumberOf(value("SizeZ")).value_or(1));
  AddAxis(description, 'T', NumberOf(value("SizeT")).value_or(1));
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const std::string key = Text("PhysicalSize", "XYZ"[axis]);
    description.voxelSize[axis] = NumberOf(value(key));
    if (const std::string unit = value(key + "Unit"); description.voxelSize[axis] && unit != "pixel")
      description.units[axis] = unit.empty() ? "um" : unit;
  }
  return description;
}

TiffDescription
ParseShape(const std::string & text, const std::string & shape, const TiffLayout & page)
{
  std::vector<double> sides;
  for (const std::string & side : Split(shape, ','))
    sides.push_back(NumberOf(side).value_or(1));
  std::string letters = Find(text, R"re("axes": *"([A-Z]*)")re");
  if (letters.size() != sides.size())
    letters.assign(sides.size(), 'Z');
  // The last ones lie within a page.
  const double inPage = static_cast<double>(page.width) * page.height * page.samples;
  for (double values = 1; !sides.empty() && values < inPage; sides.pop_back())
    values *= sides.back();

  TiffDescription description;
  description.writer = Writer::Tifffile;
  for (std::size_t axis = 0; axis < sides.size(); ++axis)
    AddAxis(description, letters[axis], sides[axis]);
  return description;
}
} // namespace

TiffDescription
ParseTiffDescription(const std::string & text, const TiffLayout & page)
{
  if (text.rfind("ImageJ=", 0) == 0 || text.rfind("SCIFIO=", 0) == 0)
    return ParseImageJ(text);
  if (!Find(text, "[<:](OME)[ \t\r\n>]").empty())
    return ParseOme(text, page);
  if (const std::string shape = Find(text, R"(^{.*"shape": *\[([0-9, ]+))"); !shape.empty())
    return ParseShape(text, shape, page);
  return {};
}

std::optional<double>
MillimetresIn(const std::string & unit)
{
  // The micro sign comes as itself or as Greek mu in UTF-8, in Latin-1, and escaped by ImageJ or for XML.
  constexpr std::array<std::pair<const char *, double>, 6> units{ {
    { "nm|nanomet(er|re)s?", 1e-6 },
    { "(u|\xc2\xb5|\xce\xbc|\xb5|\\\\u00[Bb]5|\\\\u03[Bb][Cc]|&#181;|&#x[Bb]5;)m|microns?|micromet(er|re)s?", 1e-3 },
    { "mm|millimet(er|re)s?", 1 },
    { "cm|centimet(er|re)s?", 10 },
    { "in|inch|inches", 25.4 },
    { "m|met(er|re)s?", 1000 },
  } };
  for (const auto & [spellings, millimetres] : units)
    if (!Find(unit, Text("^(", spellings, ")$")).empty())
      return millimetres;
  return std::nullopt;
}
} // namespace gpudistance::app
