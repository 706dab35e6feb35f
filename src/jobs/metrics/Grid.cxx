#include "jobs/metrics/Grid.h"
#include "base/Axes.h"
#include "base/Message.h"
#include "gpudistance/Error.h"

#include <algorithm>
#include <cmath>
#include <iomanip>

namespace gpudistance
{
namespace
{
using Vector = Grid::Vector;

/** Formats numbers with the 7 digits of a file's float32, and writes -0 as 0. */
std::string
Rounded(const Vector & numbers, const char * between)
{
  std::vector<std::string> texts;
  for (const double number : numbers)
    texts.push_back(Message(std::setprecision(7), number + 0.0));
  return Join(texts, between);
}

Directions
Identity(std::size_t rank)
{
  Directions directions(rank, Vector(rank));
  for (std::size_t axis = 0; axis < rank; ++axis)
    directions[axis][axis] = 1;
  return directions;
}

void
AddMultiple(Vector & sum, double factor, const Vector & more)
{
  for (std::size_t k = 0; k < sum.size(); ++k)
    sum[k] += factor * more[k];
}

/** Returns the directions of the coordinates inside a plane. These are the first axes of space if the plane lies in
 * them, as for an axial slice that was saved as a 2-D file. Otherwise they are the plane's own axes. */
Directions
BasisOf(const Directions & plane)
{
  const auto leavesThem = [&](const Vector & way)
  {
    return std::any_of(way.begin() + static_cast<std::ptrdiff_t>(plane.size()),
                       way.end(),
                       [](double part) { return std::abs(part) > LargestCosine; });
  };
  if (std::any_of(plane.begin(), plane.end(), leavesThem))
    return plane;
  Directions basis = Identity(plane.front().size());
  basis.resize(plane.size());
  return basis;
}
} // namespace

Grid::Grid(const ConstView & view, const std::optional<Placement> & given, const char * title)
  : name(title)
  , size(view.size)
  , spacing(view.spacing)
  , placement(given.value_or(Placement{ Vector(size.size()), Identity(size.size()) }))
{
  const std::size_t rank = size.size();
  spacing.resize(rank, 1);
  const Directions & directions = placement.directions;
  if (placement.origin.size() != rank || directions.size() != rank ||
      std::any_of(directions.begin(), directions.end(), [&](const Vector & way) { return way.size() != rank; }))
    throw InvalidArgument(Message("the ", name, "'s origin and directions do not fit its ", rank, " axes"));
}

Vector
Grid::Step(std::size_t axis) const
{
  Vector step(size.size());
  AddMultiple(step, spacing[axis], placement.directions[axis]);
  return step;
}

Vector
Grid::InVoxels(const Vector & displacement) const
{
  // Gauss-Jordan elimination.
  const std::size_t rank = size.size();
  std::vector<Vector> rows(rank);
  for (std::size_t axis = 0; axis <= rank; ++axis)
  {
    const Vector column = axis < rank ? Step(axis) : displacement;
    for (std::size_t row = 0; row < rank; ++row)
      rows[row].push_back(column[row]);
  }
  for (std::size_t k = 0; k < rank; ++k)
  {
    for (std::size_t row = k + 1; row < rank; ++row)
      if (std::abs(rows[row][k]) > std::abs(rows[k][k]))
        rows[k].swap(rows[row]);
    for (std::size_t row = 0; row < rank; ++row)
      for (std::size_t column = rank; column > k && row != k; --column)
        rows[row][column] -= rows[row][k] / rows[k][k] * rows[k][column];
  }
  Vector voxels(rank);
  for (std::size_t k = 0; k < rank; ++k)
    voxels[k] = rows[k][rank] / rows[k][k];
  return voxels;
}

bool
Grid::HasOriginZero() const
{
  return std::all_of(placement.origin.begin(), placement.origin.end(), [](double part) { return part == 0; });
}

bool
Grid::LiftInto(const Grid & higher)
{
  const std::size_t rank = size.size();
  Directions plane = higher.placement.directions, lifted;
  std::vector<std::size_t> thinAxes;
  for (std::size_t axis = higher.size.size(); axis-- > 0 && plane.size() > rank;)
    if (higher.size[axis] == 1)
    {
      plane.erase(plane.begin() + static_cast<std::ptrdiff_t>(axis));
      thinAxes.push_back(axis);
    }
  if (plane.size() > rank)
    return false;

  const Directions basis = BasisOf(plane);
  Vector origin = higher.placement.origin;
  for (std::size_t axis = 0; axis < rank; ++axis)
  {
    AddMultiple(origin, placement.origin[axis] - Dot(higher.placement.origin, basis[axis]), basis[axis]);
    Vector & way = lifted.emplace_back(origin.size());
    for (std::size_t k = 0; k < rank; ++k)
      AddMultiple(way, placement.directions[axis][k], basis[k]);
  }
  for (const std::size_t axis : thinAxes)
  {
    size.push_back(1);
    spacing.push_back(higher.spacing[axis]);
    lifted.push_back(higher.placement.directions[axis]);
  }
  placement = { origin, lifted };
  return true;
}

std::string
Grid::Text() const
{
  std::vector<std::string> ways;
  for (const Vector & way : placement.directions)
    ways.push_back("(" + Rounded(way, ", ") + ")");
  return Message("size ",
                 Join(size, " x "),
                 ", spacing ",
                 Rounded(spacing, " x "),
                 ", origin (",
                 Rounded(placement.origin, ", "),
                 "), axes ",
                 Join(ways, " "));
}
} // namespace gpudistance
