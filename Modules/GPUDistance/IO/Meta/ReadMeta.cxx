// Reads MetaImage files. The MetaIO library parses the header, after checks for what would crash or mislead it.

#include "IO/Formats.h"
#include "Support/Errors.h"
#include "Support/System.h"

#include "itksys/RegularExpression.hxx"
#include "itksys/SystemTools.hxx"
#include "metaImage.h"

#include <algorithm>
#include <fstream>
#include <sstream>

namespace gpudistance::app
{
namespace
{
/** Divides `whole` among the files whose names follow `ElementDataFile = LIST`, or for example `LIST 2D`. */
std::vector<Payload>
ListedPayloads(const MetaImage & image, std::istream & names, const Payload & whole)
{
  std::string word;
  int axesInEach = 0;
  std::istringstream(image.ElementDataFileName()) >> word >> axesInEach;
  if (axesInEach < 1 || axesInEach > image.NDims())
    axesInEach = std::max(image.NDims() - 1, 0);
  double files = 1;
  for (int axis = axesInEach; axis < image.NDims(); ++axis)
    files *= image.DimSize(axis);

  std::vector<Payload> payloads;
  for (std::string name; static_cast<double>(payloads.size()) < files;)
  {
    // ITK would ignore a last line that has no line break.
    if (!std::getline(names, name).good())
      ThrowCutOff(Message("it lists {} of {:g} data files on whole lines", payloads.size(), files));
    name.erase(name.find_last_not_of(" \t\r") + 1);
    payloads.push_back({ whole.file.parent_path() / name, whole.offset, whole.length / files, whole.encoding });
  }
  return payloads;
}

/** Divides `whole` among the files of `ElementDataFile = PATTERN [FIRST [LAST [STEP]]]`, with the library's defaults.
 */
std::vector<Payload>
SlicePayloads(const MetaImage & image, const Payload & whole)
{
  std::string pattern = Trim(image.ElementDataFileName());
  std::vector<std::int64_t> numbers;
  for (itksys::RegularExpression last(" +(-?[0-9]+)$");
       numbers.size() < 3 && last.find(pattern) && last.match(1).size() < 10;)
  {
    numbers.insert(numbers.begin(), std::stoi(last.match(1)));
    pattern.erase(last.start());
  }
  const std::int64_t slices = image.DimSize(image.NDims() - 1);
  const std::int64_t first = numbers.empty() ? 1 : numbers[0];
  const std::int64_t span = numbers.size() > 1 ? numbers[1] - first : slices - 1;
  const std::int64_t step = numbers.size() == 3 ? numbers[2] : numbers.size() == 2 ? span / slices : 1;
  std::vector<Payload> payloads = NumberedPayloads(whole, pattern, first, step, slices);
  if (step < 1 || span < (slices - 1) * step || (numbers.size() < 3 && pattern.find(' ') != std::string::npos))
    throw Failure("its ElementDataFile does not name {} files; give a pattern, the first number, the last and the step",
                  slices);
  return payloads;
}

/** Matches what the library takes for the gap between a key and its value. A key ends at `=`, `:` or a line break, and
 * its value starts after the next `=` or `:`. */
constexpr const char * AfterKey = "[ \t]*([=:]|[\r\n][^=:]*[=:])[=: \t]*";

std::string
KeyOf(const std::string & line)
{
  return Trim(line.substr(0, line.find_first_of("=:")));
}

std::string
HeaderText(const Path & path)
{
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (std::string line; std::getline(file, line) && KeyOf(line) != "ElementDataFile";)
    text += line + '\n';
  // A null byte ends a key for the library, as a line break does. It would also end the searches below early.
  std::replace(text.begin(), text.end(), '\0', '\n');
  return text;
}

/** The library reads as many numbers as NDims asks for, into arrays that have room for ten axes. */
void
CheckAxisCount(const std::string & text)
{
  itksys::RegularExpression count(Message("NDims{}[=: \t\r\n]*([^ \t\r\n]*)", AfterKey));
  itksys::RegularExpression possible("^[+]?0*([1-9]|10)([.]0*)?$");
  for (const char * rest = text.c_str(); count.find(rest); rest += count.end())
    if (!possible.find(count.match(2)))
      throw Failure("its NDims is no number from 1 to 10; correct its header");
}

/** The library copies these fields, whatever their length, into fixed arrays that lie before the image's geometry. */
void
CheckNameLengths(const std::string & text)
{
  constexpr std::size_t longest = 254;
  itksys::RegularExpression field(
    Message("[\r\n][ \t\v\f]*(Name|ObjectType|ObjectSubType|AcquisitionDate){}([^\n]*)", AfterKey));
  const std::string lines = '\n' + text;
  for (const char * rest = lines.c_str(); field.find(rest); rest += field.end())
    if (Trim(field.match(3)).size() > longest)
      throw Failure("its {} has over {} characters; shorten it in its header", field.match(1), longest);
}

/** The library reads a key up to the next `=`, and numbers until it has enough, in both cases across line breaks. So a
 * comment or a short list swallows the next field. This class can see which fields were really read. */
class MetaHeader : public MetaImage
{
public:
  void
  CheckAllWereRead(const std::string & text)
  {
    for (const std::string & line : Split(text, '\n'))
    {
      const std::string key = KeyOf(line);
      const MET_FieldRecordType * field = MET_GetFieldRecord(key.c_str(), &m_Fields);
      if (field != nullptr && !field->defined && key != "ObjectType" && key != "Comment")
        throw Failure("ITK would pass over its {}; give that line and the one before it the form `Key = values`, with "
                      "all their values",
                      key);
    }
  }
};

/** `stream` must be just after the header. */
std::vector<Payload>
PayloadsOf(const MetaImage & image, const Volume & header, const Path & path, std::istream & stream)
{
  Payload payload{ path, 0, PixelBytes(header), image.CompressedData() ? Encoding::Deflate : Encoding::Plain };
  if (!image.BinaryData())
    payload = { path, 0, payload.length / static_cast<double>(PixelBytes(header.type)), Encoding::Text };
  payload.offset = static_cast<std::uint64_t>(std::max(image.HeaderSize(), 0));

  const std::string data = image.ElementDataFileName();
  if (data.rfind("LIST", 0) == 0)
    return ListedPayloads(image, stream, payload);
  if (itksys::SystemTools::UpperCase(data) == "LOCAL")
  {
    if (payload.offset == 0)
      payload.offset = stream.good() ? static_cast<std::uint64_t>(stream.tellg()) : std::filesystem::file_size(path);
    return { payload };
  }
  if (data.find('%') != std::string::npos)
    return SlicePayloads(image, payload);
  // If the data file is missing, ITK takes a compressed file of the same name.
  payload.file = path.parent_path() / data;
  if (const Path zipped = payload.file.string() + ".gz"; !exists(payload.file) && exists(zipped))
    payload = { zipped, payload.offset, payload.length, Encoding::Deflate };
  return { payload };
}

/** Without this size, ITK decodes from the start of the file, wherever the data begin. */
void
CheckCompressedSize(const std::string & text, const std::vector<Payload> & payloads)
{
  if (itksys::RegularExpression("CompressedDataSize[ \t]*[=:][ \t]*[+0]*[1-9]").find(text))
    return;
  for (const Payload & payload : payloads)
    if (payload.encoding == Encoding::Deflate && payload.offset > 0)
      throw Failure(
        "its header lacks the CompressedDataSize that ITK needs; add it, in bytes, or save it uncompressed");
}

/** Returns why the patient's sides are unknown, or nothing. ITK uses only the matrix. A writer that knows no
 * orientation leaves the matrix out, or gives the identity and the letters `???`. */
std::string
WhyNoSides(const std::string & lines, const Geometry & geometry)
{
  if (geometry.axes != Geometry().axes)
    return {};
  itksys::RegularExpression letters("\n *AnatomicalOrientation *= *([^ \t\r\n]+)");
  if (!letters.find(lines))
    return itksys::RegularExpression("\n *(TransformMatrix|Orientation|Rotation) *=").find(lines)
             ? ""
             : "has no TransformMatrix to give its orientation";
  const std::string code = letters.match(1);
  if (code == "RAI")
    return {};
  return Message(
    "has the AnatomicalOrientation {}{}", code, code[0] == '?' ? "" : ", and no TransformMatrix that agrees");
}

PixelType
TypeOf(const MetaImage & image)
{
  int bytes = 0;
  MET_SizeOfType(image.ElementType(), &bytes);
  const std::string name = MET_ValueTypeName[image.ElementType()];
  const bool isReal = name.rfind("MET_FLOAT", 0) == 0 || name.rfind("MET_DOUBLE", 0) == 0;
  return PixelTypeFor(isReal ? "float" : name.rfind("MET_U", 0) == 0 ? "uint" : "int", bytes);
}

/** Reads voxels that are written as numbers in text. */
void
DecodeText(const Path & path, const std::vector<Payload> & payloads, Volume & volume)
{
  CheckPayloads(payloads);
  const auto image = std::make_shared<MetaImage>();
  // In ITK 5.2 the library only prints a complaint about bad text, and then reports success.
  const ErrorCapture complaints;
  if (!image->Read(path.string().c_str()) || !complaints.GetText().empty())
    throw Failure("its data hold a word that is no number, or lack a line end after the last number");
  if (TypeOf(*image) != volume.type || static_cast<std::size_t>(image->Quantity() * image->ElementNumberOfChannels()) !=
                                         VoxelCount(volume.geometry) * volume.components)
    ThrowChanged();
  volume.pixels = { image, image->ElementData() };
}
} // namespace

Inspection
InspectMeta(const Path & path)
{
  const std::string text = HeaderText(path);
  // The library ignores the field that follows a byte order mark. That is harmless only if the field is ObjectType.
  if (text.find("ObjectType") != 3)
    CheckNoByteOrderMark(path);
  CheckAxisCount(text);
  CheckNameLengths(text);
  CheckDecimalPoints(text, "ElementSpacing");
  MetaHeader image;
  std::ifstream stream(path, std::ios::binary);
  if (!image.ReadStream(0, &stream, false))
    throw Failure("its MetaImage header is missing, cut off or invalid");
  image.CheckAllWereRead(text);

  Inspection inspection;
  Volume & header = inspection.header;
  header.components = static_cast<unsigned int>(image.ElementNumberOfChannels());
  SetSidesAndChannels(inspection, { image.DimSize(), image.DimSize() + image.NDims() });
  header.type = TypeOf(image);
  inspection.payloads = PayloadsOf(image, header, path, stream);
  FindLateFields(inspection, path, stream, "ElementDataFile");
  CheckCompressedSize(text, inspection.payloads);
  const std::string lines = '\n' + text;
  if (itksys::RegularExpression unit("\n *DistanceUnits *= *([^ \t\r\n?]+)"); unit.find(lines))
    header.geometry.unit = UnitOf(unit.match(1), inspection);

  const int axes = std::min(image.NDims(), 3);
  for (int axis = 0; axis < axes; ++axis)
  {
    Triple direction{};
    std::copy_n(image.TransformMatrix() + std::ptrdiff_t{ axis } * image.NDims(), axes, direction.begin());
    SetAxis(inspection, axis, image.ElementSpacing(axis), direction);
    header.geometry.origin[axis] = image.Position(axis);
  }
  header.geometry.whyNoSides = WhyNoSides(lines, header.geometry);

  // `HeaderSize = -1` says that the voxels are the last bytes of their file.
  for (Payload & payload : inspection.payloads)
    if (image.HeaderSize() == -1 && payload.encoding == Encoding::Plain && is_regular_file(payload.file))
      payload.offset = std::max(
        payload.offset,
        static_cast<std::uint64_t>(std::max(static_cast<double>(file_size(payload.file)) - payload.length, 0.0)));
  inspection.swapBytes = image.BinaryDataByteOrderMSB() != MET_SystemByteOrderMSB();
  if (!image.BinaryData())
    inspection.decode = [path, payloads = inspection.payloads](Volume & volume, std::string &)
    { DecodeText(path, payloads, volume); };
  return inspection;
}
} // namespace gpudistance::app
