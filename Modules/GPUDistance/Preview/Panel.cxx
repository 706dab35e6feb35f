#include "Preview/Panel.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace gpudistance::app
{
namespace
{
/** A thinner slice is stretched to this many pixels, so that it stays visible. */
constexpr int ShortestSide = 8;
} // namespace

PixelMask::PixelMask(int width, int height, std::vector<bool> flags)
  : m_Width(width)
  , m_Height(height)
  , m_Flags(std::move(flags))
{
}

bool
PixelMask::Covers(int x, int y) const
{
  return x >= 0 && x < m_Width && y >= 0 && y < m_Height;
}

bool
PixelMask::Has(int x, int y) const
{
  return Covers(x, y) && m_Flags[static_cast<std::size_t>(y) * m_Width + x];
}

bool
PixelMask::IsOutline(int x, int y, int thickness, const PixelMask * hidden) const
{
  if (!Has(x, y))
    return false;
  for (int row = y - thickness; row <= y + thickness; ++row)
    for (int reach = thickness - std::abs(row - y), column = x - reach; column <= x + reach; ++column)
      if (Covers(column, row) && !Has(column, row) && (hidden == nullptr || !hidden->Has(column, row)))
        return true;
  return false;
}

Panel::Panel(const Pose & pose,
             std::size_t normal,
             const Box & window,
             const Index & cut,
             const Triple & pixelsPerVoxel)
  : slice(window)
  , plane(normal)
{
  const std::size_t across = normal == 0 ? 1 : 0;
  const std::size_t down = normal == 2 ? 1 : 2;
  m_Across = { pose.axis[across], pose.isReversed[across] };
  m_Down = { pose.axis[down], pose.isReversed[down] != (down == 2) };
  slice.first[pose.axis[normal]] = slice.last[pose.axis[normal]] = cut[pose.axis[normal]];
  const auto pixelsAlong = [&](const Way & way)
  {
    const double length = static_cast<double>(SideOf(slice, way.axis)) * pixelsPerVoxel[way.axis];
    return std::max(ShortestSide, static_cast<int>(std::lround(length)));
  };
  width = pixelsAlong(m_Across);
  height = pixelsAlong(m_Down);
}

std::pair<std::int64_t, std::int64_t>
Panel::Covered(const Way & way, int pixel, int pixels) const
{
  const std::int64_t from = pixel * SideOf(slice, way.axis) / pixels;
  const std::int64_t to = std::max(from, (pixel + 1) * SideOf(slice, way.axis) / pixels - 1);
  if (way.isReversed)
    return { slice.last[way.axis] - to, slice.last[way.axis] - from };
  return { slice.first[way.axis] + from, slice.first[way.axis] + to };
}

Box
Panel::BoxAt(int x, int y) const
{
  Box box = slice;
  std::tie(box.first[m_Across.axis], box.last[m_Across.axis]) = Covered(m_Across, x, width);
  std::tie(box.first[m_Down.axis], box.last[m_Down.axis]) = Covered(m_Down, y, height);
  return box;
}

Index
Panel::VoxelAt(int x, int y) const
{
  Box box = BoxAt(x, y);
  for (const Way & way : { m_Across, m_Down })
    if (way.isReversed)
      box.first[way.axis] = box.last[way.axis];
  return box.first;
}

std::array<double, 2>
Panel::PlaceOf(const Triple & index) const
{
  const auto share = [&](const Way & way)
  {
    const double voxels = index[way.axis] - static_cast<double>(slice.first[way.axis]) + 0.5;
    const double forwards = voxels / static_cast<double>(SideOf(slice, way.axis));
    return way.isReversed ? 1 - forwards : forwards;
  };
  return { share(m_Across) * width, share(m_Down) * height };
}

PixelMask
Panel::MaskOf(const std::function<bool(const Index &)> & isInObject) const
{
  std::vector<bool> flags;
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x)
    {
      bool any = false;
      ForEachVoxel(BoxAt(x, y), [&](const Index & voxel) { any = any || isInObject(voxel); });
      flags.push_back(any);
    }
  return { width, height, std::move(flags) };
}

void
Panel::Paint(Canvas & canvas, const std::function<Colour(int, int)> & colourAt) const
{
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x)
      canvas.Paint(left + x, top + y, colourAt(x, y));
}
} // namespace gpudistance::app
