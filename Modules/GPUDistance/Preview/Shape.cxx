#include "Preview/Shape.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
/** A slice at the end of a shape counts this much less than one of the same area through its middle. */
constexpr double LossAtTheEnds = 0.3;

/** Returns how many values from `first` on are equal, up to `most`. The values lie `step` apart. */
template <typename TPixel>
std::int64_t
LengthOfRun(const void * pixels, std::size_t first, std::size_t step, std::int64_t most)
{
  const TPixel * run = static_cast<const TPixel *>(pixels) + first;
  std::int64_t length = 1;
  while (length < most && run[static_cast<std::size_t>(length) * step] == *run)
    ++length;
  return length;
}
} // namespace

Shape::Shape(Volume image, const Overlay & overlay)
  : m_Image(std::move(image))
  , m_Overlay(overlay)
{
}

void
Shape::Add(const Foreground & foreground, unsigned int layer)
{
  m_Parts.push_back({ layer, ForegroundTest(m_Image, foreground) });
}

bool
Shape::Contains(const Index & voxel) const
{
  const Index own = m_Overlay.ToImage(voxel);
  if (!IsInside(own, BoxOf(m_Image.geometry)))
    return false;
  const std::size_t first = LinearIndex(own, m_Image.geometry) * m_Image.components;
  return std::any_of(m_Parts.begin(), m_Parts.end(), [&](const Part & part) { return part.holds(first + part.layer); });
}

Box
Shape::GetImageBox() const
{
  return m_Overlay.ToGrid(BoxOf(m_Image.geometry));
}

void
Shape::ForEachRow(const std::function<void(const Box &)> & visit) const
{
  const auto lengthOfRun = WithPixelType(m_Image.type, [](auto zero) { return &LengthOfRun<decltype(zero)>; });
  const Index last = BoxOf(m_Image.geometry).last;
  for (const Part & part : m_Parts)
    for (std::int64_t z = 0; z <= last[2]; ++z)
      for (std::int64_t y = 0; y <= last[1]; ++y)
        for (std::int64_t x = 0; x <= last[0];)
        {
          const std::size_t first = LinearIndex({ x, y, z }, m_Image.geometry) * m_Image.components + part.layer;
          const std::int64_t length = lengthOfRun(m_Image.pixels.get(), first, m_Image.components, last[0] - x + 1);
          if (part.holds(first))
            visit(m_Overlay.ToGrid({ { x, y, z }, { x + length - 1, y, z } }));
          x += length;
        }
}

Box
Shape::FindBox() const
{
  Box box;
  ForEachRow([&](const Box & row) { box = Union(box, row); });
  return box;
}

Index
Shape::FindCut(const Box & box, const Pose & pose) const
{
  // Each slice's worth is the area of the shape in it, less something for its distance from the middle.
  std::array<std::vector<double>, 3> worths;
  for (std::size_t axis = 0; axis < 3; ++axis)
    worths[axis].resize(static_cast<std::size_t>(SideOf(box, axis)));
  const auto worthOf = [&](std::size_t axis, std::int64_t slice) -> double &
  { return worths[axis][static_cast<std::size_t>(slice - box.first[axis])]; };
  ForEachRow(
    [&](const Box & row)
    {
      for (std::size_t axis = 0; axis < 3; ++axis)
        for (std::int64_t slice = row.first[axis]; slice <= row.last[axis]; ++slice)
          worthOf(axis, slice) += static_cast<double>(SideOf(row, (axis + 1) % 3) * SideOf(row, (axis + 2) % 3));
    });
  for (std::size_t axis = 0; axis < 3; ++axis)
    for (std::int64_t slice = box.first[axis]; slice <= box.last[axis]; ++slice)
    {
      const double offCentre =
        static_cast<double>(2 * slice - box.first[axis] - box.last[axis]) / static_cast<double>(SideOf(box, axis));
      worthOf(axis, slice) *= 1 - LossAtTheEnds * offCentre * offCentre;
    }

  const auto asShown = [&](const Index & voxel)
  {
    Index shown{};
    for (std::size_t axis = 0; axis < 3; ++axis)
      shown[axis] = pose.isReversed[axis] ? -voxel[pose.axis[axis]] : voxel[pose.axis[axis]];
    return shown;
  };
  Index cut{};
  double best = 0;
  const auto consider = [&](const Index & voxel)
  {
    // With a product, none of the three slices may only graze the shape.
    double worth = 1;
    for (const std::size_t axis : pose.axis)
      worth *= worthOf(axis, voxel[axis]);
    if (worth > best || (worth == best && asShown(voxel) > asShown(cut)))
    {
      best = worth;
      cut = voxel;
    }
  };
  ForEachRow([&](const Box & row) { ForEachVoxel(row, consider); });
  return cut;
}
} // namespace gpudistance::app
