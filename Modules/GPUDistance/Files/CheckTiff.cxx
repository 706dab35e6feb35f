#include "Files/Inspection.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include "itksys/RegularExpression.hxx"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <map>
#include <set>

// ITK does not always install the headers of its libtiff, so this walks the few fields that it needs itself.

namespace gpudistance::app
{
namespace
{
enum Tag : std::uint16_t
{
  SubfileType = 254,
  Width = 256,
  Height = 257,
  BitsPerSample = 258,
  Compression = 259,
  Description = 270,
  StripOffsets = 273,
  SamplesPerPixel = 277,
  StripLengths = 279,
  TileWidth = 322,
  SampleFormat = 339
};

/** A page's fields, as integers. */
using Fields = std::map<std::uint64_t, std::vector<std::uint64_t>>;

std::uint64_t
First(const Fields & fields, Tag tag, std::uint64_t absent)
{
  const auto field = fields.find(tag);
  return field == fields.end() || field->second.empty() ? absent : field->second.front();
}

/** The chain of directories of a TIFF or BigTIFF file, one a page. */
class Directories
{
public:
  explicit Directories(const Path & path)
    : m_File(path, std::ios::binary)
    , m_FileBytes(std::filesystem::file_size(path))
  {
    constexpr std::uint64_t littleEndian = 0x4949;
    constexpr std::uint64_t bigEndian = 0x4d4d;
    constexpr std::uint64_t classic = 42;
    constexpr std::uint64_t big = 43;
    const std::uint64_t order = Take(2);
    m_BigEndian = order == bigEndian;
    const std::uint64_t version = Take(2);
    if ((order != littleEndian && order != bigEndian) || (version != classic && version != big))
      throw Failure("it does not start as a TIFF file does; give it the name of its real format");
    m_OffsetBytes = version == big ? 8 : 4;
    Seek(m_OffsetBytes);
    m_Next = Take(m_OffsetBytes);
  }

  [[nodiscard]] bool
  AtEnd() const
  {
    return m_Next == 0;
  }

  Fields
  Next()
  {
    if (!m_Visited.insert(m_Next).second)
      ThrowDamaged("its pages form a loop");
    Seek(m_Next);
    const unsigned int countBytes = m_OffsetBytes == 8 ? 8 : 2;
    const std::uint64_t entries = Take(countBytes);
    std::uint64_t position = m_Next + countBytes;
    Fields fields;
    for (std::uint64_t entry = 0; entry < entries; ++entry)
    {
      TakeEntry(fields);
      position += 4 + 2 * m_OffsetBytes;
      Seek(position);
    }
    m_Next = Take(m_OffsetBytes);
    return fields;
  }

  void
  CheckHolds(std::uint64_t offset, std::uint64_t count, unsigned int itemBytes) const
  {
    if (offset > m_FileBytes || count > (m_FileBytes - offset) / itemBytes)
      ThrowCutOff("a part of a page lies past the end of the file");
  }

private:
  void
  TakeEntry(Fields & fields)
  {
    constexpr std::array<unsigned int, 19> bytesOfType{ 0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8 };
    const std::uint64_t tag = Take(2);
    const std::uint64_t type = Take(2);
    const std::uint64_t count = Take(m_OffsetBytes);
    const unsigned int itemBytes = type < bytesOfType.size() ? bytesOfType[type] : 0;
    if (itemBytes == 0)
      return;
    if (count > m_OffsetBytes / itemBytes)
    {
      const std::uint64_t offset = Take(m_OffsetBytes);
      CheckHolds(offset, count, itemBytes);
      Seek(offset);
    }
    const bool list = tag == Description || tag == StripOffsets || tag == StripLengths;
    for (std::uint64_t item = 0; item < count && (list || item == 0); ++item)
      fields[tag].push_back(Take(itemBytes));
  }

  void
  Seek(std::uint64_t position)
  {
    m_File.seekg(static_cast<std::streamoff>(position));
  }

  std::uint64_t
  Take(unsigned int bytes)
  {
    std::uint64_t value = 0;
    for (unsigned int byte = 0; byte < bytes; ++byte)
      value |= static_cast<std::uint64_t>(m_File.get()) << 8 * (m_BigEndian ? bytes - 1 - byte : byte);
    if (!m_File)
      ThrowCutOff("a page is announced and is not there");
    return value;
  }

