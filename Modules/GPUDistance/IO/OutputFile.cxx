#include "IO/OutputFile.h"

#include "itk_zlib.h"

#include <utility>

namespace gpudistance::app
{
namespace
{
/** A block cannot refer to the one before it, which at this size costs about 1%. */
constexpr std::size_t BlockBytes = std::size_t{ 2 } << 20;
} // namespace

OutputFile::OutputFile(const Path & path, bool compress, unsigned int threads)
  : m_File(path, std::ios::binary)
  , m_Compresses(compress)
  , m_Threads(threads)
{
  // Deflate, no name, no time, and an unknown system.
  constexpr std::string_view gzipHeader("\x1f\x8b\x08\0\0\0\0\0\0\xff", 10);
  if (compress)
    m_File << gzipHeader;
}

void
OutputFile::Append(const void * data, std::size_t bytes)
{
  std::string_view rest(static_cast<const char *>(data), bytes);
  if (!m_Compresses)
    m_File << rest;
  while (m_Compresses && m_File && !rest.empty())
  {
    m_Block.reserve(BlockBytes);
    const std::string_view part = rest.substr(0, BlockBytes - m_Block.size());
    m_Block += part;
    rest.remove_prefix(part.size());
    if (m_Block.size() == BlockBytes)
      StartBlock(false);
  }
}

bool
OutputFile::Close()
{
  if (m_Compresses && m_File)
  {
    StartBlock(true);
    while (!m_Pending.empty())
      WriteOldest();
    for (const std::uint64_t number : { std::uint64_t{ m_Checksum }, m_PlainBytes })
      for (int shift = 0; shift < 32; shift += 8)
        m_File.put(static_cast<char>(number >> shift));
  }
  m_File.close();
  return m_File.good();
}

OutputFile::Compressed
OutputFile::Compress(const std::string & block, bool isLast)
{
  constexpr int usualMemoryLevel = 8;
  constexpr int roomForFlush = 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, usualMemoryLevel, Z_DEFAULT_STRATEGY) !=
      Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream *)> end(&stream, [](z_stream * used) { return deflateEnd(used); });

  stream.next_in = reinterpret_cast<Bytef *>(const_cast<char *>(block.data()));
  stream.avail_in = static_cast<uInt>(block.size());
  Compressed result{ std::string(deflateBound(&stream, stream.avail_in) + roomForFlush, '\0'),
                     block.size(),
                     crc32(0, stream.next_in, stream.avail_in) };
  stream.next_out = reinterpret_cast<Bytef *>(result.bytes.data());
  stream.avail_out = static_cast<uInt>(result.bytes.size());
  // A flush ends on a whole byte, so the next block can follow it.
  if (deflate(&stream, isLast ? Z_FINISH : Z_SYNC_FLUSH) != (isLast ? Z_STREAM_END : Z_OK) || stream.avail_out == 0)
    throw std::runtime_error("zlib failed to compress");
  result.bytes.resize(stream.total_out);
  return result;
}

void
OutputFile::StartBlock(bool isLast)
{
  if (m_Pending.size() >= m_Threads)
    WriteOldest();
  // Where no thread can be had, the block is compressed when it is due.
  const auto policy = m_Threads > 1 ? std::launch::async | std::launch::deferred : std::launch::deferred;
  const auto block = std::make_shared<const std::string>(std::exchange(m_Block, {}));
  m_Pending.push_back(std::async(policy, [block, isLast] { return Compress(*block, isLast); }));
}

void
OutputFile::WriteOldest()
{
  const Compressed block = m_Pending.front().get();
  m_Pending.pop_front();
  m_File << block.bytes;
  m_Checksum = crc32_combine(m_Checksum, block.checksum, static_cast<z_off_t>(block.plainBytes));
  m_PlainBytes += block.plainBytes;
}
} // namespace gpudistance::app
