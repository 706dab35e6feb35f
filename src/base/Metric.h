// Lengths on a grid of up to three axes, which need not be perpendicular.
#ifndef gpudistance_base_Metric_h
#define gpudistance_base_Metric_h

#include "base/HostDevice.h"
#include "gpudistance/View.h"

namespace gpudistance
{
/** Both ends are included. */
struct Interval
{
  double low;
  double high;

  /** Returns the least magnitude of its numbers. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  Gap() const
  {
    return Max(Max(low, -high), 0.0);
  }

  /** Returns the interval of a number from this one plus `factor` times a number from `other`. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Interval
  Plus(double factor, Interval other) const
  {
    return { low + factor * (factor < 0 ? other.high : other.low),
             high + factor * (factor < 0 ? other.low : other.high) };
  }
};

/** Gives the squared length of a step of (x, y, z) voxels, as a sum of three squares: along the rows, across the rows
 * within a slice, and across the slices. A grid with fewer axes has steps of 0 on the others. */
struct Metric
{
  /** The squared distances between neighbours in a row, between neighbouring rows, and between neighbouring slices. */
  double weight[3]{ 1, 1, 1 };
  /** How many voxels a step along y moves along the rows, and a step along z. */
  double xy = 0, xz = 0;
  /** How many rows a step along z moves within a slice. */
  double yz = 0;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  IsSheared() const
  {
    return xy != 0 || xz != 0 || yz != 0;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  Square(double x, double y, double z) const
  {
    return Sum(x + xy * y + xz * z, y + yz * z, z);
  }

  /** Returns at most the square of any step in a box, but for rounding. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  LeastSquare(Interval x, Interval y, Interval z) const
  {
    return Sum(x.Plus(xy, y).Plus(xz, z).Gap(), y.Plus(yz, z).Gap(), z.Gap());
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  Sum(double alongRow, double inSlice, double across) const
  {
    return weight[0] * alongRow * alongRow + weight[1] * inSlice * inSlice + weight[2] * across * across;
  }

  /** Returns the distance between neighbouring planes of voxels across an axis. Without shear, that is its spacing. */
  [[nodiscard]] double
  Height(int axis) const;
};

/** Returns the cosine between two axes. It is 0 for axes that count as perpendicular, or that have no direction. */
double
CosineBetween(const Directions & directions, int one, int other);

/** Returns whether any two of these axes are not perpendicular. */
bool
IsSheared(const Directions & directions, const std::vector<int> & axes);

/** Returns the metric whose x, y and z are these axes of an image. The spacing has a number for each of the image's
 * axes. Throws if there are more than three axes, or if their directions do not span as many dimensions. */
Metric
MakeMetric(const std::vector<double> & spacing, const Directions & directions, const std::vector<int> & axes);
} // namespace gpudistance

#endif
