#ifndef gpudistance_app_Font_h
#define gpudistance_app_Font_h

#include "Preview/Canvas.h"

/** \file
 * The text of the previews. The font has ASCII and most accented Latin letters, and shows any other character as a box.
 * A text may hold any bytes: those that cannot be printed are spelled out, as Printable() does it. */

namespace gpudistance::app
{
/** The size of a character, and the distance from one line to the next, in pixels. */
constexpr int CharacterWidth = 9;
constexpr int TextHeight = 16;
constexpr int LineHeight = 22;

void
PaintText(Canvas & canvas, int left, int top, const std::string & text, const Colour & ink = Ink);

int
WidthOf(const std::string & text);

/** Replaces the middle of a text by dots if it is wider than `width`. Names often differ only at their end. */
std::string
Shortened(const std::string & text, int width);
} // namespace gpudistance::app

#endif
