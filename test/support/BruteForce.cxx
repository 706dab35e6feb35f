#include "support/BruteForce.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace gpudistance::test
{
namespace
{
/** The voxels within `radius` of a voxel along each axis. */
struct Box
{
  template <typename TRadius>
  Box(const Space & space, std::int64_t voxel, const TRadius & radius)
    : size(space.size)
    , low(Position(voxel, space.size))
    , sides(low)
  {
    for (std::size_t axis = 0; axis < size.size(); ++axis)
    {
      const std::int64_t reach = space.weight[axis] > 0 ? radius(axis) : 0;
      const std::int64_t high = std::min(size[axis] - 1, low[axis] + reach);
      low[axis] = std::max<std::int64_t>(0, low[axis] - reach);
      sides[axis] = high - low[axis] + 1;
    }
  }

  /** The linear index of the box's voxel `number`. */
  std::int64_t
  operator[](std::int64_t number) const
  {
    std::int64_t index = 0, stride = 1;
    for (std::size_t axis = 0; axis < size.size(); number /= sides[axis], stride *= size[axis++])
      index += (low[axis] + number % sides[axis]) * stride;
    return index;
  }

  const Extents & size;
  Extents low, sides;
};

/** The first voxel of a voxel's batch item. */
std::int64_t
Item(const Space & space, std::int64_t voxel)
{
  return Box(space, voxel, [&](std::size_t axis) { return space.size[axis]; })[0];
}
} // namespace

long double
Space::Squared(std::int64_t a, std::int64_t b) const
{
  long double sum = 0;
  for (std::size_t axis = 0; axis < size.size(); a /= size[axis], b /= size[axis++])
  {
    const long double step = weight[axis] * static_cast<long double>(a % size[axis] - b % size[axis]);
    sum += step * step;
  }
  return sum;
}

std::vector<std::int64_t>
NearestSites(const Space & space, const Mask & sites)
{
  const std::int64_t count = Count(space.size);
  std::map<std::int64_t, std::vector<std::int64_t>> sitesOfItem;
  for (std::int64_t voxel = 0; voxel < count; ++voxel)
    if (sites[voxel])
      sitesOfItem[Item(space, voxel)].push_back(voxel);

  std::vector<std::int64_t> nearest(count, -1);
  for (std::int64_t voxel = 0; voxel < count; ++voxel)
  {
    const std::vector<std::int64_t> & all = sitesOfItem[Item(space, voxel)];
    if (all.empty())
      continue;
    std::pair best(space.Squared(voxel, all[0]), all[0]);
    const auto consider = [&](std::int64_t site)
    { best = std::min(best, std::pair(space.Squared(voxel, site), site)); };
    // Any site bounds the search. A neighbour's bounds it well.
    if (sites[voxel])
      consider(voxel);
    for (std::int64_t axis = 0, stride = 1; axis < static_cast<std::int64_t>(space.size.size());
         stride *= space.size[axis++])
      if (space.weight[axis] > 0 && voxel / stride % space.size[axis] > 0)
        consider(nearest[voxel - stride]);

    const Box box(space,
                  voxel,
                  [&](std::size_t axis) {
                    return static_cast<std::int64_t>(
                      std::min<long double>(1e9, std::sqrt(best.first) / space.weight[axis] + 1e-6));
                  });
    const std::int64_t inBox = Count(box.sides);
    if (inBox < static_cast<std::int64_t>(all.size()))
    {
      for (std::int64_t number = 0; number < inBox; ++number)
        if (sites[box[number]])
          consider(box[number]);
    }
    else
      std::for_each(all.begin(), all.end(), consider);
    nearest[voxel] = best.second;
  }
  return nearest;
}

Mask
Contour(const Space & space, const Mask & foreground)
{
  Mask contour(foreground.size());
  for (std::int64_t voxel = 0; voxel < Count(space.size); ++voxel)
  {
    if (!foreground[voxel])
      continue;
    const Box box(space, voxel, [](std::size_t) { return 1; });
    for (std::int64_t number = 0; number < Count(box.sides) && !contour[voxel]; ++number)
      contour[voxel] = !foreground[box[number]];
  }
  return contour;
}
} // namespace gpudistance::test
