#include "support/RandomLabels.h"

#include <algorithm>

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
  image.directions = directions;
  return image;
}

bool
RandomLabels::ChooseMargins(Random & random, int kind, MarginOptions & options)
{
  options.overwrite = Chance(random, 0.3);
  options.shell = Chance(random, 0.3);
  const double sign = Chance(random, 0.5) ? 1 : -1;
  const auto any = [&] { return sign * OneOf<double>(random, { 0, 0.5, 1.3, 2, 3, 5, 12, 40 }); };
  const auto anyMargins = [&]
  {
    Margins margins;
    for (std::size_t axis = 0; axis < size.size(); ++axis)
    {
      margins.low.push_back(kind == 0 && axis > 0 ? margins.low[0] : any());
      margins.high.push_back(kind == 2 ? any() : margins.low.back());
    }
    return margins;
  };
  options.margins = anyMargins();
  if (Chance(random, 0.3))
  {
    chosen = { 1, 3, 4 };
    options.labelMargins = { { 1.0, options.margins }, { 3.0, anyMargins() }, { 4.0, options.margins } };
    options.labels.clear();
    options.margins = {};
  }
  return sign > 0;
}

bool
RandomLabels::IsChosen(std::int64_t voxel) const
{
  return chosen.empty() ? values[voxel] != background : std::count(chosen.begin(), chosen.end(), values[voxel]) > 0;
}
} // namespace gpudistance::test
