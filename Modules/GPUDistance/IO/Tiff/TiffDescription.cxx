#include "IO/Tiff/Tiff.h"
#include "Support/Text.h"

#include "itksys/RegularExpression.hxx"

#include <algorithm>
#include <cmath>
#include <cstdlib>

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

/** ImageJ and XML spell letters past ASCII, such as the micro sign, by their numbers. Old writers use Latin-1. */
std::string
Unescaped(const std::string & unit)
{
  itksys::RegularExpression escape(R"(^(\\u|&#x|&#)([0-9A-Fa-f][0-9A-Fa-f][0-9A-Fa-f]?[0-9A-Fa-f]?);?)");
  unsigned long letter = unit.empty() ? 0 : static_cast<unsigned char>(unit.front());
  std::size_t length = 1;
  if (escape.find(unit))
  {
    letter = std::strtoul(escape.match(2).c_str(), nullptr, escape.match(1) == "&#" ? 10 : 16);
    length = escape.end();
  }
  else if (letter < 0x80 || (unit.size() > 1 && static_cast<unsigned char>(unit[1]) >= 0x80))
  {
    return unit;
  }
  const auto sixBits = [&](int shift) { return static_cast<char>(0x80 | (letter >> shift & 0x3f)); };
  const std::string start = letter < 0x800 ? std::string{ static_cast<char>(0xc0 | letter >> 6) }
                                           : std::string{ static_cast<char>(0xe0 | letter >> 12), sixBits(6) };
  return start + sixBits(0) + unit.substr(length);
}

void
AddAxis(TiffDescription & description, char letter, double side)
{
  side = std::floor(side);
  if (side <= 1)
    return;
  description.axes.push_back({ letter, side });
  description.planes *= side;
}

TiffDescription
ParseImageJ(const std::string & text)
{
  const auto value = [&](const std::string & key) { return Trim(Find(text, "\n" + key + "=([^\n]*)")); };
  TiffDescription description;
  description.writer = Writer::ImageJ;
  for (const auto & [letter, key] : { std::pair{ 'T', "frames" }, { 'Z', "slices" }, { 'C', "channels" } })
    AddAxis(description, letter, NumberOf(value(key)).value_or(1));
  if (description.axes.empty())
    AddAxis(description, 'Q', NumberOf(value("images")).value_or(1));
  description.describesChannels = value("mode") == "composite" || value("mode") == "color";

  if (const std::string unit = value("unit"); unit.rfind("pixel", 0) != 0)
    description.units = { Unescaped(unit), Unescaped(value("yunit")), Unescaped(value("zunit")) };
  for (std::string & unit : description.units)
    unit = unit.empty() ? description.units[0] : unit;
  description.voxelSize[2] = NumberOf(value("spacing"));
  return description;
}

/** The value of an attribute in the text of an XML tag, or nothing. */
std::string
Attribute(const std::string & tag, const std::string & name)
{
  return Find(tag, "[ \t\r\n]" + name + "[ \t\r\n]*=[ \t\r\n]*[\"']([^\"']*)");
}

/** `pixels` is the XML of one image. */
void
AddRuns(TiffDescription & description, const std::string & pixels)
{
  itksys::RegularExpression element("<([A-Za-z]+:)?TiffData([^>]*)");
  for (const char * rest = pixels.c_str(); element.find(rest); rest += element.end())
  {
    const auto number = [&](const std::string & name) { return NumberOf(Attribute(element.match(2), name)); };
    double plane = 0;
    for (const auto & [letter, side] : description.axes)
      plane = plane * side + number(Text("First", letter)).value_or(0);
    const std::optional<double> page = number("IFD");
    const double usualCount = number("NumPlanes").value_or(page ? 1 : description.planes - plane);
    description.runs.push_back({ plane, page.value_or(0), number("PlaneCount").value_or(usualCount) });
  }
}

TiffDescription
ParseOme(const std::string & text, const TiffLayout & page)
{
  const std::string pixels = Find(text, "[<:]Pixels([ \t\r\n][^>]*)");
  const auto value = [&](const std::string & name) { return Attribute(pixels, name); };
  TiffDescription description;
  description.writer = Writer::Ome;
  const std::string order = value("DimensionOrder");
  std::string letters = "TCZ";
  std::stable_sort(letters.begin(), letters.end(), [&](char a, char b) { return order.find(a) > order.find(b); });
  // A page's samples count as channels too.
  for (const char letter : letters)
    AddAxis(
      description, letter, NumberOf(value(Text("Size", letter))).value_or(1) / (letter == 'C' ? page.samples : 1));
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const std::string key = Text("PhysicalSize", "XYZ"[axis]);
    description.voxelSize[axis] = NumberOf(value(key));
    if (const std::string unit = value(key + "Unit"); description.voxelSize[axis])
      description.units[axis] = unit.empty() ? "um" : Unescaped(unit);
  }

  const std::string firstImage = text.substr(0, text.find("Pixels>"));
  description.describesChannels = !Attribute(Find(firstImage, "[<:]Channel([ \t\r\n][^>]*)"), "Name").empty();
  AddRuns(description, firstImage);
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
    letters.assign(sides.size(), 'Q');
  TiffDescription description;
  description.writer = Writer::Tifffile;
  if (const std::size_t rank = sides.size(); rank >= 3 && page.samples > 1 && sides[rank - 3] == page.samples &&
                                             sides[rank - 2] == page.height && sides[rank - 1] == page.width)
    description.samplesAxis = letters[rank - 3];
  // The last ones lie within a page.
  const double inPage = static_cast<double>(page.width) * page.height * page.samples;
  for (double values = 1; !sides.empty() && values < inPage; sides.pop_back())
    values *= sides.back();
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
} // namespace gpudistance::app
