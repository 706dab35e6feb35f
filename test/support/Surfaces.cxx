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

void
ShearPlacements(Random & random, std::size_t rank, SurfaceOptions & options)
{
  // Each of the space's axes leans towards the earlier ones, or some of them, and keeps its length.
  const auto most = OneOf<double>(random, { 0.4, 1, 2.5 });
  Directions images(rank, Values(rank)), upright = images;
  for (std::size_t axis = 0; axis < rank; ++axis)
  {
    Values & image = images[axis];
    image[axis] = upright[axis][axis] = 1;
    for (std::size_t k = 0; k < axis; ++k)
      if (k + 1 == axis || Chance(random, 0.6))
        image[k] = most * static_cast<double>(Between(random, 300, 1000)) / (Chance(random, 0.5) ? 1000 : -1000);
    const double length = std::sqrt(std::inner_product(image.begin(), image.end(), image.begin(), 0.0));
    for (double & part : image)
      part /= length;
  }
  const auto shear = [&](Values & vector)
  {
    const Values old = std::exchange(vector, Values(rank));
    for (std::size_t axis = 0; axis < rank; ++axis)
      for (std::size_t k = 0; k < rank; ++k)
        vector[k] += old[axis] * images[axis][k];
  };
  for (std::optional<Placement> * placement : { &options.referencePlacement, &options.predictionPlacement })
  {
    *placement = placement->value_or(Placement{ Values(rank, 7), upright });
    shear((*placement)->origin);
    std::for_each((*placement)->directions.begin(), (*placement)->directions.end(), shear);
  }
}

TrueGrid::TrueGrid(const Values & spacing, const std::optional<Placement> & placement)
{
  for (std::size_t axis = 0; axis < spacing.size(); ++axis)
  {
    auto & step = m_Steps.emplace_back(std::max<std::size_t>(3, spacing.size()));
    for (std::size_t k = 0; k < spacing.size(); ++k)
      step[k] = static_cast<long double>(spacing[axis]) * (placement ? placement->directions[axis][k] : k == axis);
  }
}

double
TrueGrid::Between(const Values & a, const Values & b) const
{
  long double square = 0;
  for (std::size_t k = 0; k < m_Steps.size(); ++k)
  {
    long double apart = 0;
    for (std::size_t axis = 0; axis < m_Steps.size(); ++axis)
      apart += (a[axis] - b[axis]) * m_Steps[axis][k];
    square += apart * apart;
  }
  return static_cast<double>(std::sqrt(square));
}

double
TrueGrid::AreaOfFaces(const std::vector<int> & axes, const Values & factors) const
{
  if (axes.size() == 1)
    return std::abs(factors[0]);
  const auto step = [&](std::size_t place, std::size_t k) { return m_Steps[axes[place % 3]][k]; };
  long double square = 0;
  for (std::size_t k = 0; k < m_Steps[0].size(); ++k)
  {
    // In a plane, the faces are edges, and their normals are the edges turned by a right angle.
    long double sum = axes.size() == 2 ? factors[0] * step(1, k) - factors[1] * step(0, k) : 0;
    for (std::size_t face = 0; face < 3 && axes.size() == 3; ++face)
      sum += factors[face] * (step(face + 1, (k + 1) % 3) * step(face + 2, (k + 2) % 3) -
                              step(face + 1, (k + 2) % 3) * step(face + 2, (k + 1) % 3));
    square += sum * sum;
  }
  return static_cast<double>(std::sqrt(square));
}
} // namespace gpudistance::test
