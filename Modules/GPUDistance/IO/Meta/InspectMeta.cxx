#include "IO/ImageIO.h"
#include "IO/Inspection.h"
#include "Support/Errors.h"
#include "Support/System.h"
#include "Support/Text.h"

#include "itkMetaImageIO.h"
#include "itksys/RegularExpression.hxx"
#include "itksys/SystemTools.hxx"
#include "metaImage.h"

#include <algorithm>
#include <fstream>

namespace gpudistance::app
{
namespace
{
/** The shares of `whole` in the files whose names follow `ElementDataFile = LIST`, or `LIST 2D`. */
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
    // The library passes over a last line that has no end.
    if (!std::getline(names, name).good())
      ThrowCutOff(Text("it lists ", payloads.size(), " of ", files, " data files on whole lines"));
    name.erase(name.find_last_not_of(" \t\r") + 1);
    payloads.push_back({ whole.file.parent_path() / name, whole.offset, whole.length / files, whole.encoding });
  }
  return payloads;
}

/** For `ElementDataFile = PATTERN [FIRST [LAST [STEP]]]`, with the library's defaults. */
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
    throw Failure(Text(
      "its ElementDataFile does not name ", slices, " files; give a pattern, the first number, the last and the step"));
  return payloads;
}

std::string
HeaderText(const Path & path)
{
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (std::string line; std::getline(file, line) && Trim(line).rfind("ElementDataFile", 0) != 0;)
    text += line + '\n';
  std::replace(text.begin(), text.end(), '\0', ' '); // It would end the searches early.
  return text;
}

/** The library reads as many numbers as NDims asks for, into arrays that have room for ten axes. */
void
CheckAxisCount(const std::string & text)
{
  itksys::RegularExpression count("NDims[ \t]*(=|[\r\n][^=:]*[=:])[=: \t\r\n]*([^ \t\r\n]*)");
  itksys::RegularExpression possible("^[+]?0*([1-9]|10)([.]0*)?$");
  for (const char * rest = text.c_str(); count.find(rest); rest += count.end())
    if (!possible.find(count.match(2)))
      throw Failure("its NDims is no number from 1 to 10; correct its header");
}

/** It also copies these texts, whatever their length, into arrays that lie before the image's geometry. */
void
CheckNameLengths(const std::string & text)
{
  constexpr std::size_t longest = 254;
  itksys::RegularExpression field("\n[ \t]*(Name|ObjectType|ObjectSubType|AcquisitionDate)[ \t]*=([^\n]*)");
  const std::string lines = '\n' + text;
  for (const char * rest = lines.c_str(); field.find(rest); rest += field.end())
    if (Trim(field.match(2)).size() > longest)
      throw Failure(Text("its ", field.match(1), " has over ", longest, " characters; shorten it in its header"));
}

/** The library reads a key up to the next `=`, and numbers until it has enough, both across the ends of lines. So a
 * comment or a short list swallows the field after it. */
class MetaHeader : public MetaImage
{
public:
  void
  CheckAllWereRead(const std::string & text)
  {
    for (const std::string & line : Split(text, '\n'))
    {
      const std::string key = Trim(line.substr(0, line.find_first_of("=:")));
      const MET_FieldRecordType * field = MET_GetFieldRecord(key.c_str(), &m_Fields);
      if (field != nullptr && !field->defined && key != "ObjectType" && key != "Comment")
        throw Failure(Text("ITK would pass over its ",
                           key,
                           "; give that line and the one before it the form `Key = values`, with all their values"));
    }
  }
};

/** `stream` stands after the header. */
std::vector<Payload>
PayloadsOf(const MetaImage & image, const Path & path, std::istream & stream)
{
  Payload payload{ path, 0, static_cast<double>(image.ElementNumberOfChannels()), Encoding::Words };
  for (int axis = 0; axis < image.NDims(); ++axis)
    payload.length *= image.DimSize(axis);
  if (image.BinaryData())
  {
    int elementBytes = 0;
    MET_SizeOfType(image.ElementType(), &elementBytes);
    payload.length *= elementBytes;
    payload.encoding = image.CompressedData() ? Encoding::Deflate : Encoding::Plain;
  }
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
  // Where the data file is missing, the library takes a compressed one of the same name.
  payload.file = path.parent_path() / data;
  if (const Path zipped = payload.file.string() + ".gz"; !exists(payload.file) && exists(zipped))
    payload = { zipped, payload.offset, payload.length, Encoding::Deflate };
  return { payload };
}

/** Without the size, the library decodes from the start of the file, wherever the data begin. */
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

/** ITK goes by the matrix alone. Writers that know no orientation leave it out, or give the identity and `???`. */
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
  return Text("has the AnatomicalOrientation ", code, code[0] == '?' ? "" : ", and no TransformMatrix that agrees");
}

void
Decode(itk::ImageIOBase & io, bool isText, Volume & volume)
{
  Allocate(volume);
  SelectWholeImage(io);
  const ErrorCapture complaints;
  try
  {
    io.Read(volume.pixels.get());
  }
  catch (const itk::ExceptionObject &)
  {
    if (!isText || complaints.GetText().empty())
      throw;
  }
  // Of a missing slice, a failed decoding or, in ITK 5.2, bad text, MetaIO may only complain, and then report success.
  if (complaints.GetText().empty())
    return;
  if (isText)
    throw Failure("its data hold a word that is no number, or lack a line end after the last number");
  ThrowCutOff(CauseOf(complaints.GetText()));
}
} // namespace

Inspection
InspectMeta(const Path & path)
{
  const std::string text = HeaderText(path);
  // The library passes over the field that follows such a mark, and an image can do without this one alone.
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
  inspection.payloads = PayloadsOf(image, path, stream);
  if (IsDetached(inspection, path))
    RemarkOnLateFields(inspection, LateFields(stream), "ElementDataFile");
  CheckCompressedSize(text, inspection.payloads);
  const std::string lines = '\n' + text;
  if (itksys::RegularExpression unit("\n *DistanceUnits *= *([^ \t\r\n?]+)"); unit.find(lines))
    header.geometry.unit = UnitOf(unit.match(1), inspection);

  const itk::ImageIOBase::Pointer io = itk::MetaImageIO::New();
  io->SetFileName(path.string());
  io->ReadImageInformation();
  TakeTypeAndPlace(inspection, *io, { image.ElementSpacing(), image.ElementSpacing() + image.NDims() });
  header.geometry.whyNoSides = WhyNoSides(lines, header.geometry);

  inspection.decode = [io, isText = !image.BinaryData()](Volume & volume, Remarks &) { Decode(*io, isText, volume); };
  return inspection;
}
} // namespace gpudistance::app
