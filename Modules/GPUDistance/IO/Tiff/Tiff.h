#ifndef gpudistance_app_Tiff_h
#define gpudistance_app_Tiff_h

#include "IO/Inspection.h"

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

/** Whether the current page holds each sample in a plane of its own. */
bool
IsPlanar(const TiffFile & file);

/** Whether the current page's `Software` field starts with this name. */
bool
IsWrittenBy(const TiffFile & file, const char * software);

/** How the pages of a file make up a volume. */
struct TiffStack
{
  /** For each page of the file, its place among those that hold voxels. A thumbnail has none. */
  std::vector<std::optional<std::size_t>> places;
  /** Whether each of a pixel's samples goes into an image of its own, and not with the others into one label. */
  bool separatesSamples = false;
  /** Whether the file is from a scientific program. Those store labels as they are, whatever colours they show. */
  bool isScientific = false;
};

/** Gives a volume its pixels. Returns why 0 may not be their background, or nothing. */
std::string
DecodeTiff(const Path & path, const TiffStack & stack, Volume & volume);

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

  /** Its letter is Z for depth, T for time, C for channels, and Q where the file does not say. */
  struct Axis
  {
    char letter;
    double side;
  };
  /** The axes that the pages run along, from the slowest to the fastest. None has length 1. */
  std::vector<Axis> axes;
  /** The product of their sides. */
  double planes = 1;
  /** Whether the channels have names or colours, which a writer that only guessed at them does not give. */
  bool describesChannels = false;
  /** The letter of the axis before y and x, where tifffile stored that axis as the samples of one page. Else 0. */
  char samplesAxis = 0;

  /** Planes that follow each other both along the axes and in the file. */
  struct Run
  {
    double plane;
    double page;
    double count;
  };
  /** Empty unless OME's `TiffData` says which page holds which plane. */
  std::vector<Run> runs;

  /** The unit of the voxel size along each axis, in UTF-8. Empty if there is none. */
  std::array<std::string, 3> units;
  /** In those units. ImageJ leaves x and y to the resolution. */
  std::array<std::optional<double>, 3> voxelSize;
};

TiffDescription
ParseTiffDescription(const std::string & text, const TiffLayout & page);

/** Gives an image that has its sides its spacing and unit. `resolutionUnit` is the code of that field. */
void
CalibrateTiff(Inspection & inspection,
              const TiffFile & file,
              std::uint64_t resolutionUnit,
              const TiffDescription & description);

/** The `spacing` in the JSON file that nnU-Net keeps beside a TIFF, with x first. Empty if there is none. */
std::vector<double>
SpacingBeside(const Path & image);

/** Returns why it failed, or nothing. */
std::string
WriteTiff(const Volume & volume, const StoredGeometry & stored, const Path & path, bool compress);
} // namespace gpudistance::app

#endif
