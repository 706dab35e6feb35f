#ifndef gpudistance_app_Canvas_h
#define gpudistance_app_Canvas_h

#include "Support/Volume.h"

namespace gpudistance::app
{
using Colour = std::array<std::uint8_t, 3>;

/** The colours of the page, of the text on it, and of the background behind labels. */
constexpr Colour Paper{ 255, 255, 255 };
constexpr Colour Ink{ 40, 44, 52 };
constexpr Colour Night{ 16, 18, 24 };

/** Blends two colours. A share of 0 gives `from`, and 1 gives `to`. */
Colour
Mix(const Colour & from, const Colour & to, double share);

/** A colour picture to draw on. y runs down, and pixels outside the picture are ignored. */
struct Canvas
{
  Canvas(int width, int height, const Colour & paper);

  /** The pixel must lie in the picture. */
  [[nodiscard]] Colour
  At(int x, int y) const;

  void
  Paint(int x, int y, const Colour & colour, double opacity = 1);

  void
  Fill(int left, int top, int width, int height, const Colour & colour);

  /** Draws only the outermost pixels of a rectangle. */
  void
  Frame(int left, int top, int width, int height, const Colour & colour);

  Volume picture;
};
} // namespace gpudistance::app

#endif
