// The checks of every format's header and data, and the decoding of what passes them.
#include "IO/Reader.h"
#include "Fuzzer.h"

#include "itk_zlib.h"

namespace gpudistance::app
{
namespace
{
std::string
NameFor(const std::string & bytes)
{
  switch (bytes.empty() ? 0 : bytes[0])
  {
    case 'N':
      return "in.nrrd";
    case 'O':
      return "in.mha";
    case 'I':
    case 'M':
      return "in.tif";
    case '\x89':
      return "in.png";
    case '\x1f':
      return "zipped.nii.gz";
    default:
      return "in.nii";
  }
}

/** Corrects the checksum of each chunk of a PNG. Otherwise libpng would refuse every changed header or palette. */
std::string
WithTrueChecksums(std::string png)
{
  // The chunks follow a signature of two words. Each has a word for its length, a word for its type, its data, and a
  // word for the checksum of the type and the data.
  constexpr std::size_t word = 4;
  auto * const bytes = reinterpret_cast<Bytef *>(png.data());
  for (std::size_t at = 2 * word; at + word <= png.size();)
  {
    std::size_t length = 0;
    for (const std::size_t type = at + word; at < type; ++at)
      length = length << 8 | bytes[at];
    if (at + length + 2 * word > png.size())
      break;
    const uLong checksum = crc32(0, bytes + at, static_cast<uInt>(word + length));
    at += word + length;
    for (int shift = 24; shift >= 0; shift -= 8)
      bytes[at++] = static_cast<Bytef>(checksum >> shift);
  }
  return png;
}

void
Read(const std::string & bytes)
{
  const std::string name = NameFor(bytes);
  const Reader reader(SavedAs(name, name == "in.png" ? WithTrueChecksums(bytes) : bytes),
                      /*withChannels=*/bytes.size() % 2 == 0);
  if (PixelBytes(reader.GetHeader()) <= MostPixelBytes)
    static_cast<void>(reader.Read());
}
} // namespace

GPUDISTANCE_FUZZ(Read)
} // namespace gpudistance::app
