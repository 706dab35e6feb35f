#include "Preview/Canvas.h"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace gpudistance::app
{
namespace
{
/** The font. Each entry is a character followed by its pen strokes. A stroke is a series of points, and a point is two
 * digits, x and y. x runs from 0 to 4. y is 0 at the top of a digit, 2 at the top of a small letter, 7 on the base line
 * and 9 at the bottom of a descender. */
constexpr std::array<std::string_view, 44> Glyphs{
  "0 103041463717060110",
  "1 022027 0747",
  "2 01103041420607 0747",
  "3 01103041423323 334446371706",
  "4 37300545",
  "5 400003334446371706",
  "6 302002061737464433130404",
  "7 00404117",
  "8 103041423313020110 1304061737464433",
  "9 1727454130100103143443",
  "a 12324347 44140506172746",
  "b 0007 0312324346371706",
  "c 4332120306173746",
  "d 4047 4332120306173746",
  "e 04444332120306174747",
  "f 40201117 0232",
  "g 42483919 4332120305163645",
  "h 0007 0312324347",
  "i 122227 1737 2020",
  "j 2232382919 3030",
  "k 0007 4205 2447",
  "l 1020263747",
  "m 0207 0312232527 23324347",
  "n 0207 0312324347",
  "o 123243463717060312",
  "p 0209 0312324346371706",
  "q 4249 4332120306173746",
  "r 0207 04223243",
  "s 421203143546370707",
  "t 10162747 0242",
  "u 0206173746 4247",
  "v 022742",
  "w 0217243742",
  "x 0247 4207",
  "y 0227 42271909",
  "z 02420747",
  "- 0444",
  "+ 0444 2226",
  "= 0343 0545",
  ". 2727 2626",
  ", 262718",
  ": 2323 2626",
  "' 2022",
  "/ 4007",
};

/** The size of a step in the font's grid, and half the pen's width, in pixels. */
constexpr double StepAcross = 1.5;
constexpr double StepDown = 1.5;
constexpr double PenRadius = 0.65;

/** How far a point, in pixels from the character's corner, is from its strokes. */
double
DistanceToStrokes(std::string_view strokes, double x, double y)
{
  double nearest = Canvas::TextHeight;
  for (std::size_t at = 0; at + 3 < strokes.size(); at += strokes[at + 2] == ' ' ? 3 : 2)
  {
    if (strokes[at + 2] == ' ')
      continue;
    const double fromX = x - (strokes[at] - '0') * StepAcross;
    const double fromY = y - (strokes[at + 1] - '0') * StepDown;
    const double alongX = (strokes[at + 2] - strokes[at]) * StepAcross;
    const double alongY = (strokes[at + 3] - strokes[at + 1]) * StepDown;
    const double squared = alongX * alongX + alongY * alongY;
    const double share = squared > 0 ? std::clamp((fromX * alongX + fromY * alongY) / squared, 0.0, 1.0) : 0;
    nearest = std::min(nearest, std::hypot(fromX - share * alongX, fromY - share * alongY));
  }
  return nearest;
}
} // namespace

Colour
Mix(const Colour & from, const Colour & to, double share)
{
  Colour mixed{};
  for (std::size_t channel = 0; channel < mixed.size(); ++channel)
    mixed[channel] = static_cast<std::uint8_t>(std::lround(from[channel] + share * (to[channel] - from[channel])));
  return mixed;
}

Canvas::Canvas(int width, int height, const Colour & paper)
{
  picture.geometry.dimension = 2;
  picture.geometry.size = { static_cast<std::size_t>(width), static_cast<std::size_t>(height), 1 };
  picture.components = 3;
  Allocate(picture);
  std::fill_n(static_cast<Colour *>(picture.pixels.get()), VoxelCount(picture.geometry), paper);
}

void
Canvas::Paint(int x, int y, const Colour & colour, double opacity)
{
  const auto & size = picture.geometry.size;
  const auto column = static_cast<std::size_t>(x);
  const auto row = static_cast<std::size_t>(y);
  if (column >= size[0] || row >= size[1])
    return;
  Colour & pixel = static_cast<Colour *>(picture.pixels.get())[row * size[0] + column];
  pixel = Mix(pixel, colour, opacity);
}

void
Canvas::Fill(int left, int top, int width, int height, const Colour & colour)
{
  for (int y = top; y < top + height; ++y)
    for (int x = left; x < left + width; ++x)
      Paint(x, y, colour);
}

void
Canvas::Write(int left, int top, const std::string & text, const Colour & ink)
{
  for (const char character : text)
  {
    for (const std::string_view glyph : Glyphs)
      for (int y = 0; glyph[0] == character && y < TextHeight; ++y)
        for (int x = 0; x < CharacterWidth; ++x)
        {
          const double distance = DistanceToStrokes(glyph.substr(2), x - 1, y - 1);
          Paint(left + x, top + y, ink, std::clamp(PenRadius + 0.5 - distance, 0.0, 1.0));
        }
    left += CharacterWidth;
  }
}
} // namespace gpudistance::app
