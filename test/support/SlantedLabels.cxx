#include "support/SlantedLabels.h"

#include <numeric>

namespace gpudistance::test
{
namespace
{
Extents
SmallSize(Random & random)
{
  Extents size(OneOf<std::size_t>(random, { 1, 2, 2, 3, 3, 3, 3, 4 }));
  const Extents usual{ 100, 20, 8, 4 };
  for (std::int64_t & side : size)
    side = Between(random, 1, usual[size.size() - 1]);
  // One axis may pass a word of bits.
  std::int64_t & longest = size[Between(random, 0, static_cast<std::int64_t>(size.size()) - 1)];
  if (Count(size) / longest < 12)
    longest = Between(random, 1, 70);
  return size;
}
} // namespace

SlantedLabels::SlantedLabels(Random & random, Slant slant, const Extents & given)
  : RandomLabels(random, given.empty() ? SmallSize(random) : given)
{
  directions.assign(size.size(), Values(size.size()));
  const auto rank = static_cast<std::int64_t>(size.size());
  const std::int64_t leaning = Between(random, 0, rank - 1);
  const std::int64_t towards = (leaning + Between(random, 1, std::max<std::int64_t>(1, rank - 1))) % rank;
  for (std::int64_t axis = 0; axis < rank; ++axis)
  {
    Values & way = directions[axis];
    for (std::int64_t other = 0; other < rank; ++other)
      if (slant == Slant::Any ? other < axis : slant == Slant::Tilt && axis == leaning && other == towards)
        way[other] = OneOf<double>(random, { -1.1, -0.36397, 0.017, 0.21, 0.577, 1.3 });
    way[axis] = 1;
    const double length = std::sqrt(std::inner_product(way.begin(), way.end(), way.begin(), 0.0));
    for (double & part : way)
      part /= length;
  }
  // Axes that are perpendicular but for rounding count as perpendicular, and brute force does not know that rule.
  for (std::int64_t a = 0; a < rank; ++a)
    for (std::int64_t b = 0; b < a; ++b)
      if (const double cosine =
            std::inner_product(directions[a].begin(), directions[a].end(), directions[b].begin(), 0.0);
          cosine != 0 && std::abs(cosine) < 2e-4)
      {
        directions[a].assign(rank, 0);
        directions[a][a] = 1;
      }
}

Place
SlantedLabels::Offset(std::int64_t voxel, std::int64_t site) const
{
  Place offset{};
  for (std::size_t axis = 0; axis < size.size(); ++axis)
    offset[axis] = static_cast<long double>(positions[voxel][axis] - positions[site][axis]);
  return offset;
}

Place
SlantedLabels::Offset(std::int64_t voxel, const Crossing & crossing) const
{
  Place offset = Offset(voxel, crossing.voxels[0]);
  offset[crossing.axis] -= crossing.fraction;
  return offset;
}

double
SlantedLabels::Square(const Place & offset, const Margins * margins) const
{
  Place inSpace{};
  for (std::size_t axis = 0; axis < size.size(); ++axis)
    if (offset[axis] != 0)
    {
      const double unit = margins == nullptr ? 1 : std::abs((offset[axis] > 0 ? margins->high : margins->low)[axis]);
      if (isBatch[axis] || unit == 0)
        return std::numeric_limits<double>::infinity();
      const long double length = offset[axis] * spacing[axis] / unit;
      for (std::size_t k = 0; k < size.size(); ++k)
        inSpace[k] += length * directions[axis][k];
    }
  return static_cast<double>(std::inner_product(inSpace.begin(), inSpace.end(), inSpace.begin(), 0.0L));
}

std::vector<Crossing>
SlantedLabels::Crossings(const Values & kinds) const
{
  std::vector<Crossing> crossings;
  std::int64_t stride = 1;
  for (std::size_t axis = 0; axis < size.size(); stride *= size[axis++])
    for (std::int64_t voxel = 0; voxel < Count(size) && !isBatch[axis]; ++voxel)
      if (positions[voxel][axis] > 0 && kinds[voxel] != kinds[voxel - stride])
        crossings.push_back({ { voxel - stride, voxel }, axis, 0.5 });
  return crossings;
}
} // namespace gpudistance::test
