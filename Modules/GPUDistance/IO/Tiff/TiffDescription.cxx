// Parses the texts that describe a TIFF: ImageJ's lines, OME's XML, tifffile's JSON, and nnU-Net's JSON file.

#include "IO/Tiff/Tiff.h"
#include "Support/Errors.h"
#include "Support/PythonJson.h"

#include "expat.h"
#include "itksys/RegularExpression.hxx"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace gpudistance::app
{
namespace
{
using Json = nlohmann::json;
using Writer = TiffDescription::Writer;

/** Returns the list of numbers that an object has under a key. Empty if there is no such list. */
std::vector<double>
NumbersOf(const Json & object, const char * key)
{
  const auto list = object.find(key);
  if (list == object.end() || !list->is_array() ||
      !std::all_of(list->begin(), list->end(), std::mem_fn(&Json::is_number)))
    return {};
  return list->get<std::vector<double>>();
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

void
AddAxis(TiffDescription & description, char letter, double side)
{
  side = std::floor(side);
  if (side <= 1)
    return;
  description.axes.push_back({ letter, side });
  description.planes *= side;
}

/** Returns ImageJ's unit in UTF-8. ImageJ escapes a letter such as the micro sign as JSON does, and old writers use
 * Latin-1. */
std::string
DecodeUnit(std::string unit)
{
  // Scripts pass tifffile a unit that is escaped already, and its newer releases escape the backslash again.
  itksys::SystemTools::ReplaceString(unit, R"(\u005Cu)", R"(\u)");
  Json text = ParseJson('"' + unit + '"');
  if (text.is_discarded())
    text = ParseJson(Message(R"("\u{:04x}{}")", unit.front() & 0xff, unit.substr(1)));
  return text.is_string() ? text.get<std::string>() : unit;
}

TiffDescription
ParseImageJ(const std::string & text)
{
  Fields values;
  for (const std::string & line : Split(text, '\n'))
    if (const std::size_t equals = line.find('='); equals != std::string::npos)
      values.emplace(line.substr(0, equals), Trim(line.substr(equals + 1)));

  TiffDescription description;
  description.writer = Writer::ImageJ;
  for (const auto & [letter, key] : { std::pair{ 'T', "frames" }, { 'Z', "slices" }, { 'C', "channels" } })
    AddAxis(description, letter, NumberOf(values[key]).value_or(1));
  if (description.axes.empty())
    AddAxis(description, 'Q', NumberOf(values["images"]).value_or(1));
  // tifffile always claims this version of ImageJ. Its newer releases call every stack whose axes they guess composite.
  const bool isFromTifffile = values["ImageJ"] == "1.11a";
  description.describesChannels = values["mode"] == "color" || (values["mode"] == "composite" && !isFromTifffile);

  if (values["unit"].rfind("pixel", 0) != 0)
    description.units = { values["unit"], values["yunit"], values["zunit"] };
  for (std::string & unit : description.units)
    unit = unit.empty() ? description.units[0] : DecodeUnit(unit);
  description.voxelSize[2] = NumberOf(values["spacing"]);
  return description;
}

/** The attributes of the XML elements up to the end of the first image's `Pixels`, by the elements' names. */
struct OmeElements
{
  std::map<std::string, std::vector<Fields>> byName;
  bool isComplete = false;
};

OmeElements
ParseOmeXml(const std::string & xml, const char * encoding)
{
  static constexpr auto withoutPrefix = [](const std::string & name) { return name.substr(name.find(':') + 1); };
  const auto onStart = [](void * data, const XML_Char * name, const XML_Char ** pairs)
  {
    if (auto & elements = *static_cast<OmeElements *>(data); !elements.isComplete)
      for (Fields & attributes = elements.byName[withoutPrefix(name)].emplace_back(); *pairs != nullptr; pairs += 2)
        attributes[pairs[0]] = pairs[1];
  };
  const auto onEnd = [](void * data, const XML_Char * name)
  { static_cast<OmeElements *>(data)->isComplete |= withoutPrefix(name) == "Pixels" || withoutPrefix(name) == "OME"; };

  const std::shared_ptr<std::remove_pointer_t<XML_Parser>> parser(XML_ParserCreate(encoding), XML_ParserFree);
  if (!parser)
    throw std::bad_alloc();
  OmeElements elements;
  XML_SetUserData(parser.get(), &elements);
  XML_SetElementHandler(parser.get(), onStart, onEnd);
  XML_Parse(parser.get(), xml.data(), static_cast<int>(xml.size()), 1);
  return elements;
}

TiffDescription
ParseOme(const std::string & xml, const TiffLayout & page)
{
  OmeElements elements = ParseOmeXml(xml, "UTF-8");
  if (!elements.isComplete) // Old writers use Latin-1, whatever encoding they declare.
    elements = ParseOmeXml(xml, "ISO-8859-1");
  if (!elements.isComplete)
    ThrowDamaged("its OME description is not valid XML");
  const auto first = [&](const char * name)
  { return elements.byName.count(name) > 0 ? elements.byName[name][0] : Fields(); };
  Fields pixels = first("Pixels");

  TiffDescription description;
  description.writer = Writer::Ome;
  description.describesChannels = !first("Channel")["Name"].empty();
  const std::string order = pixels["DimensionOrder"];
  std::string letters = "TCZ";
  std::stable_sort(letters.begin(), letters.end(), [&](char a, char b) { return order.find(a) > order.find(b); });
  for (const char letter : letters) // SizeC also counts the samples within a page.
    AddAxis(description,
            letter,
            NumberOf(pixels[Message("Size{}", letter)]).value_or(1) / (letter == 'C' ? page.samples : 1));
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const std::string key = Message("PhysicalSize{}", "XYZ"[axis]);
    description.voxelSize[axis] = NumberOf(pixels[key]);
    if (const std::string & unit = pixels[key + "Unit"]; description.voxelSize[axis])
      description.units[axis] = unit.empty() ? "um" : unit;
  }

  for (Fields & run : elements.byName["TiffData"])
  {
    double plane = 0;
    for (const auto & [letter, side] : description.axes)
      plane = plane * side + NumberOf(run[Message("First{}", letter)]).value_or(0);
    const std::optional<double> firstPage = NumberOf(run["IFD"]);
    const double defaultCount = NumberOf(run["NumPlanes"]).value_or(firstPage ? 1 : description.planes - plane);
    description.runs.push_back({ plane, firstPage.value_or(0), NumberOf(run["PlaneCount"]).value_or(defaultCount) });
  }
  return description;
}

TiffDescription
ParseTifffile(const Json & json, const TiffLayout & page)
{
  std::vector<double> sides = NumbersOf(json, "shape");
  if (sides.empty())
    return {};
  std::string letters = json.contains("axes") && json["axes"].is_string() ? json["axes"].get<std::string>() : "";
  if (letters.size() != sides.size())
    letters.assign(sides.size(), 'Q');
  TiffDescription description;
  description.writer = Writer::Tifffile;
  if (const std::size_t rank = sides.size(); rank >= 3 && page.samples > 1 && sides[rank - 3] == page.samples &&
                                             sides[rank - 2] == page.height && sides[rank - 1] == page.width)
    description.samplesAxis = letters[rank - 3];
  // The last axes of the shape lie within a page.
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
  if (itksys::RegularExpression("^(\xef\xbb\xbf)?(ImageJ|SCIFIO)=").find(text)) // A byte order mark may come first.
    return ParseImageJ(text);
  if (itksys::RegularExpression("<([A-Za-z0-9]+:)?OME[ \t\r\n>]").find(text))
    return ParseOme(text.substr(text.find('<')), page);
  return ParseTifffile(ParseJson(text), page);
}

std::vector<double>
ReadSidecarSpacing(const Path & image)
{
  const Path path = Path(image).replace_extension(".json");
  if (!is_regular_file(path))
    return {};
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw Failure("{}, which may hold its spacing, cannot be opened", path);
  std::string text(std::istreambuf_iterator<char>(file), {});
  const Json json = ParseJson(text);
  // A file that is not valid JSON is an error only if it seems to give a spacing. Without zeros, UTF-16 shows that too.
  text.erase(std::remove(text.begin(), text.end(), '\0'), text.end());
  if (json.is_discarded() && text.find("spacing") != std::string::npos)
    throw Failure(R"({} mentions a spacing, but is not valid JSON in UTF-8; write it as {{"spacing": [z, y, x]}})",
                  path);
  if (!json.contains("spacing"))
    return {};
  const std::vector<double> spacing = NumbersOf(json, "spacing");
  if (spacing.size() < 2 || spacing.size() > 3 || *std::min_element(spacing.begin(), spacing.end()) <= 0)
    throw Failure("the \"spacing\" in {} is no list of positive numbers for z, y and x; correct it", path);
  return { spacing.rbegin(), spacing.rend() };
}
} // namespace gpudistance::app
