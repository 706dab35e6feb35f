#ifndef gpudistance_app_Payload_h
#define gpudistance_app_Payload_h

#include "IO/Format.h"

/** \file
 * Checks and reads the voxel data that a header points to. Most formats store one array of voxels, plain or compressed,
 * so they share this code. Their own libraries take a cut-off file for a whole one, and skip gzip's checksum. */

namespace gpudistance::app
{
/** The most bytes that one byte of a deflate stream can expand to. */
constexpr double DeflateRatio = 1032;

enum class Encoding : std::uint8_t
{
  /** Not compressed, so the file is at least as long as the data. */
  Plain,
  /** Numbers with white space between them. */
  Text,
  /** A zlib or gzip stream. */
  Deflate
};

/** The voxel data that a header promises in one file. */
struct Payload
{
  Path file;
  /** Where the data start in the file, in bytes. */
  std::uint64_t offset = 0;
  /** The size of the decoded voxels in bytes or, for text, their number. No header can overflow a double. */
  double length = 0;
  Encoding encoding = Encoding::Plain;
  /** How many decoded bytes come before the voxels in a compressed stream. */
  double skipped = 0;
};

/** Throws unless all the data are there. It needs little memory, but decodes the whole of a compressed stream. */
void
CheckPayloads(const std::vector<Payload> & payloads);

/** Allocates the volume's pixels and fills them from binary payloads, one after the other. A file that is too short for
 * its payload is refused before the allocation. `swapBytes` reverses the byte order of each value. */
void
ReadPayloads(const std::vector<Payload> & payloads, bool swapBytes, Volume & volume);

/** Divides `whole` equally among `count` files in its folder. Their names are `pattern` with a number for its `%d`. */
std::vector<Payload>
NumberedPayloads(Payload whole, const std::string & pattern, std::int64_t first, std::int64_t step, std::int64_t count);

/** Whether a file starts with gzip's signature. */
bool
IsGzip(const Path & path);

[[noreturn]] void
ThrowCutOff(const std::string & evidence);

[[noreturn]] void
ThrowDamaged(const std::string & evidence);

[[noreturn]] void
ThrowBadPixelType();

/** Reports a file whose header is no longer the one that was inspected. */
[[noreturn]] void
ThrowChanged();
} // namespace gpudistance::app

#endif
