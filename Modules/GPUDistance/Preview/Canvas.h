#ifndef gpudistance_app_Canvas_h
#define gpudistance_app_Canvas_h

#include "Support/Volume.h"

namespace gpudistance::app
{
using Colour = std::array<std::uint8_t, 3>;

/** Blends two colours. A share of 0 gives `from`, and 1 gives `to`. */
Colour
Mix(const Colour & from, const Colour & to, double share);

/** A colour picture to draw on. y runs down, and pixels outside the picture are ignored. */
struct Canvas
{
  /** The height of a line of text, and the width of each character. */
  static constexpr int TextHeight = 16;
  static constexpr int CharacterWidth = 9;

  Canvas(int width, int height, const Colour & paper);

  void
  Paint(int x, int y, const Colour & colour, double opacity = 1);

  void
  Fill(int left, int top, int width, int height, const Colour & colour);

  /** Draws text. The font has lower-case letters, digits and a few signs, and shows any other character as a space. */
  void
  Write(int left, int top, const std::string & text, const Colour & ink);

  [[nodiscard]] static int
  WidthOf(const std::string & text)
  {
    return CharacterWidth * static_cast<int>(text.size());
  }

  Volume picture;
};
} // namespace gpudistance::app

#endif
