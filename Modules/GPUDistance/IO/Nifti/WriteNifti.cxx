// Writes NIfTI-1 files. A compressed file is made in blocks, which are compressed in parallel and joined into one
// standard gzip stream. Its bytes do not depend on the number of threads.

#include "IO/Nifti/Nifti.h"
#include "Support/Errors.h"

#include "itk_zlib.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <deque>
#include <fstream>
#include <future>

namespace gpudistance::app
{
namespace
{
/** Four bytes follow a header. The first of them says whether extensions follow. */
constexpr std::size_t HeaderBytes = sizeof(nifti_1_header) + 4;

/** A block cannot refer to the data in the one before it. At this size, that makes the file about 1% larger. */
constexpr std::size_t BlockBytes = std::size_t{ 2 } << 20;

/** Returns all that comes before the voxels. */
std::string
HeaderOf(const Volume & volume, const LabelTable & names, const StoredGeometry & stored, bool isPair)
{
  const std::string extension = NiftiExtensionOf(names);
  const Geometry & geometry = volume.geometry;
  nifti_1_header header{};
  header.sizeof_hdr = sizeof(header);
  header.regular = 'r';
  std::memcpy(header.magic, isPair ? "ni1" : "n+1", sizeof(header.magic));
  header.vox_offset = isPair ? 0 : static_cast<float>(HeaderBytes + extension.size());

  std::fill(std::begin(header.dim), std::end(header.dim), short{ 1 });
  std::fill(std::begin(header.pixdim), std::end(header.pixdim), 1.0F);
  const bool isLikeStored = stored.nifti && geometry.size == stored.geometry.size;
  header.dim[0] = isLikeStored ? std::min<short>(stored.nifti->dim[0], 3) : static_cast<short>(geometry.dimension);
  for (unsigned int axis = 0; axis < 3; ++axis)
    header.dim[axis + 1] = static_cast<short>(geometry.size[axis]);
  if (volume.components > 1)
  {
    header.dim[0] = 5;
    header.dim[5] = static_cast<short>(volume.components);
    header.intent_code = NIFTI_INTENT_VECTOR;
  }
  WriteNiftiGeometry(header, geometry, stored);

  header.datatype = NiftiTypes.at(static_cast<std::size_t>(volume.type));
  header.bitpix = static_cast<short>(8 * PixelBytes(volume.type));
  header.scl_slope = 1;
  std::string bytes(reinterpret_cast<const char *>(&header), sizeof(header));
  bytes.resize(HeaderBytes);
  bytes[sizeof(header)] = extension.empty() ? '\0' : '\1';
  return bytes + extension;
}

/** Returns the bytes from `begin` to `end` of a file that holds `header` and then the voxels. NIfTI stores the whole
 * image of one component before that of the next. */
std::string
BytesOfFile(const std::string & header, const Volume & volume, std::size_t begin, std::size_t end)
{
  std::string bytes = begin < header.size() ? header.substr(begin, end - begin) : "";
  if (end <= header.size())
    return bytes;
  const auto * values = static_cast<const char *>(volume.pixels.get());
  const std::size_t first = begin + bytes.size() - header.size();
  const std::size_t last = end - header.size();
  if (volume.components == 1)
    return bytes.append(values + first, last - first);
  const std::size_t size = PixelBytes(volume.type);
  const std::size_t voxels = VoxelCount(volume.geometry);
  for (std::size_t value = first / size; value < last / size; ++value)
    bytes.append(values + (value % voxels * volume.components + value / voxels) * size, size);
  return bytes;
}

struct Block
{
  std::string compressed;
  z_off_t plainBytes = 0;
  uLong checksum = 0;
};

Block
Compress(std::string plain, bool isLast)
{
  constexpr int usualMemoryLevel = 8;
  constexpr int roomForFlush = 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, usualMemoryLevel, Z_DEFAULT_STRATEGY) !=
      Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream *)> owner(&stream, [](z_stream * used) { return deflateEnd(used); });

  stream.next_in = reinterpret_cast<Bytef *>(plain.data());
  stream.avail_in = static_cast<uInt>(plain.size());
  Block block{ std::string(deflateBound(&stream, stream.avail_in) + roomForFlush, '\0'),
               static_cast<z_off_t>(plain.size()),
               crc32(0, stream.next_in, stream.avail_in) };
  stream.next_out = reinterpret_cast<Bytef *>(block.compressed.data());
  stream.avail_out = static_cast<uInt>(block.compressed.size());
  // A flush ends on a whole byte, so the next block can follow it.
  if (deflate(&stream, isLast ? Z_FINISH : Z_SYNC_FLUSH) != (isLast ? Z_STREAM_END : Z_OK) || stream.avail_out == 0)
    throw std::runtime_error("zlib failed to compress");
  block.compressed.resize(stream.total_out);
  return block;
}

/** Writes the first `total` bytes of the header and the voxels as a gzip stream. */
void
WriteGzip(std::ostream & file,
          const std::string & header,
          const Volume & volume,
          std::size_t total,
          unsigned int threads)
{
  // This gzip header says: compressed with deflate, no file name, no time, and an unknown system.
  file << std::string_view("\x1f\x8b\x08\0\0\0\0\0\0\xff", 10);
  const auto compress = [&](std::size_t begin)
  {
    return Compress(BytesOfFile(header, volume, begin, std::min(begin + BlockBytes, total)),
                    begin + BlockBytes > total);
  };
  // If no thread can be started, a block is compressed when its turn comes to be written.
  const auto policy = threads > 1 ? std::launch::async | std::launch::deferred : std::launch::deferred;
  std::deque<std::future<Block>> pending;
  uLong checksum = 0;
  for (std::size_t next = 0; file && (next <= total || !pending.empty()); pending.pop_front())
  {
    for (; next <= total && pending.size() < std::max(threads, 1U); next += BlockBytes)
      pending.push_back(std::async(policy, compress, next));
    const Block block = pending.front().get();
    file << block.compressed;
    checksum = crc32_combine(checksum, block.checksum, block.plainBytes);
  }
  for (const std::uint64_t number : { std::uint64_t{ checksum }, std::uint64_t{ total } })
    for (int shift = 0; shift < 32; shift += 8)
      file.put(static_cast<char>(number >> shift));
}
} // namespace

void
WriteNifti(const Volume & volume,
           const LabelTable & names,
           const StoredGeometry & stored,
           const std::vector<Path> & files,
           unsigned int threads)
{
  const std::string wholeHeader = HeaderOf(volume, names, stored, files.size() > 1);
  for (const Path & path : files)
  {
    const std::string_view suffix = FormatOf(path).suffix;
    const std::string_view kind = suffix.substr(0, 4);
    const std::string header = kind == ".img" ? "" : wholeHeader;
    const std::size_t total = header.size() + (kind == ".hdr" ? 0 : static_cast<std::size_t>(PixelBytes(volume)));
    std::ofstream file(path, std::ios::binary);
    if (suffix != kind)
      WriteGzip(file, header, volume, total, threads);
    else
      for (std::size_t begin = 0; file && begin < total; begin += BlockBytes)
        file << BytesOfFile(header, volume, begin, std::min(begin + BlockBytes, total));
    file.close();
    if (!file)
      throw Failure(std::generic_category().message(errno));
  }
}
} // namespace gpudistance::app