  std::ifstream m_File;
  std::uint64_t m_FileBytes;
  bool m_BigEndian = false;
  unsigned int m_OffsetBytes = 4;
  std::uint64_t m_Next = 0;
  std::set<std::uint64_t> m_Visited;
};

/** The most bytes that one stored byte can stand for. */
double
GreatestRatio(std::uint64_t compression)
{
  switch (compression)
  {
    case 1: // none
      return 1;
    case 5: // LZW
      return 4096;
    case 8:
    case 32946:
      return DeflateRatio;
    case 32773: // PackBits
      return 64;
    default:
      return std::numeric_limits<double>::infinity();
  }
}

/** What all the slices of a stack must share. */
using Layout = std::array<std::uint64_t, 5>;

Layout
CheckPage(Fields & fields, const Directories & file)
{
  const std::uint64_t width = First(fields, Width, 0);
  const std::uint64_t height = First(fields, Height, 0);
  const std::uint64_t bits = First(fields, BitsPerSample, 1);
  if (fields.count(TileWidth) != 0)
    throw Failure("it is stored in tiles, which ITK reads only as colours; save it in strips, or as NRRD");
  constexpr std::uint64_t floatingPoint = 3;
  if (bits != 32 && ((bits != 8 && bits != 16) || First(fields, SampleFormat, 1) == floatingPoint))
    throw Failure(
      Text("ITK cannot read its ", bits, "-bit samples; save it with 8-, 16- or 32-bit integers, or as NRRD"));

  const auto & offsets = fields[StripOffsets];
  const auto & lengths = fields[StripLengths];
  double stored = 0;
  for (std::size_t strip = 0; strip < offsets.size() && strip < lengths.size(); ++strip)
  {
    file.CheckHolds(offsets[strip], lengths[strip], 1);
    stored += static_cast<double>(lengths[strip]);
  }
  const double greyBytes = static_cast<double>(width) * static_cast<double>(height) * static_cast<double>(bits) / 8;
  if (greyBytes / GreatestRatio(First(fields, Compression, 1)) > stored)
    ThrowCutOff(Text("a page is too short for ", width, " x ", height, " pixels"));
  return { width, height, bits, First(fields, SamplesPerPixel, 1), First(fields, SampleFormat, 1) };
}

/** What the group in `pattern` matches, or nothing. */
std::string
Find(const std::string & text, const std::string & pattern)
{
  itksys::RegularExpression expression(pattern);
  return expression.find(text) ? expression.match(1) : "";
}

/** The number that follows `key`, or 1. */
double
Count(const std::string & description, const std::string & key)
{
  return std::max(std::strtod(Find(description, key + "([0-9]+)").c_str(), nullptr), 1.0);
}

bool
IsOme(const std::string & description)
{
  return !Find(description, "[<:](OME)[ \t\r\n>]").empty();
}

/** The axes that the pages run along, as ImageJ, OME or Python's tifffile describes them. */
std::vector<double>
PageAxes(const std::string & description, const Layout & page)
{
  if (description.rfind("ImageJ=", 0) == 0)
    return { Count(description, "\nchannels="), Count(description, "\nslices="), Count(description, "\nframes=") };
  if (IsOme(description))
    return { Count(description, "[ \t\n]SizeC=."),
             Count(description, "[ \t\n]SizeZ=."),
             Count(description, "[ \t\n]SizeT=.") };

  std::vector<double> axes;
  std::istringstream shape(Find(description, R"(^{.*"shape": *\[([0-9, ]+))"));
  for (double side = 0; shape >> side; shape.ignore())
    axes.push_back(side);
  // The last ones lie within a page.
  const auto [width, height, bits, samples, format] = page;
  for (double values = 1; !axes.empty() && values < static_cast<double>(width * height * samples); axes.pop_back())
    values *= axes.back();
  return axes;
}

/** Pages also hold channels and times, and ImageJ puts a stack past 4 GiB in one. Only the description says so. */
void
CheckIsOneStack(const std::string & description, const std::vector<Layout> & pages)
{
  // Writers often call a plain stack's slices channels or frames, so any one axis is taken for z.
  double slices = 1;
  for (const double side : PageAxes(description, pages.front()))
  {
    if (side > 1 && slices > 1)
      throw Failure("it is a hyperstack, with more than three axes; save one channel of one time point");
    slices = std::max(slices, side);
  }
  const auto count = static_cast<double>(pages.size());
  if (IsOme(description) && slices > 1 && count > slices)
    throw Failure(
      Text("it has ", count, " pages for a stack of ", slices, "; save each of its images as a separate file"));
  if (const double images = Count(description, "^ImageJ=.*\nimages="); images > count)
    throw Failure(Text("it describes ", images, " slices, and has pages for ", count, "; save it as BigTIFF or NRRD"));
}

bool
StatesVoxelSize(const std::string & description)
{
  const std::string unit = Find(description, "^ImageJ=.*\nunit=([^\n]+)");
  return (!unit.empty() && unit.rfind("pixel", 0) != 0) || !Find(description, "^ImageJ=.*\n(spacing=)").empty() ||
         (IsOme(description) && !Find(description, "(PhysicalSize[XYZ]=)").empty());
}
} // namespace

Inspection
InspectTiff(const Path & path)
{
  constexpr std::uint64_t thumbnailOrMask = 0b101;
  Directories file(path);
  std::vector<Layout> pages;
  std::string description;
  for (bool skipped = false; !file.AtEnd();)
  {
    Fields fields = file.Next();
    if ((First(fields, SubfileType, 0) & thumbnailOrMask) != 0)
    {
      skipped = true;
      continue;
    }
    // ITK leaves no room for a page that it skips, yet counts it when it places the later ones.
    if (skipped)
      throw Failure("a thumbnail or mask comes before one of its pages, which ITK misreads; save it without them");
    if (pages.empty())
      for (const std::uint64_t character : fields[Description])
        description += static_cast<char>(character);
    pages.push_back(CheckPage(fields, file));
    if (pages.back() != pages.front())
      throw Failure("its pages differ in size or type; save them as separate files");
  }
  if (pages.empty())
    ThrowCutOff("it has no page");
  CheckIsOneStack(description, pages);

  Inspection inspection;
  inspection.pages = pages.size();
  inspection.statesUnreadSpacing = StatesVoxelSize(description);
  return inspection;
}
} // namespace gpudistance::app
