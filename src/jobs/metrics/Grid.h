// Where an image's voxels lie in space, and the arithmetic that comparing two such grids needs.
#ifndef gpudistance_jobs_metrics_Grid_h
#define gpudistance_jobs_metrics_Grid_h

#include "gpudistance/Grid.h"

namespace gpudistance
{
struct Grid
{
  using Vector = std::vector<double>;

  /** Without a placement, the origin is 0 and the axes are those of the coordinates. Errors call the image `title`. */
  Grid(const ConstView & view, const std::optional<Placement> & given, const char * title);

  /** The displacement from a voxel to the next along an axis. */
  [[nodiscard]] Vector
  Step(std::size_t axis) const;

  /** Converts a displacement in space to voxels along each axis. The result is not finite if the axes are dependent. */
  [[nodiscard]] Vector
  InVoxels(const Vector & displacement) const;

  [[nodiscard]] bool
  HasOriginZero() const;

  /** Gives this grid the further axes of `higher`, each with length 1, and so lays a 2-D image into the plane of a 3-D
   * image of one slice. Returns false if `higher` has too few axes of length 1. */
  bool
  LiftInto(const Grid & higher);

  /** Describes the grid for an error message. */
  [[nodiscard]] std::string
  Text() const;

  const char * name;
  Extents size;
  Vector spacing;
  Placement placement;
};
} // namespace gpudistance

#endif
