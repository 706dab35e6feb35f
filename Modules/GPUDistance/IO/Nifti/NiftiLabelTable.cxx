// Reads and writes the label table in a NIfTI extension. It is the XML of Caret and Connectome Workbench, which
// TotalSegmentator writes too:
//
//   <CaretExtension><VolumeInformation><LabelTable><Label Key="5" Red="0" Green="1" Blue="1" Alpha="1">liver</Label>

#include "IO/Nifti/Nifti.h"
#include "Support/Errors.h"
#include "Support/Escape.h"
#include "Support/Numbers.h"

#include "expat.h"
#include "itk_zlib.h"
#include "itksys/SystemTools.hxx"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
/** An extension starts with its size, which includes these bytes, and its code. The size is a multiple of 16. */
using ExtensionHead = std::array<std::int32_t, 2>;
constexpr std::size_t SizeStep = 16;

/** TotalSegmentator leaves the code at 0, so a table is known by its root element, within so many bytes. */
constexpr std::size_t BytesToRoot = 1024;
constexpr std::size_t MostTableBytes = std::size_t{ 64 } << 20;

/** The attributes and the text of each `Label` in the first `LabelTable`. */
struct LabelElements
{
  std::vector<std::pair<Fields, std::string>> labels;
  bool isInLabel = false;
  bool isComplete = false;
};

LabelElements
ParseXml(const std::string & xml)
{
  // Entities can make a small document expand without limit.
  if (xml.find("<!ENTITY") != std::string::npos)
    throw Failure("it declares XML entities");
  const auto onStart = [](void * data, const XML_Char * name, const XML_Char ** pairs)
  {
    auto & elements = *static_cast<LabelElements *>(data);
    elements.isInLabel = !elements.isComplete && std::string_view(name) == "Label";
    if (elements.isInLabel)
      for (Fields & attributes = elements.labels.emplace_back().first; *pairs != nullptr; pairs += 2)
        attributes[pairs[0]] = pairs[1];
  };
  const auto onEnd = [](void * data, const XML_Char * name)
  {
    auto & elements = *static_cast<LabelElements *>(data);
    elements.isInLabel = false;
    elements.isComplete |= std::string_view(name) == "LabelTable";
  };
  const auto onText = [](void * data, const XML_Char * text, int length)
  {
    if (auto & elements = *static_cast<LabelElements *>(data); elements.isInLabel)
      elements.labels.back().second.append(text, static_cast<std::size_t>(length));
  };

  const std::shared_ptr<std::remove_pointer_t<XML_Parser>> parser(XML_ParserCreate(nullptr), XML_ParserFree);
  if (!parser)
    throw std::bad_alloc();
  LabelElements elements;
  XML_SetUserData(parser.get(), &elements);
  XML_SetElementHandler(parser.get(), onStart, onEnd);
  XML_SetCharacterDataHandler(parser.get(), onText);
  if (XML_Parse(parser.get(), xml.data(), static_cast<int>(xml.size()), 1) == 0 && !elements.isComplete)
    throw Failure("its XML is not valid at line {}: {}",
                  XML_GetCurrentLineNumber(parser.get()),
                  XML_ErrorString(XML_GetErrorCode(parser.get())));
  return elements;
}

LabelTable
ParseTable(const std::string & xml)
{
  LabelTable table;
  for (auto & [attributes, text] : ParseXml(xml).labels)
  {
    const std::string name = Trim(text);
    const auto number = ParseInteger<std::int64_t>(Trim(attributes["Key"]));
    if (!number)
      throw Failure("the Key of \"{}\" is \"{}\", and must be a whole number", name, attributes["Key"]);
    if (name.empty())
      continue;
    const auto colour = ParseColour(attributes["Red"] + ' ' + attributes["Green"] + ' ' + attributes["Blue"]);
    if (const NamedLabel & first = table.try_emplace(*number, NamedLabel{ name, colour }).first->second;
        first.name != name)
      throw Failure("label {} is both \"{}\" and \"{}\"", *number, first.name, name);
  }
  return table;
}

