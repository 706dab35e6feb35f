#include "IO/Inspection.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include "itk_zlib.h"

#include <fstream>
#include <iomanip>
#include <iterator>

namespace gpudistance::app
{
namespace
{
/** How many bytes a stream decodes to. Throws if it is damaged, or stops short of its checksum. */
double
InflatedLength(std::istream & file, double wanted)
{
  constexpr uInt bufferBytes = 1U << 18;
  constexpr int zlibOrGzip = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, zlibOrGzip) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream *)> end(&stream, [](z_stream * used) { return inflateEnd(used); });

  std::vector<Bytef> input(bufferBytes);
  std::vector<Bytef> output(bufferBytes);
  double length = 0;
  for (int status = Z_OK; status != Z_STREAM_END || length < wanted;)
  {
    if (stream.avail_in == 0)
    {
      file.read(reinterpret_cast<char *>(input.data()), bufferBytes);
      stream.next_in = input.data();
      stream.avail_in = static_cast<uInt>(file.gcount());
    }
    if (status == Z_STREAM_END)
    {
      if (stream.avail_in == 0)
        break;
      inflateReset(&stream); // Parallel compressors write one gzip member after another.
    }
    stream.next_out = output.data();
    stream.avail_out = bufferBytes;
    status = inflate(&stream, Z_NO_FLUSH);
    length += bufferBytes - stream.avail_out;
    if (status == Z_BUF_ERROR)
      ThrowCutOff("the compressed data stop before their end");
    if (status != Z_OK && status != Z_STREAM_END)
      ThrowDamaged(Text("the compressed data do not decode (", stream.msg ? stream.msg : zError(status), ")"));
  }
  return length;
}
} // namespace

void
CheckPayload(const Payload & payload)
{
  std::ifstream file(payload.file, std::ios::binary);
  if (!file || !std::filesystem::is_regular_file(payload.file))
    throw Failure(Text("its data file ", payload.file, " is missing or cannot be opened"));
  const std::uint64_t fileBytes = std::filesystem::file_size(payload.file);
  file.seekg(static_cast<std::streamoff>(payload.offset));

  double length = fileBytes > payload.offset ? static_cast<double>(fileBytes - payload.offset) : 0;
  switch (payload.encoding)
  {
    case Encoding::Plain:
      break;
    case Encoding::Words:
      length = static_cast<double>(std::distance(std::istream_iterator<std::string>(file), {}));
      break;
    case Encoding::Deflate:
      length = InflatedLength(file, payload.length);
      break;
  }
  if (length < payload.length)
    ThrowCutOff(Text(std::fixed,
                     std::setprecision(0),
                     "the header promises ",
                     payload.length,
                     payload.encoding == Encoding::Words ? " values" : " bytes",
                     ", and there are ",
                     length));
}
} // namespace gpudistance::app
