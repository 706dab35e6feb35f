#include "Preview/Overlay.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace gpudistance::app
{
namespace
{
/** An axis lies in the plane of x and y if it leaves that plane by no more than this. The engine's limit is the same.
 */
constexpr double LargestCosine = 1e-4;

/** The image's axes in their order, but with those of length 1 last. */
std::array<std::size_t, 3>
LongAxesFirst(const Geometry & geometry)
{
  std::array<std::size_t, 3> axes{ 0, 1, 2 };
  std::stable_partition(axes.begin(), axes.end(), [&](std::size_t axis) { return geometry.size[axis] > 1; });
  return axes;
}

/** Puts a 2-D image into the plane of a 3-D image of one slice. Its coordinates are x and y if that plane lies in them,
 * and otherwise run along the plane's own axes. */
Geometry
Lifted(const Geometry & flat, const Geometry & slice)
{
  const std::size_t thin = slice.size[2] == 1 ? 2 : slice.size[1] == 1 ? 1 : 0;
  std::array<Triple, 2> basis{ slice.axes[thin == 0 ? 1 : 0], slice.axes[thin == 2 ? 1 : 2] };
  if (std::abs(basis[0][2]) <= LargestCosine && std::abs(basis[1][2]) <= LargestCosine)
    basis = { Triple{ 1, 0, 0 }, Triple{ 0, 1, 0 } };
  Geometry lifted = flat;
  lifted.origin = slice.origin;
  lifted.axes = { Triple{}, Triple{}, slice.axes[thin] };
  lifted.spacing[2] = slice.spacing[thin];
  for (std::size_t axis = 0; axis < 2; ++axis)
    for (std::size_t part = 0; part < 3; ++part)
    {
      lifted.origin[part] += (flat.origin[axis] - Dot(slice.origin, basis[axis])) * basis[axis][part];
      lifted.axes[axis][part] = flat.axes[axis][0] * basis[0][part] + flat.axes[axis][1] * basis[1][part];
    }
  return lifted;
}
} // namespace

Index
Overlay::ToImage(const Index & voxel) const
{
  Index own{};
  for (std::size_t at = 0; at < 3; ++at)
    own[at] = (voxel[axis[at]] - start[axis[at]]) * step[at];
  return own;
}

Box
Overlay::ToGrid(const Box & box) const
{
  Box moved{ start, start };
  for (std::size_t at = 0; at < 3; ++at)
  {
    moved.first[axis[at]] += step[at] > 0 ? box.first[at] : -box.last[at];
    moved.last[axis[at]] += step[at] > 0 ? box.last[at] : -box.first[at];
  }
  return moved;
}

Overlay
OverlayInSpace(Geometry image, Geometry grid)
{
  if (image.dimension < grid.dimension)
    image = Lifted(image, grid);
  else if (grid.dimension < image.dimension)
    grid = Lifted(grid, image);

  Overlay overlay;
  Triple apart{};
  for (std::size_t part = 0; part < 3; ++part)
    apart[part] = image.origin[part] - grid.origin[part];
  const Triple start = StepsAlong(grid, apart);
  std::transform(start.begin(), start.end(), overlay.start.begin(), [](double at) { return std::llround(at); });

  // An axis of length 1 may point anywhere, so it takes an axis that the others have left.
  std::vector<std::size_t> free{ 0, 1, 2 };
  for (const std::size_t axis : LongAxesFirst(image))
  {
    const Triple way = StepsAlong(grid, image.axes[axis]);
    const auto isLess = [&](std::size_t a, std::size_t b) { return std::abs(way[a]) < std::abs(way[b]); };
    const auto along = std::max_element(free.begin(), free.end(), isLess);
    overlay.axis[axis] = *along;
    overlay.step[axis] = way[*along] < 0 ? -1 : 1;
    free.erase(along);
  }
  return overlay;
}

Overlay
OverlayByIndex(const Geometry & image, const Geometry & grid)
{
  Overlay overlay;
  for (std::size_t at = 0; at < 3; ++at)
    overlay.axis[LongAxesFirst(image)[at]] = LongAxesFirst(grid)[at];
  return overlay;
}
} // namespace gpudistance::app
