// Reads and writes PNG files with libpng. As in ITK, the spacing is the sCAL chunk, in millimetres whatever unit that
// chunk names. The dots per inch are a size for printing, and are ignored.

#include "IO/Formats.h"
#include "IO/Picture.h"
#include "Support/Errors.h"
#include "Support/System.h"

#include "itkByteSwapper.h"
#ifdef GPUDISTANCE_ITK_LACKS_PNG
#  include <png.h>
#else
#  include "itk_png.h"
#endif
#include "itksys/SystemTools.hxx"

#include <cerrno>
#include <csetjmp>

#ifdef _MSC_VER
#  pragma warning(disable : 4611) // No object with a destructor lives between setjmp() and libpng.
#endif

namespace gpudistance::app
{
namespace
{
/** A file that libpng has open. Its errors become exceptions. */
struct PngFile
{
  PngFile(const Path & path, bool forWriting)
    : writes(forWriting)
    , stream(std::fopen(path.string().c_str(), writes ? "wb" : "rb"))
    , png((writes ? png_create_write_struct
                  : png_create_read_struct)(PNG_LIBPNG_VER_STRING, this, OnError, [](png_structp, png_const_charp) {}))
    , info(png_create_info_struct(png))
  {
  }

  ~PngFile()
  {
    writes ? png_destroy_write_struct(&png, &info) : png_destroy_read_struct(&png, &info, nullptr);
  }

  /** Runs calls of libpng that may fail. libpng jumps out of a failing step, so the step must own no objects. */
  template <typename TStep>
  void
  Call(const TStep & step)
  {
    if (!stream)
      throw Failure(std::generic_category().message(errno));
    if (info == nullptr)
      throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png)) == 0)
      return step();
    if (writes)
      throw Failure(error.data());
    std::feof(stream.get()) != 0 ? ThrowCutOff("it stops before its last chunk") : ThrowDamaged(error.data());
  }

  static void
  OnError(png_structp png, png_const_charp message)
  {
    auto & error = static_cast<PngFile *>(png_get_error_ptr(png))->error;
    std::snprintf(error.data(), error.size(), "%s", message);
    png_longjmp(png, 1);
  }

  bool writes;
  File stream;
  std::array<char, 256> error{};
  png_structp png;
  png_infop info;
};

/** Returns the start of each row, as libpng takes an image. */
std::vector<png_bytep>
RowsOf(const Volume & picture)
{
  std::vector<png_bytep> rows(picture.geometry.size[1]);
  const std::size_t rowBytes = picture.geometry.size[0] * picture.components * PixelBytes(picture.type);
  for (std::size_t row = 0; row < rows.size(); ++row)
    rows[row] = static_cast<png_bytep>(picture.pixels.get()) + row * rowBytes;
  return rows;
}

/** Reads and checks the chunks before the pixels. It sets libpng to give each sample as it is stored, in one byte or
 * two. */
Volume
ReadHeader(PngFile & file, const Path & path)
{
  png_structp png = file.png;
  png_infop info = file.info;
  file.Call(
    [&]
    {
      png_init_io(png, file.stream.get());
      png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // The limit is checked below, with a clearer message.
      png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, reinterpret_cast<png_const_bytep>("acTL"), 1);
      png_read_info(png, info);
    });
  if (png_unknown_chunkp animation = nullptr; png_get_unknown_chunks(png, info, &animation) > 0 && animation->size >= 4)
    if (const png_uint_32 frames = png_get_uint_32(animation->data); frames > 1)
      throw Failure("it is an animation of {} frames; save one, or a TIFF stack", frames);

  const double width = png_get_image_width(png, info);
  const double height = png_get_image_height(png, info);
  const int bits = png_get_bit_depth(png, info);
  if (width * height * bits / 8 > static_cast<double>(file_size(path)) * DeflateRatio)
    ThrowCutOff(Message("it is too short for {} x {} pixels", width, height));
  if (width > LongestPngSide || height > LongestPngSide)
    throw Failure("it has {} x {} pixels, and a PNG's sides must be 1 to {}", width, height, LongestPngSide);

  png_set_packing(png);
  if (itk::ByteSwapper<int>::SystemIsLittleEndian())
    png_set_swap(png);
  Volume header;
  SetSides(header.geometry, { width, height });
  header.type = bits == 16 ? PixelType::UInt16 : PixelType::UInt8;
  return header;
}

