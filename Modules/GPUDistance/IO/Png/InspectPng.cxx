#include "IO/Channels.h"
#include "IO/Inspection.h"
#include "Support/Errors.h"

#include "itk_png.h"

#include <csetjmp>
#include <cstdio>
#include <fstream>

#ifdef _MSC_VER
#  pragma warning(disable : 4611) // No object with a destructor lives between setjmp() and libpng.
#endif

namespace gpudistance::app
{
namespace
{
/** libpng, set to give each sample as it is stored, in one byte or two. */
class Png
{
public:
  explicit Png(const Path & path)
    : m_File(path, std::ios::binary)
  {
    m_Owned.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, OnError, [](png_structp, png_const_charp) {});
    m_Owned.info = png_create_info_struct(m_Owned.png);
    if (m_Owned.info == nullptr)
      throw std::bad_alloc();
    Call(
      [this](png_structp png, png_infop info)
      {
        png_set_read_fn(png, &m_File, OnRead);
        png_read_info(png, info);
        png_set_packing(png);
        if (const std::uint16_t one = 1; *reinterpret_cast<const std::uint8_t *>(&one) == 1)
          png_set_swap(png);
        png_read_update_info(png, info);
      });
  }

  /** Runs a step that may fail. libpng then jumps out of it, so it must own nothing. */
  template <typename TStep>
  void
  Call(const TStep & step)
  {
    if (setjmp(png_jmpbuf(m_Owned.png)) != 0)
      ThrowDamaged(m_Error.data());
    step(m_Owned.png, m_Owned.info);
  }

  template <typename TGetter, typename... TResults>
  auto
  Get(TGetter getter, TResults *... results) const
  {
    return getter(m_Owned.png, m_Owned.info, results...);
  }

private:
  static void
  OnError(png_structp png, png_const_charp message)
  {
    auto & error = static_cast<Png *>(png_get_error_ptr(png))->m_Error;
    std::snprintf(error.data(), error.size(), "%s", message);
    png_longjmp(png, 1);
  }

  static void
  OnRead(png_structp png, png_bytep bytes, std::size_t count)
  {
    auto & file = *static_cast<std::ifstream *>(png_get_io_ptr(png));
    if (!file.read(reinterpret_cast<char *>(bytes), static_cast<std::streamsize>(count)))
      png_error(png, "it stops early");
  }

  struct Owned
  {
    png_structp png = nullptr;
    png_infop info = nullptr;

    ~Owned()
    {
      png_destroy_read_struct(&png, &info, nullptr);
    }
  };

  std::ifstream m_File;
  std::array<char, 256> m_Error{};
  Owned m_Owned;
};

/** Some of a picture's pixels, at even steps. An interlaced file holds seven such, one after the other. */
struct Pass
{
  std::size_t left = 0;
  std::size_t top = 0;
  std::size_t across = 1;
  std::size_t down = 1;
};

std::vector<Pass>
PassesOf(const Png & file)
{
  if (file.Get(png_get_interlace_type) == PNG_INTERLACE_NONE)
    return { Pass() };
  return { { 0, 0, 8, 8 }, { 4, 0, 8, 8 }, { 0, 4, 4, 8 }, { 2, 0, 4, 4 },
           { 0, 2, 2, 4 }, { 1, 0, 2, 2 }, { 0, 1, 1, 2 } };
}

Volume
HeaderOf(const Png & file)
{
  Volume header;
  SetSides(header.geometry,
           { static_cast<double>(file.Get(png_get_image_width)), static_cast<double>(file.Get(png_get_image_height)) });
  header.type = file.Get(png_get_bit_depth) == 16 ? PixelType::UInt16 : PixelType::UInt8;
  return header;
}

/** Empty for a picture whose pixels are no indices. */
std::vector<Shade>
PaletteOf(const Png & file)
{
  png_colorp colours = nullptr;
  png_bytep alphas = nullptr;
  png_color_16p clearColour = nullptr;
  int colourCount = 0;
  int alphaCount = 0;
  if (file.Get(png_get_color_type) == PNG_COLOR_TYPE_PALETTE)
    file.Get(png_get_PLTE, &colours, &colourCount);
  file.Get(png_get_tRNS, &alphas, &alphaCount, &clearColour);
  std::vector<Shade> palette;
  palette.reserve(colourCount);
  for (int at = 0; at < colourCount; ++at)
    palette.push_back(
      ShadeOf(colours[at].red, colours[at].green, colours[at].blue, at < alphaCount && alphas[at] == 0));
  return palette;
}

void
Decode(const Path & path, Volume & volume, Remarks & doubts)
{
  Png file(path);
  const auto & size = volume.geometry.size;
  if (const Volume now = HeaderOf(file); now.geometry.size != size || now.type != volume.type)
    ThrowChanged();
  Allocate(volume);
  const unsigned int samples = file.Get(png_get_channels);
  const bool hasAlpha = samples % 2 == 0;
  Channels channels(volume, samples - (hasAlpha ? 1 : 0), hasAlpha);

  std::vector<std::uint8_t> row(file.Get(png_get_rowbytes));
  Channels::Run run;
  run.step = samples * PixelBytes(volume.type);
  for (unsigned int sample = 0; sample < samples; ++sample)
    run.samples[sample] = &row[sample * PixelBytes(volume.type)];
  for (const Pass & pass : PassesOf(file))
    for (std::size_t y = pass.top; y < size[1] && pass.left < size[0]; y += pass.down)
    {
      file.Call([&](png_structp png, png_infop) { png_read_row(png, row.data(), nullptr); });
      run.count = (size[0] - pass.left + pass.across - 1) / pass.across;
      run.voxel = y * size[0] + pass.left;
      run.voxelStep = pass.across;
      channels.Take(run);
    }
  file.Call([](png_structp png, png_infop) { png_read_end(png, nullptr); });
  channels.Finish();
  doubts = { PaletteDoubt(volume, PaletteOf(file)) };
}
} // namespace

Inspection
InspectPng(const Path & path)
{
  CheckPng(path);
  const Png file(path);
  Inspection inspection;
  inspection.header = HeaderOf(file);
  // As in ITK, the spacing is the sCAL chunk's, in millimetres whatever its unit. The dots per inch are for printing.
  int unit = 0;
  double width = 1;
  double height = 1;
  file.Get(png_get_sCAL, &unit, &width, &height);
  SetAxis(inspection, 0, width, { 1, 0, 0 });
  SetAxis(inspection, 1, height, { 0, 1, 0 });
  // ITK writes 1 by 1 for an image that has no spacing.
  inspection.header.geometry.unit = width == 1 && height == 1 ? 0 : 1;
  inspection.header.geometry.whyNoSides = "is a PNG file, which has no orientation";
  inspection.decode = [path](Volume & volume, Remarks & doubts) { Decode(path, volume, doubts); };
  return inspection;
}
} // namespace gpudistance::app
