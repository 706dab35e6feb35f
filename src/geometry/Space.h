// The grid of a job that works voxel by voxel: up to three spatial axes, which come first, and then a batch.
#ifndef gpudistance_geometry_Space_h
#define gpudistance_geometry_Space_h

#include "base/AxisOrder.h"
#include "base/Metric.h"
#include "steps/SiteBits.h"

namespace gpudistance
{
/** In units of a margin, this step is so long that no shear can bring its voxel within the margin. */
constexpr double ForbiddenStep = 1e9;

/** The cost of an offset, which is a voxel's position minus a site's, is its squared length. */
struct Space
{
  /** The spatial axes must be sorted by SpatialAxesFirst(), and a step along each has the length of its spacing, in
   * this `unit`. An axis between them that is not measured gets ForbiddenStep. */
  explicit Space(const Domain & domain, double unit = 1);

  /** The image, whose rows run along axis 0. */
  Rows rows;
  /** It is 1 for a missing axis. */
  int size[3]{ 1, 1, 1 };
  std::int64_t items = 1;
  /** The angles between the axes, as the metric of a grid with a spacing of 1. */
  Metric angles;
  /** For each axis, the length of one step for a negative offset, and for a positive one. */
  double step[3][2]{ { 1, 1 }, { 1, 1 }, { 1, 1 } };

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  Length(int axis, double offset) const
  {
    return offset * (offset > 0 ? step[axis][1] : step[axis][0]);
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  Cost(double x, double y, double z) const
  {
    return angles.Square(Length(0, x), Length(1, y), Length(2, z));
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  Stride(int axis) const
  {
    return std::int64_t{ axis > 0 ? size[0] : 1 } * (axis > 1 ? size[1] : 1);
  }

  [[nodiscard]] bool
  IsSymmetric() const
  {
    return step[0][0] == step[0][1] && step[1][0] == step[1][1] && step[2][0] == step[2][1];
  }

  /** Writes the y and z of a row to `position[1]` and `position[2]`, and returns its item of the batch. */
  GPUDISTANCE_SHARED_INLINE std::int64_t
  Locate(std::int64_t row, int (&position)[3]) const
  {
    const std::int64_t slice = row / size[1], item = slice / size[2];
    position[1] = static_cast<int>(row - slice * size[1]);
    position[2] = static_cast<int>(slice - item * size[2]);
    return item;
  }
};

/** Returns the order for a Space: that of the image's memory, with the spatial axes that are longer than 1 first. If
 * two of three are sheared, the third comes first. Throws if there are more than three, and names the `job`. */
AxisOrder
SpatialAxesFirst(const Domain & domain, const Layout & image, const char * job);
} // namespace gpudistance

#endif
