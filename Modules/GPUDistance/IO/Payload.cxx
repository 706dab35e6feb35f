#include "IO/Payload.h"

#include "Support/Errors.h"

#include "itk_zlib.h"
#include "itksys/RegularExpression.hxx"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <fstream>
#include <iterator>

namespace gpudistance::app
{
namespace
{
/** Decodes a stream through to its checksum, and returns its decoded length. The voxels are stored unless `voxels` is
 * null. Throws if the stream is damaged or stops early. */
double
Inflate(std::istream & file, const Payload & payload, char * voxels)
{
  constexpr uInt bufferBytes = 1U << 18;
  constexpr int zlibOrGzip = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, zlibOrGzip) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream *)> owner(&stream, [](z_stream * used) { return inflateEnd(used); });

  std::vector<char> input(bufferBytes);
  std::vector<char> discarded(bufferBytes);
  double position = -payload.skipped; // It counts from the first voxel.
  for (int status = Z_OK; status != Z_STREAM_END || position < payload.length;)
  {
    if (stream.avail_in == 0)
    {
      stream.next_in = reinterpret_cast<Bytef *>(input.data());
      stream.avail_in = static_cast<uInt>(file.read(input.data(), bufferBytes).gcount());
    }
    if (status == Z_STREAM_END)
    {
      if (stream.avail_in == 0)
        break;
      inflateReset(&stream); // Parallel compressors write one gzip member after another.
    }
    // A step ends where the voxels begin or end, so its output is either all voxels or none.
    const double toBoundary = position < 0 ? -position : payload.length - position;
    const uInt room = toBoundary > 0 && toBoundary < bufferBytes ? static_cast<uInt>(toBoundary) : bufferBytes;
    const bool stores = voxels != nullptr && position >= 0 && position < payload.length;
    stream.next_out =
      reinterpret_cast<Bytef *>(stores ? voxels + static_cast<std::size_t>(position) : discarded.data());
    stream.avail_out = room;
    status = inflate(&stream, Z_NO_FLUSH);
    position += room - stream.avail_out;
    if (status == Z_BUF_ERROR)
      ThrowCutOff("the compressed data stop before their end");
    if (status != Z_OK && status != Z_STREAM_END)
      ThrowDamaged(Message("the compressed data do not decode ({})", stream.msg ? stream.msg : zError(status)));
  }
  return payload.skipped + position;
}

/** Returns how many bytes the file has from the payload's offset on. Throws if the file is missing. */
double
StoredBytes(const Payload & payload)
{
  if (!is_regular_file(payload.file) || !std::ifstream(payload.file))
    throw Failure("its data file {} is missing or cannot be opened", payload.file);
  return std::max(static_cast<double>(file_size(payload.file)) - static_cast<double>(payload.offset), 0.0);
}

/** Throws unless all of a payload is there, and stores its voxels unless `voxels` is null. */
void
Read(const Payload & payload, char * voxels)
{
  double found = StoredBytes(payload);
  std::ifstream file(payload.file, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(payload.offset));
  if (payload.encoding == Encoding::Deflate)
    found = Inflate(file, payload, voxels);
  else if (payload.encoding == Encoding::Text)
    found = static_cast<double>(std::distance(std::istream_iterator<std::string>(file), {}));
  else if (voxels != nullptr)
    found = static_cast<double>(file.read(voxels, static_cast<std::streamsize>(payload.length)).gcount());
  const char * unit = payload.encoding == Encoding::Text ? "values" : "bytes";
  if (const double promised = payload.skipped + payload.length; found < promised)
    ThrowCutOff(Message("the header promises {:.0f} {}, and there are {:.0f}", promised, unit, found));
}
} // namespace

void
CheckPayloads(const std::vector<Payload> & payloads)
{
  for (const Payload & payload : payloads)
    Read(payload, nullptr);
}

void
ReadPayloads(const std::vector<Payload> & payloads, bool swapBytes, Volume & volume)
{
  double bytes = 0;
  for (const Payload & payload : payloads)
  {
    if (payload.length > StoredBytes(payload) * (payload.encoding == Encoding::Deflate ? DeflateRatio : 1))
      Read(payload, nullptr); // This throws, and says how much there is.
    bytes += payload.length;
  }
  if (bytes != PixelBytes(volume))
    ThrowDamaged("its data files do not add up to its size");

  Allocate(volume);
  auto * const first = static_cast<char *>(volume.pixels.get());
  char * end = first;
  for (const Payload & payload : payloads)
  {
    Read(payload, end);
    end += static_cast<std::size_t>(payload.length);
  }
  if (const std::size_t valueBytes = PixelBytes(volume.type); swapBytes && valueBytes > 1)
    for (char * value = first; value != end; value += valueBytes)
      std::reverse(value, value + valueBytes);
}

std::vector<Payload>
NumberedPayloads(Payload whole, const std::string & pattern, std::int64_t first, std::int64_t step, std::int64_t count)
{
  itksys::RegularExpression parts("^([^%]*)%(0?)([0-9]?[0-9]?)[diu]([^%]*)$");
  if (!parts.find(pattern))
    throw Failure(
      "its format takes the % in the data file's name {} for a pattern; rename that file, also in the header",
      Path(pattern));
  const char * format = parts.match(2).empty() ? "{0}{1:{2}}{3}" : "{0}{1:0{2}}{3}";
  const int width = std::max(std::stoi('0' + parts.match(3)), 1);
  const Path folder = whole.file.parent_path();
  whole.length /= static_cast<double>(count);
  std::vector<Payload> payloads;
  // A missing file ends the list, however many files the header claims. Reading the list then reports that file.
  for (std::int64_t at = 0; at < count && (at == 0 || exists(payloads.back().file)); ++at)
    payloads.emplace_back(whole).file =
      folder / Message(format, parts.match(1), first + at * step, width, parts.match(4));
  return payloads;
}

bool
IsGzip(const Path & path)
{
  return itksys::SystemTools::FileHasSignature(path.string().c_str(), "\x1f\x8b");
}

void
ThrowCutOff(const std::string & evidence)
{
  throw Failure("it is cut off, or its header is wrong: {}; copy or export it again", evidence);
}

void
ThrowDamaged(const std::string & evidence)
{
  throw Failure("it is damaged: {}; copy or export it again", evidence);
}

void
ThrowBadPixelType()
{
  throw Failure("its pixels are not integers, float32 or float64; save it with one of those");
}

void
ThrowChanged()
{
  throw Failure("it changed while it was read; try again");
}
} // namespace gpudistance::app
