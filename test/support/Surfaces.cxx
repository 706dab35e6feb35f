#include "support/Surfaces.h"

#include <algorithm>
#include <numeric>

namespace gpudistance::test
{
namespace
{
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
} // namespace

std::vector<SurfaceMetrics>
SurfaceRouteTest::Compare(TestImage reference, TestImage prediction, const SurfaceOptions & options)
{
  std::vector<SurfaceMetrics> metrics(1);
  SurfaceDistances(Placed(reference, engine.route.input).view,
                   Placed(prediction, engine.route.output).view,
                   metrics,
                   options,
                   engine.context);
  return metrics;
}

RandomLabels
RandomPrediction(Random & random, const RandomLabels & reference, bool isMoved, SurfaceOptions & options)
{
  if (isMoved)
    return PlaceAnywhere(random, reference, options);
  RandomLabels prediction(random, reference.size);
  prediction.spacing = reference.spacing;
  return prediction;
}
} // namespace gpudistance::test
