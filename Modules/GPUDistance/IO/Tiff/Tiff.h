#ifndef gpudistance_app_Tiff_h
#define gpudistance_app_Tiff_h

#include "IO/Formats.h"

#ifdef GPUDISTANCE_ITK_HAS_TIFF
#  include "itk_tiff.h"
#else
#  include <tiffio.h>
#endif

#include <fstream>

/** \file
 * What the parts of the TIFF reader and the writer share. A TIFF is a chain of pages, each a 2-D image whose pixels are
 * stored in blocks: strips or tiles. Only the description on the first page says what the pages mean. */

namespace gpudistance::app
{
/** How a page holds its pixels. All the slices of a stack must have the same layout. */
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

/** A file that libtiff has open. It starts at the first page, and the getters describe the current page. */
class TiffFile
{
public:
  /** The mode is that of TIFFOpen(). Throws if the file does not open. */
  TiffFile(const Path & path, const char * mode);

  operator TIFF *() const
  {
    return m_Tiff.get();
  }

  /** Returns the value of a tag. `T` must be the type that libtiff has for that tag. */
  template <typename T>
  [[nodiscard]] T
  Get(std::uint32_t tag, T absent) const
  {
    TIFFGetField(m_Tiff.get(), tag, &absent);
    return absent;
  }

  [[nodiscard]] TiffLayout
  GetLayout() const;

  /** Whether each sample of a pixel is stored in a plane of its own. */
  [[nodiscard]] bool
  IsPlanar() const;

  /** Whether the `Software` tag starts with this name. */
  [[nodiscard]] bool
  IsWrittenBy(const char * software) const;

  /** Moves to the next page, or returns false after the last. Throws if that page is cut off or damaged. */
  bool
  NextPage();

  /** Returns libtiff's errors and warnings on this thread since the last call, one a line. */
  static std::string
  TakeMessages();

private:
  /** Throws if libtiff failed to read a page, or tried to read past the end of the file. */
  void
  CheckPageWasRead(bool succeeded) const;

  std::ifstream m_Input;
  std::unique_ptr<TIFF, void (*)(TIFF *)> m_Tiff{ nullptr, TIFFClose };
};

/** How the pages of a file make up a volume. */
struct TiffStack
{
  /** What the samples of a pixel become. */
  enum class Samples : std::uint8_t
  {
    OneLabel,
    Components,
    Slices
  };

  /** For each page, the index of the plane of the volume that it holds. A thumbnail or a mask has none. */
  using Planes = std::vector<std::optional<std::size_t>>;

  Planes planes;
  TiffLayout layout;
  Samples samples = Samples::OneLabel;
  /** Whether a scientific program wrote the file. Those store labels as they are, whatever colours they show. */
  bool isScientific = false;
};

/** Reads the volume's pixels. If 0 may not be their background, it returns the reason, and otherwise an empty string.
 */
std::string
DecodeTiff(const Path & path, const TiffStack & stack, Volume & volume);

/** What ImageJ, OME or Python's tifffile says about a file in the description on its first page. */
struct TiffDescription
{
  enum class Writer : std::uint8_t
  {
    Other,
    ImageJ,
    Ome,
    Tifffile
  };

  /** The letter is Z for depth, T for time, C for channels, and Q if the file does not say. */
  struct Axis
  {
    char letter;
    double side;
  };

  /** Consecutive planes that are stored in consecutive pages. */
  struct Run
  {
    double plane;
    double page;
    double count;
  };

  Writer writer = Writer::Other;
  /** The axes that the pages run along, from the slowest to the fastest. None has length 1. */
  std::vector<Axis> axes;
  /** The product of those axes' sides. */
  double planes = 1;
  /** Which page holds which plane, from OME's `TiffData`. Empty for any other file. */
  std::vector<Run> runs;
  /** Whether the channels have names or colours. A writer that only guessed that there are channels gives neither. */
  bool describesChannels = false;
  /** The letter of the axis before y and x, if tifffile stored that axis as the samples of one page. Otherwise 0. */
  char samplesAxis = 0;
  /** The unit along each axis, in UTF-8. Empty if there is none. */
  std::array<std::string, 3> units;
  /** The voxel size in those units. ImageJ gives only z here, and x and y as the resolution. */
  std::array<std::optional<double>, 3> voxelSize;
};

TiffDescription
ParseTiffDescription(const std::string & text, const TiffLayout & page);

/** Returns the `spacing` in the JSON file that nnU-Net keeps beside a TIFF, with x first. Empty if there is none. */
std::vector<double>
ReadSidecarSpacing(const Path & image);

/** Sets the spacing and the unit of an image whose sides are set. `resolutionUnit` is the value of that tag. */
void
CalibrateTiff(Inspection & inspection,
              const TiffFile & file,
              std::size_t resolutionUnit,
              const TiffDescription & description);
} // namespace gpudistance::app

#endif