/** Empty unless the pixels are indices. */
std::vector<PaletteEntry>
PaletteOf(const PngFile & file)
{
  png_colorp colours = nullptr;
  png_bytep alphas = nullptr;
  int colourCount = 0;
  int alphaCount = 0;
  if (png_get_color_type(file.png, file.info) == PNG_COLOR_TYPE_PALETTE)
    png_get_PLTE(file.png, file.info, &colours, &colourCount);
  png_get_tRNS(file.png, file.info, &alphas, &alphaCount, nullptr);
  std::vector<PaletteEntry> palette(colourCount);
  for (int at = 0; at < colourCount; ++at)
    palette[at] = { colours[at].red + colours[at].green + colours[at].blue == 0, at < alphaCount && alphas[at] == 0 };
  return palette;
}

void
Decode(const Path & path, Volume & volume, std::string & backgroundDoubt)
{
  PngFile file(path, false);
  if (const Volume now = ReadHeader(file, path); now.geometry.size != volume.geometry.size || now.type != volume.type)
    ThrowChanged();
  volume.components = png_get_channels(file.png, file.info);
  Allocate(volume);
  std::vector<png_bytep> rows = RowsOf(volume);
  file.Call([&] { png_read_image(file.png, rows.data()); });
  file.Call([&] { png_read_end(file.png, nullptr); });
  volume = LabelsOfPicture(volume, volume.components % 2 == 0);
  backgroundDoubt = PaletteDoubt(volume, PaletteOf(file));
}
} // namespace

Inspection
InspectPng(const Path & path)
{
  if (!itksys::SystemTools::FileHasSignature(path.string().c_str(), "\x89PNG\r\n\x1a\n"))
    throw Failure("it does not start as a PNG file does; give it the name of its real format");
  PngFile file(path, false);
  Inspection inspection;
  inspection.header = ReadHeader(file, path);
  int unit = 0;
  double width = 1;
  double height = 1;
  png_get_sCAL(file.png, file.info, &unit, &width, &height);
  SetAxis(inspection, 0, width, { 1, 0, 0 });
  SetAxis(inspection, 1, height, { 0, 1, 0 });
  // ITK writes 1 by 1 for an image that has no spacing.
  inspection.header.geometry.unit = width == 1 && height == 1 ? 0 : 1;
  inspection.header.geometry.whyNoSides = "is a PNG file, which has no orientation";
  inspection.decode = [path](Volume & volume, std::string & doubt) { Decode(path, volume, doubt); };
  return inspection;
}

void
WritePng(const Volume & volume, const Path & path)
{
  constexpr int levelOfItk = 4;
  const Geometry & geometry = volume.geometry;
  // A PNG holds no distances, so its spacing can be converted to millimetres without changing any value.
  const double millimetres = geometry.unit == 0 ? 1 : geometry.unit;
  std::vector<png_bytep> rows = RowsOf(volume);
  PngFile file(path, true);
  png_structp png = file.png;
  file.Call(
    [&]
    {
      png_init_io(png, file.stream.get());
      png_set_compression_level(png, levelOfItk);
      png_set_IHDR(png,
                   file.info,
                   static_cast<png_uint_32>(geometry.size[0]),
                   static_cast<png_uint_32>(geometry.size[1]),
                   volume.type == PixelType::UInt16 ? 16 : 8,
                   volume.components == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB,
                   PNG_INTERLACE_NONE,
                   PNG_COMPRESSION_TYPE_DEFAULT,
                   PNG_FILTER_TYPE_DEFAULT);
      png_set_sCAL(
        png, file.info, PNG_SCALE_METER, geometry.spacing[0] * millimetres, geometry.spacing[1] * millimetres);
      png_set_rows(png, file.info, rows.data());
      png_write_png(
        png, file.info, itk::ByteSwapper<int>::SystemIsLittleEndian() ? PNG_TRANSFORM_SWAP_ENDIAN : 0, nullptr);
    });
  if (std::fclose(file.stream.release()) != 0)
    throw Failure(std::generic_category().message(errno));
}
} // namespace gpudistance::app
