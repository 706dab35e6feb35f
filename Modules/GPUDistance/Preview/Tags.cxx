#include "Preview/Tags.h"

#include "Preview/Font.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
/** The height of a digit, in pixels. */
constexpr int DigitHeight = 12;

/** A square of one colour, by its side and its bottom right pixel. */
struct Square
{
  int side = 0;
  int x = 0;
  int y = 0;
};

/** Finds the largest square of each colour. */
std::map<Colour, Square>
LargestSquares(const Canvas & canvas, const Panel & panel)
{
  const auto colourAt = [&](int x, int y) { return canvas.At(panel.left + x, panel.top + y); };
  std::map<Colour, Square> largest;
  std::vector<int> above(panel.width);
  std::vector<int> sides(panel.width);
  for (int y = 0; y < panel.height; ++y, above.swap(sides))
    for (int x = 0; x < panel.width; ++x)
    {
      const Colour colour = colourAt(x, y);
      const bool continues = x > 0 && y > 0 && colourAt(x - 1, y) == colour && colourAt(x, y - 1) == colour &&
                             colourAt(x - 1, y - 1) == colour;
      sides[x] = continues ? 1 + std::min({ sides[x - 1], above[x], above[x - 1] }) : 1;
      if (sides[x] >= DigitHeight && sides[x] > largest[colour].side)
        largest[colour] = { sides[x], x, y };
    }
  return largest;
}
} // namespace

void
PaintTags(Canvas & canvas, const Panel & panel, const std::function<std::string(const Index &)> & textOf)
{
  for (const auto & [colour, square] : LargestSquares(canvas, panel))
  {
    const int x = square.x - square.side / 2;
    const int y = square.y - square.side / 2;
    // A rounded region is wider in its middle than its square.
    if (const std::string text = textOf(panel.VoxelAt(x, y)); WidthOf(text) <= square.side + CharacterWidth / 2)
      PaintText(canvas, panel.left + x - WidthOf(text) / 2 + 1, panel.top + y - DigitHeight / 2, text, Night);
  }
}
} // namespace gpudistance::app
