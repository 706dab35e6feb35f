// Derives marching cubes' areas. In a cell, the surface cuts off each face-connected group of the fewer voxels, be they
// inside or outside, with a polygon whose vertices lie half-way to the group's other neighbours. A polygon that is not
// flat is cut into the triangles that have the largest area in a cube. That choice is the classic table's, and so gives
// the areas of DeepMind's `surface-distance` for any spacing. Some polygons have several such cuts, whose areas differ
// only on a sheared grid. There the smallest counts, so that the order of the axes does not matter.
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

double
Area(const Pieces & pieces, const Metric & metric)
{
  // A voxel is a box with these sides, sheared. A shear keeps volumes, so it maps normals by its inverse transpose.
  const Vector sides{ std::sqrt(metric.weight[0]), std::sqrt(metric.weight[1]), std::sqrt(metric.weight[2]) };
  const Vector faces{ sides[1] * sides[2], sides[0] * sides[2], sides[0] * sides[1] };
  double area = 0;
  for (Vector normal : pieces)
  {
    normal[1] -= metric.xy * normal[0];
    normal[2] -= metric.xz * normal[0] + metric.yz * normal[1];
    area += std::sqrt(std::pow(normal[0] * faces[0], 2) + std::pow(normal[1] * faces[1], 2) +
                      std::pow(normal[2] * faces[2], 2));
  }
  return area;
}

Vector
Triangle(const Vector & a, const Vector & b, const Vector & c)
{
  const auto part = [&](int u, int v) { return ((b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])) / 2; };
  return { part(1, 2), part(2, 0), part(0, 1) };
}

bool
IsBetterCut(const Pieces & cut, const Pieces & best, const Metric & metric)
{
  constexpr Metric cube;
  constexpr double rounding = 1e-9;
  const double gain = Area(cut, cube) - Area(best, cube);
  return metric.IsSheared() && std::abs(gain) < rounding ? Area(cut, metric) < Area(best, metric) : gain > 0;
}

/** Cuts the polygon of the vertices from `first` to `last` into triangles. */
Pieces
Triangulate(const std::vector<Vector> & vertices, std::size_t first, std::size_t last, const Metric & metric)
{
  Pieces best;
  for (std::size_t tip = first + 1; tip < last; ++tip)
  {
    Pieces pieces = Triangulate(vertices, first, tip, metric);
    for (const Vector & piece : Triangulate(vertices, tip, last, metric))
      pieces.push_back(piece);
    pieces.push_back(Triangle(vertices[first], vertices[tip], vertices[last]));
    if (IsBetterCut(pieces, best, metric))
      best = std::move(pieces);
  }
  return best;
}

/** Returns the surface through a group's vertices, which may come in any order. */
Pieces
Span(std::vector<Vector> vertices, int rank, const Metric & metric)
{
  if (rank == 1)
    return { { 1, 0, 0 } };
  if (rank == 2)
    return { { vertices[1][1] - vertices[0][1], vertices[0][0] - vertices[1][0], 0 } };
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
  return Triangulate(vertices, 0, vertices.size() - 1, metric);
}

Pieces
SurfaceOf(unsigned int pattern, int rank, const Metric & metric)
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
    for (const Vector & piece : Span(vertices, rank, metric))
      pieces.push_back(piece);
  }
  return pieces;
}

/** Returns the surface of each pattern. */
std::vector<Pieces>
AllSurfaces(int rank, const Metric & metric = {})
{
  std::vector<Pieces> surfaces(std::size_t{ 1 } << (1 << rank));
  for (unsigned int pattern = 0; pattern < surfaces.size(); ++pattern)
    surfaces[pattern] = SurfaceOf(pattern, rank, metric);
  return surfaces;
}
} // namespace

std::vector<double>
CornerAreas(const Metric & metric, std::size_t rank)
{
  static const std::vector<Pieces> upright[] = { AllSurfaces(1), AllSurfaces(2), AllSurfaces(3) };
  const auto sheared = metric.IsSheared() ? AllSurfaces(static_cast<int>(rank), metric) : std::vector<Pieces>();
  std::vector<double> areas;
  for (const Pieces & pieces : metric.IsSheared() ? sheared : upright[rank - 1])
    areas.push_back(Area(pieces, metric));
  return areas;
}

std::array<double, MostAreaAxes>
FaceAreas(const Metric & metric)
{
  return { Area({ { 1, 0, 0 } }, metric), Area({ { 0, 1, 0 } }, metric), Area({ { 0, 0, 1 } }, metric) };
}
} // namespace gpudistance
