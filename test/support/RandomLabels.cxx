#include "support/RandomLabels.h"

#include <algorithm>
#include <numeric>

namespace gpudistance::test
{
RandomLabels::RandomLabels(Random & random, Extents given)
  : size(std::move(given))
{
  if (size.empty())
  {
    size.resize(Between(random, 1, 4));
    const Extents usual{ 200, 18, 7, 4 };
    for (std::int64_t & side : size)
      side = Between(random, 1, usual[size.size() - 1]);
    // One axis may pass a word of bits, and a band.
    std::int64_t & longest = size[Between(random, 0, static_cast<std::int64_t>(size.size()) - 1)];
    if (Count(size) / longest < 30)
      longest = Between(random, 1, 75);
  }
  const bool equal = Chance(random, 0.5);
  for (std::size_t axis = 0; axis < size.size(); ++axis)
    spacing.push_back(equal && axis > 0 ? spacing[0] : OneOf<double>(random, { 0.6, 1, 1.3, 2.5 }));
  isBatch.resize(size.size());
  for (std::int64_t voxel = 0; voxel < Count(size); ++voxel)
    positions.push_back(Position(voxel, size));

  values.resize(Count(size), Chance(random, 0.8) ? 0 : 1);
  for (auto boxes = Between(random, 0, 6); boxes > 0; --boxes)
  {
    const Extents a = OneOf(random, positions), b = OneOf(random, positions);
    const auto value = static_cast<double>(Between(random, 0, 4));
    for (std::size_t voxel = 0; voxel < values.size(); ++voxel)
    {
      bool inside = true;
      for (std::size_t k = 0; k < size.size(); ++k)
        inside = inside && (positions[voxel][k] - a[k]) * (positions[voxel][k] - b[k]) <= 0;
      values[voxel] = inside ? value : values[voxel];
    }
  }
  const auto noise = OneOf<double>(random, { 0, 0.01, 0.3 });
  for (double & value : values)
    value = Chance(random, noise) ? static_cast<double>(Between(random, 0, 4)) : value;
}

TestImage
RandomLabels::Image(Random & random) const
{
  const auto type = static_cast<PixelType>(Between(random, 0, static_cast<int>(PixelType::Float16)));
  Values stored = values;
  for (double & value : stored)
    value = value == 0 && Chance(random, 0.5) ? -0.0 : value;
  TestImage image(type, size, stored, Chance(random, 0.5) ? &random : nullptr);
  image.spacing = spacing;
  return image;
}

bool
RandomLabels::IsChosen(std::int64_t voxel) const
{
  return chosen.empty() ? values[voxel] != background : std::count(chosen.begin(), chosen.end(), values[voxel]) > 0;
}

RandomLabels
PlaceAnywhere(Random & random, const RandomLabels & reference, SurfaceOptions & options)
{
  const std::size_t rank = reference.size.size();
  std::vector<std::size_t> along(rank);
  std::iota(along.begin(), along.end(), 0);
  std::swap(along.front(), along[Between(random, 0, static_cast<std::int64_t>(rank) - 1)]);
  std::rotate(along.begin(), along.begin() + Between(random, 0, 1), along.end());
  Extents size, start(rank), sign;
  Placement & fixed = options.referencePlacement.emplace(Placement{ Values(rank, 7), Directions(rank, Values(rank)) });
  Placement & moved = options.predictionPlacement.emplace(fixed);
  for (std::size_t axis = 0; axis < rank; ++axis)
  {
    const std::size_t k = along[axis];
    size.push_back(Between(random, 1, reference.size[k] + 2));
    sign.push_back(Chance(random, 0.5) ? 1 : -1);
    start[k] = Between(random, -2, reference.size[k]);
    // The reference's axes point along the space's in reverse order.
    fixed.directions[k][rank - 1 - k] = 1;
    moved.directions[axis][rank - 1 - k] = static_cast<double>(sign[axis]);
    moved.origin[rank - 1 - k] += static_cast<double>(start[k]) * reference.spacing[k];
  }
  RandomLabels prediction(random, size);
  for (std::size_t axis = 0; axis < rank; ++axis)
    prediction.spacing[axis] = reference.spacing[along[axis]];
  for (Extents & position : prediction.positions)
  {
    const Extents own = std::exchange(position, start);
    for (std::size_t axis = 0; axis < rank; ++axis)
      position[along[axis]] += sign[axis] * own[axis];
  }
  return prediction;
}
} // namespace gpudistance::test
