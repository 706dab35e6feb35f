// Derives marching cubes' areas. In a cell, the surface cuts off each face-connected group of the fewer voxels, be they
// inside or outside, with a polygon whose vertices lie half-way to the group's other neighbours. A polygon that is not
// flat is cut into the triangles that have the largest area in a cube. That choice is the classic table's, and so gives
// the areas of DeepMind's `surface-distance` for any spacing.
#include "jobs/metrics/CornerAreas.h"
#include "steps/SiteBits.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace gpudistance
{
namespace
{
/** A place or a direction in a cell whose voxels' centres are 1 apart. */
using Vector = std::array<double, MostAreaAxes>;

/** The flat pieces of a surface. Each is its normal, with the piece's area as its length. */
using Pieces = std::vector<Vector>;

constexpr double HalfWay = 0.5;

/** `faces` has the area of a voxel's face across each axis. */
double
Area(const Pieces & pieces, const Vector & faces)
{
  double area = 0;
  for (const Vector & normal : pieces)
    area += std::sqrt(std::pow(normal[0] * faces[0], 2) + std::pow(normal[1] * faces[1], 2) +
                      std::pow(normal[2] * faces[2], 2));
  return area;
}

Vector
Triangle(const Vector & a, const Vector & b, const Vector & c)
{
  const auto part = [&](int u, int v) { return ((b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])) / 2; };
  return { part(1, 2), part(2, 0), part(0, 1) };
}

/** Cuts the polygon of the vertices from `first` to `last` into the triangles with the largest area. */
Pieces
Triangulate(const std::vector<Vector> & vertices, std::size_t first, std::size_t last)
{
  constexpr Vector cube{ 1, 1, 1 };
  Pieces best;
  for (std::size_t tip = first + 1; tip < last; ++tip)
  {
    Pieces pieces = Triangulate(vertices, first, tip);
    for (const Vector & piece : Triangulate(vertices, tip, last))
      pieces.push_back(piece);
    pieces.push_back(Triangle(vertices[first], vertices[tip], vertices[last]));
    if (Area(pieces, cube) > Area(best, cube))
      best = std::move(pieces);
  }
  return best;
}

/** Returns the surface through a group's vertices, which may come in any order. */
Pieces
Span(std::vector<Vector> vertices, int rank)
{
  if (rank == 1)
    return { { 1, 0, 0 } };
  if (rank == 2)
    return { { vertices[1][1] - vertices[0][1], vertices[1][0] - vertices[0][0], 0 } };
  // Two vertices follow each other if they lie on one face of the cell.
  for (auto placed = vertices.begin(); placed + 1 < vertices.end(); ++placed)
  {
    const auto follows = [&](const Vector & next)
    {
      const auto isShared = [&](int axis) { return next[axis] == (*placed)[axis] && next[axis] != HalfWay; };
      return isShared(0) || isShared(1) || isShared(2);
    };
    std::iter_swap(placed + 1, std::find_if(placed + 1, vertices.end(), follows));
  }
  return Triangulate(vertices, 0, vertices.size() - 1);
}

Pieces
SurfaceOf(unsigned int pattern, int rank)
{
  const int voxels = 1 << rank;
  if (2 * CountBits(pattern) > voxels)
    pattern ^= (1U << voxels) - 1;
  Pieces pieces;
  for (unsigned int left = pattern; left != 0;)
  {
    std::vector<Vector> vertices;
    for (unsigned int reached = 1U << TrailingZeros(left); (reached & left) != 0;)
    {
      const int voxel = TrailingZeros(reached & left);
      left ^= 1U << voxel;
      for (int axis = 0; axis < rank; ++axis)
        if (const unsigned int neighbour = 1U << (voxel ^ 1 << axis); (pattern & neighbour) != 0)
          reached |= neighbour;
        else
        {
          Vector & vertex = vertices.emplace_back();
          for (int k = 0; k < rank; ++k)
            vertex[k] = k == axis ? HalfWay : voxel >> k & 1;
        }
    }
    for (const Vector & piece : Span(vertices, rank))
      pieces.push_back(piece);
  }
  return pieces;
}

/** Returns the surface of each pattern, for each number of axes. */
std::array<std::vector<Pieces>, MostAreaAxes>
AllSurfaces()
{
  std::array<std::vector<Pieces>, MostAreaAxes> surfaces;
  for (int rank = 1; rank <= MostAreaAxes; ++rank)
    for (unsigned int pattern = 0; pattern < 1U << (1 << rank); ++pattern)
      surfaces[rank - 1].push_back(SurfaceOf(pattern, rank));
  return surfaces;
}
} // namespace

std::vector<double>
CornerAreas(const std::vector<double> & spacing)
{
  static const auto surfaces = AllSurfaces();
  Vector faces{ 1, 1, 1 };
  for (std::size_t axis = 0; axis < spacing.size(); ++axis)
    for (std::size_t other = 0; other < spacing.size(); ++other)
      faces[axis] *= other == axis ? 1 : spacing[other];
  std::vector<double> areas;
  for (const Pieces & pieces : surfaces[spacing.size() - 1])
    areas.push_back(Area(pieces, faces));
  return areas;
}
} // namespace gpudistance
