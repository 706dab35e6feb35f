#include "IO/Inspection.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include "itk_zlib.h"

#include <fstream>

// libpng notices a missing end only after it has decoded the rest. This walks the chunks without decoding them.

namespace gpudistance::app
{
namespace
{
std::uint32_t
BigEndian(std::string_view bytes)
{
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(0, 4))
    value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

class Chunks
{
public:
  explicit Chunks(const Path & path)
    : m_File(path, std::ios::binary)
    , m_Left(std::filesystem::file_size(path))
  {
    if (Take(8) != "\x89PNG\r\n\x1a\n")
      throw Failure("it does not start as a PNG file does; give it the name of its real format");
  }

  /** The next chunk's four-letter name, followed by its data. */
  std::string
  Next()
  {
    std::string chunk = Take(std::uint64_t{ BigEndian(Take(4)) } + 4);
    const uLong sum = crc32(0, reinterpret_cast<const Bytef *>(chunk.data()), static_cast<uInt>(chunk.size()));
    const bool needed = chunk[0] < 'a';
    if (BigEndian(Take(4)) != sum && needed)
      ThrowDamaged("a chunk does not match its checksum");
    return chunk;
  }

private:
  std::string
  Take(std::uint64_t count)
  {
    if (count > m_Left)
      ThrowCutOff("it stops before its last chunk");
    m_Left -= count;
    std::string bytes(count, '\0');
    m_File.read(bytes.data(), static_cast<std::streamsize>(count));
    return bytes;
  }

  std::ifstream m_File;
  std::uint64_t m_Left;
};
} // namespace

void
CheckPng(const Path & path)
{
  Chunks chunks(path);
  const std::string header = chunks.Next();
  if (header.size() != 17 || header.rfind("IHDR", 0) != 0)
    ThrowDamaged("its first chunk is not the header");
  const std::size_t width = BigEndian(header.substr(4));
  const std::size_t height = BigEndian(header.substr(8));
  const double bits = header[12];

  double compressed = 0;
  for (std::string chunk; chunk.rfind("IEND", 0) != 0; chunk = chunks.Next())
  {
    if (chunk.rfind("IDAT", 0) == 0)
      compressed += static_cast<double>(chunk.size());
    if (chunk.rfind("acTL", 0) == 0 && BigEndian(chunk.substr(4)) > 1)
      throw Failure(Text("it is an animation of ", BigEndian(chunk.substr(4)), " frames; save one, or a TIFF stack"));
  }
  if (static_cast<double>(width) * static_cast<double>(height) * bits / 8 > compressed * DeflateRatio)
    ThrowCutOff(Text("it is too short for ", width, " x ", height, " pixels"));
  if (width == 0 || height == 0 || width > LongestPngSide || height > LongestPngSide)
    throw Failure(Text("it has ", width, " x ", height, " pixels, and a PNG's sides must be 1 to ", LongestPngSide));
}
} // namespace gpudistance::app
