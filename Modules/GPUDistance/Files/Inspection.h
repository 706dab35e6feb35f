#ifndef gpudistance_app_Inspection_h
#define gpudistance_app_Inspection_h

#include "Files/Format.h"

#include <optional>

/** \file
 * What ITK's readers keep to themselves, from the libraries under them: where a file's voxels are, whether all of them
 * are there, and the spacing as it was stored. Left alone, those readers take a cut-off NIfTI or MetaImage file for a
 * whole one, read a cut-off TIFF stack as a shorter one, skip gzip's checksum, and allocate whatever a header claims.
 *
 * What is wrong with a file is thrown as a Failure whose text follows "cannot read FILE: ". */

namespace gpudistance::app
{
enum class Encoding : std::uint8_t
{
  /** The file has at least one byte for each of the payload's. */
  Plain,
  /** Numbers with white space between them. The payload's length counts the numbers. */
  Words,
  /** A zlib or gzip stream. */
  Deflate
};

/** The voxels that a header promises, and where. */
struct Payload
{
  Path file;
  std::uint64_t offset = 0;
  /** In bytes, after decoding. */
  double length = 0;
  Encoding encoding = Encoding::Plain;
};

struct Inspection
{
  /** Empty for a format that has been checked already, and for a series of files that only its reader can check. */
  std::vector<Payload> payloads;
  /** Each spacing in the header that is 0 or not finite. */
  std::array<std::optional<double>, 3> badSpacing;
  /** Whether the file states a voxel size where ITK does not look. */
  bool statesUnreadSpacing = false;
  /** A TIFF's pages, without thumbnails and masks. */
  std::optional<std::size_t> pages;
};

/** Quick: it decodes no voxels. */
Inspection
Inspect(const Path & path);

/** Throws unless all of the payload is there. It needs little memory, but decodes all of a compressed stream. */
void
CheckPayload(const Payload & payload);

/** The formats that are their own index: these check that every part that a file lists is there. */
void
CheckPng(const Path & path);
Inspection
InspectTiff(const Path & path);

/** The most bytes that one byte of a deflate stream can stand for. */
constexpr double DeflateRatio = 1032;

[[noreturn]] void
ThrowCutOff(const std::string & evidence);

[[noreturn]] void
ThrowDamaged(const std::string & evidence);
} // namespace gpudistance::app

#endif