/** Reads up to `count` bytes, and takes memory only for those that the file has. */
std::string
ReadBytes(gzFile file, std::size_t count)
{
  std::string bytes;
  std::array<char, 4096> piece{};
  for (int found = 1; found > 0 && bytes.size() < count;)
  {
    found = gzread(file, piece.data(), static_cast<unsigned int>(std::min(piece.size(), count - bytes.size())));
    bytes.append(piece.data(), static_cast<std::size_t>(std::max(found, 0)));
  }
  return bytes;
}

/** Returns a name as the text of an XML element. Characters that XML cannot hold are spelled out. */
std::string
XmlText(const std::string & name)
{
  std::string text = Printable(name);
  for (const auto & [character, escaped] : { std::pair{ "&", "&amp;" },
                                             { "<", "&lt;" },
                                             { ">", "&gt;" },
                                             { "\xef\xbf\xbe", R"(\xef\xbf\xbe)" },
                                             { "\xef\xbf\xbf", R"(\xef\xbf\xbf)" } })
    itksys::SystemTools::ReplaceString(text, character, escaped);
  return text;
}
} // namespace

void
ReadNiftiLabelTable(Inspection & inspection, const Path & headerFile, std::size_t start, std::size_t end)
{
  const std::unique_ptr<std::remove_pointer_t<gzFile>, int (*)(gzFile)> file(gzopen(headerFile.string().c_str(), "rb"),
                                                                             gzclose);
  ExtensionHead head{};
  for (; file && start + sizeof(head) < end; start += static_cast<std::size_t>(head[0]))
  {
    if (gzseek(file.get(), static_cast<z_off_t>(start), SEEK_SET) < 0 ||
        gzread(file.get(), head.data(), sizeof(head)) != static_cast<int>(sizeof(head)))
      return;
    if (inspection.swapBytes)
      nifti_swap_4bytes(head.size(), head.data());
    if (head[0] < static_cast<int>(sizeof(head)))
      return;
    const std::size_t size = std::min(static_cast<std::size_t>(head[0]), end - start) - sizeof(head);
    std::string xml = ReadBytes(file.get(), std::min(size, BytesToRoot));
    if (xml.find("<CaretExtension") == std::string::npos)
      continue;
    xml += ReadBytes(file.get(), std::min(size, MostTableBytes) - xml.size());
    try
    {
      inspection.labelTable = ParseTable(Trim(xml.substr(0, xml.find('\0'))));
    }
    catch (const Failure & failure)
    {
      inspection.labelTableFault = Message("has a label table that cannot be read, as {}", failure.what());
      inspection.warnings.push_back(inspection.labelTableFault + "; its labels go by their numbers");
      return;
    }
    if (!inspection.labelTable.empty())
      return;
  }
}

std::string
NiftiExtensionOf(const LabelTable & table)
{
  if (table.empty())
    return "";
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<CaretExtension>\n<VolumeInformation Index=\"0\">\n<LabelTable>\n";
  for (const auto & [number, label] : table)
  {
    const Triple colour = label.colour.value_or(Triple{ 0.5, 0.5, 0.5 });
    // The background is transparent.
    xml += Message("<Label Key=\"{}\" Red=\"{}\" Green=\"{}\" Blue=\"{}\" Alpha=\"{}\">{}</Label>\n",
                   number,
                   colour[0],
                   colour[1],
                   colour[2],
                   number == 0 ? 0 : 1,
                   XmlText(label.name));
  }
  xml += "</LabelTable>\n<VolumeType>Label</VolumeType>\n</VolumeInformation>\n</CaretExtension>\n";
  const std::size_t size = (sizeof(ExtensionHead) + xml.size() + SizeStep - 1) / SizeStep * SizeStep;
  if (size > MostTableBytes)
    throw Failure("the labels' names take {}, which is too much for NIfTI; write NRRD",
                  BytesText(static_cast<double>(size)));
  // Under Caret's own code, nibabel's get_content() fails, and with it TotalSegmentator's reader.
  const ExtensionHead head{ static_cast<std::int32_t>(size), NIFTI_ECODE_IGNORE };
  std::string extension = std::string(reinterpret_cast<const char *>(head.data()), sizeof(head)) + xml;
  extension.resize(size);
  return extension;
}
} // namespace gpudistance::app
