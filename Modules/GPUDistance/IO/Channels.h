#ifndef gpudistance_app_Channels_h
#define gpudistance_app_Channels_h

#include "Support/Volume.h"

#include <optional>
#include <vector>

namespace gpudistance::app
{
/** Makes one label of each of a picture's pixels. That is its grey value, or 1 in a mask of one colour on black, or its
 * alpha value where only the transparency shows a mask. */
class Channels
{
public:
  static constexpr unsigned int Most = 4;

  /** Pixels of one row. */
  struct Run
  {
    /** Each channel's first sample, in the labels' type. Alpha comes last. */
    std::array<const std::uint8_t *, Most> samples{};
    /** The bytes from a pixel's sample to the next pixel's. */
    std::size_t step = 0;
    std::size_t count = 0;
    /** Where the first one belongs in the labels, and how far apart the others do. */
    std::size_t voxel = 0;
    std::size_t voxelStep = 1;
  };

  /** `hint` ends the message that refuses colours. */
  Channels(Volume labels, unsigned int colours, bool hasAlpha, std::string hint = {});

  void
  Take(const Run & run);

  /** Settles the labels after the last run. Throws if the picture has several colours, or two masks. */
  void
  Finish();

private:
  using Colour = std::array<std::uint64_t, Most>;

  /** Tells whether some pixels all have one colour. */
  struct Variety
  {
    std::optional<Colour> first;
    bool varies = false;

    void
    Add(const Colour & colour);
  };

  template <typename TBits>
  void
  TakeAs(const Run & run);

  [[noreturn]] void
  ThrowColour(std::size_t voxel) const;

  Volume m_Labels;
  unsigned int m_Colours;
  bool m_HasAlpha;
  std::string m_Hint;

  /** Has pixels of its own only if the picture has an alpha channel. */
  Volume m_Alpha;
  Variety m_OfAll;
  Variety m_OfVisible;
  Variety m_OfNonBlack;
  Variety m_OfAlpha;
  /** The first voxel that is not grey. */
  std::optional<std::size_t> m_Coloured;
  bool m_HasClearPixel = false;
  bool m_HidesLabel = false;
};

enum class Shade : std::uint8_t
{
  Black,
  Clear,
  Other
};

/** How an entry of a palette looks. */
Shade
ShadeOf(unsigned int red, unsigned int green, unsigned int blue, bool isClear = false);

/** Why index 0 may not be the background of a picture with this palette, in words that follow the file's name. Empty
 * unless the picture shows another index as a background looks, and index 0 otherwise. */
std::string
PaletteDoubt(const Volume & indices, const std::vector<Shade> & palette);
} // namespace gpudistance::app

#endif
