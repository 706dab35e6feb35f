#include "Preview/Canvas.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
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

Colour
Canvas::At(int x, int y) const
{
  const std::size_t row = static_cast<std::size_t>(y) * picture.geometry.size[0];
  return static_cast<const Colour *>(picture.pixels.get())[row + static_cast<std::size_t>(x)];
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
Canvas::Frame(int left, int top, int width, int height, const Colour & colour)
{
  Fill(left, top, width, 1, colour);
  Fill(left, top + height - 1, width, 1, colour);
  Fill(left, top, 1, height, colour);
  Fill(left + width - 1, top, 1, height, colour);
}
} // namespace gpudistance::app
