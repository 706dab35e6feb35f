#include "Picture.h"

#include "Preview/Font.h"

#include <algorithm>

namespace gpudistance::cli_test
{
namespace
{
constexpr Rgb White{ 255, 255, 255 };
constexpr Rgb FrameGrey{ 190, 192, 194 };
} // namespace

Picture::Picture(const TestImage & image)
  : pixels(image.Pixels<Rgb>())
  , width(static_cast<int>(image.size[0]))
  , height(static_cast<int>(image.size[1]))
{
}

Picture::Picture(const app::Volume & volume)
  : pixels(static_cast<const Rgb *>(volume.pixels.get()),
           static_cast<const Rgb *>(volume.pixels.get()) + VoxelCount(volume.geometry))
  , width(static_cast<int>(volume.geometry.size[0]))
  , height(static_cast<int>(volume.geometry.size[1]))
{
}

Rgb
Picture::At(int x, int y) const
{
  return x >= 0 && x < width && y >= 0 && y < height ? pixels[static_cast<std::size_t>(y) * width + x] : White;
}

std::vector<Rectangle>
Picture::Panels() const
{
  std::vector<Rectangle> panels;
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x)
      if (At(x, y) == FrameGrey && At(x + 1, y) == FrameGrey && At(x, y + 1) == FrameGrey)
      {
        Rectangle & panel = panels.emplace_back(Rectangle{ x + 1, y + 1, 0, 0 });
        while (At(x + panel.width + 2, y) == FrameGrey)
          ++panel.width;
        while (At(x, y + panel.height + 2) == FrameGrey)
          ++panel.height;
      }
  return panels;
}

std::vector<Rgb>
Picture::MiddleRow(const Rectangle & panel) const
{
  std::vector<Rgb> row(panel.width);
  for (int x = 0; x < panel.width; ++x)
    row[x] = At(panel.left + x, panel.top + panel.height / 2);
  return row;
}

Rectangle
Picture::Extent(const Rectangle & panel, const std::function<bool(const Rgb &)> & isWanted) const
{
  int left = panel.width;
  int top = panel.height;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < panel.height; ++y)
    for (int x = 0; x < panel.width; ++x)
      if (isWanted(At(panel.left + x, panel.top + y)))
      {
        left = std::min(left, x);
        top = std::min(top, y);
        right = std::max(right, x + 1);
        bottom = std::max(bottom, y + 1);
      }
  return right == 0 ? Rectangle() : Rectangle{ left, top, right - left, bottom - top };
}

bool
Picture::Says(const std::string & text, const Rectangle & part) const
{
  app::Canvas canvas(app::WidthOf(text), app::TextHeight, White);
  app::PaintText(canvas, 0, 0, text);
  const Picture written(canvas.picture);
  // The rows below a capital are left out, since a letter may stand close above a frame.
  const auto standsAt = [&](int left, int top)
  {
    for (int x = 0; x < written.width; ++x)
      for (int y = 0; y < 13; ++y)
        if (At(left + x, top + y) != written.At(x, y))
          return false;
    return true;
  };
  for (int y = part.top; y < part.top + part.height; ++y)
    for (int x = part.left; x < part.left + part.width; ++x)
      if (standsAt(x, y))
        return true;
  return false;
}

bool
Picture::Says(const std::string & text) const
{
  return Says(text, { 0, 0, width, height });
}

std::string
Picture::SidesOf(const Rectangle & panel) const
{
  const int centre = panel.left + panel.width / 2 - 8;
  const int middle = panel.top + panel.height / 2 - 10;
  std::string sides;
  for (const Rectangle & place : { Rectangle{ panel.left - 16, middle, 8, 8 },
                                   Rectangle{ panel.left + panel.width, middle, 8, 8 },
                                   Rectangle{ centre, panel.top - 20, 8, 8 },
                                   Rectangle{ centre, panel.top + panel.height, 8, 8 } })
    for (const char letter : std::string("LRAPSI"))
      if (Says({ letter }, place))
        sides += letter;
  return sides;
}
} // namespace gpudistance::cli_test
