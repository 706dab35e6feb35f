#include "IO/Inspection.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include <fstream>
#include <limits>
#include <map>
#include <set>

// libtiff passes over fields and pages that lie past the end of a file, so a cut-off stack reads as a shorter one.
// This walks the pages to see that all is there.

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
  StripOffsets = 273,
  StripLengths = 279,
  ResolutionUnit = 296,
  TileOffsets = 324,
  TileLengths = 325
};

/** A page's fields, as integers. */
using PageFields = std::map<std::uint64_t, std::vector<std::uint64_t>>;

std::uint64_t
First(const PageFields & fields, Tag tag, std::uint64_t absent)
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

  PageFields
  Next()
  {
    if (!m_Visited.insert(m_Next).second)
      ThrowDamaged("its pages form a loop");
    Seek(m_Next);
    const unsigned int countBytes = m_OffsetBytes == 8 ? 8 : 2;
    const std::uint64_t entries = Take(countBytes);
    std::uint64_t position = m_Next + countBytes;
    Spend(entries);
    PageFields fields;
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
  /** Pages may overlap or share their lists, so their number alone does not bound the work. */
  void
  Spend(std::uint64_t items)
  {
    if (items > m_ItemsLeft)
      ThrowDamaged("its pages list more than the file can hold");
    m_ItemsLeft -= items;
  }

  void
  TakeEntry(PageFields & fields)
  {
    constexpr std::array<unsigned int, 19> bytesOfType{ 0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8 };
    const std::uint64_t tag = Take(2);
    const std::uint64_t type = Take(2);
    const std::uint64_t count = Take(m_OffsetBytes);
    const unsigned int itemBytes = type < bytesOfType.size() ? bytesOfType[type] : 0;
    // libtiff too takes the first of a repeated tag.
    if (itemBytes == 0 || fields.count(tag) != 0)
      return;
    if (count > m_OffsetBytes / itemBytes)
    {
      const std::uint64_t offset = Take(m_OffsetBytes);
      CheckHolds(offset, count, itemBytes);
      Seek(offset);
    }
    const bool list = tag == StripOffsets || tag == StripLengths || tag == TileOffsets || tag == TileLengths;
    Spend(list ? count : 0);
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
  std::uint64_t m_ItemsLeft = m_FileBytes + 0xFFFF;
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

/** Returns the bytes that the page's strips or tiles take. */
double
CheckBlocks(PageFields & fields, const Directories & file)
{
  const bool isTiled = fields.count(TileOffsets) != 0;
  const auto & offsets = fields[isTiled ? TileOffsets : StripOffsets];
  const auto & lengths = fields[isTiled ? TileLengths : StripLengths];
  double stored = 0;
  for (std::size_t block = 0; block < offsets.size() && block < lengths.size(); ++block)
  {
    file.CheckHolds(offsets[block], lengths[block], 1);
    stored += static_cast<double>(lengths[block]);
  }
  return stored;
}
} // namespace

TiffPages
CheckTiff(const Path & path)
{
  constexpr std::uint64_t thumbnailOrMask = 0b101;
  constexpr std::uint64_t inches = 2;
  TiffPages pages;
  for (Directories file(path); !file.AtEnd();)
  {
    PageFields fields = file.Next();
    const double stored = CheckBlocks(fields, file);
    const std::uint64_t width = First(fields, Width, 0);
    const std::uint64_t height = First(fields, Height, 0);
    const auto bits = static_cast<double>(First(fields, BitsPerSample, 1));
    const double greyBytes = static_cast<double>(width) * static_cast<double>(height) * bits / 8;
    if (greyBytes / GreatestRatio(First(fields, Compression, 1)) > stored)
      ThrowCutOff(Text("a page is too short for ", width, " x ", height, " pixels"));
    pages.isSlice.push_back((First(fields, SubfileType, 0) & thumbnailOrMask) == 0);
    if (pages.isSlice.back() && pages.resolutionUnit == 0)
      pages.resolutionUnit = First(fields, ResolutionUnit, inches);
  }
  return pages;
}
} // namespace gpudistance::app
