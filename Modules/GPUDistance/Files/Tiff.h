#ifndef gpudistance_app_Tiff_h
#define gpudistance_app_Tiff_h

#include "Files/Inspection.h"

#ifdef GPUDISTANCE_ITK_HAS_TIFF
#  include "itk_tiff.h"
#else
#  include <tiffio.h>
#endif

/** \file
 * What reading and writing TIFF share. */

namespace gpudistance::app
{
/** A file that libtiff has open, at its first page. */
class TiffFile
{
public:
  /** The mode is libtiff's. Throws if the file does not open. */
  TiffFile(const Path & path, const char * mode);

  operator TIFF *() const
  {
    return m_Tiff.get();
  }

  /** The current page's field. `T` must be the type that libtiff has for it. */
  template <typename T>
  [[nodiscard]] T
  Get(std::uint32_t tag, T absent) const
  {
    TIFFGetField(m_Tiff.get(), tag, &absent);
    return absent;
  }

  /** The first of libtiff's errors and warnings on this thread since the last call, or nothing. */
  static std::string
  TakeComplaint();

private:
  std::unique_ptr<TIFF, void (*)(TIFF *)> m_Tiff;
};

/** How a page holds its pixels. All the slices of a stack must share this. */
struct TiffLayout
{
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint16_t bits = 1;
  std::uint16_t samples = 1;
  std::uint16_t format = SAMPLEFORMAT_UINT;
  std::uint16_t photometric = PHOTOMETRIC_MINISBLACK;

  bool
  operator!=(const TiffLayout & other) const;
};

TiffLayout
LayoutOf(const TiffFile & file);

/** Gives a volume the pixels of those pages that are slices. */
void
DecodeTiff(const Path & path, const std::vector<bool> & isSlice, bool mayBeStack, Volume & volume);

/** The same where all the slices follow the first page's pixels, with no pages of their own. */
void
DecodeRawTiff(const Payload & payload, bool isSwapped, Volume & volume);

/** What ImageJ, OME or Python's tifffile says of a file in its first page's description. */
struct TiffDescription
{
  enum class Writer : std::uint8_t
  {
    Other,
    ImageJ,
    Ome,
    Tifffile
  };
  Writer writer = Writer::Other;
  double slices = 1;
  /** As in Inspection. */
  std::string slicesAre;
  /** The unit of the voxel size along each axis, as it is spelled. Empty if there is none. */
  std::array<std::string, 3> units;
  /** In those units. ImageJ leaves x and y to the resolution. */
  std::array<std::optional<double>, 3> voxelSize;
};

/** Throws if the pages run along more than one axis. */
TiffDescription
ParseTiffDescription(const std::string & text, const TiffLayout & page);

/** The millimetres in a unit of length, if it is a known one. */
std::optional<double>
MillimetresIn(const std::string & unit);

/** Returns why it failed, or nothing. */
std::string
WriteTiff(const Volume & volume, const StoredGeometry & stored, const Path & path, bool compress);
} // namespace gpudistance::app

#endif
