#include "base/Metric.h"
#include "base/Axes.h"
#include "base/Message.h"
#include "gpudistance/Error.h"

#include <cmath>

namespace gpudistance
{
namespace
{
/** An axis must leave the others' line or plane by an angle whose sine is at least this. */
constexpr double LeastSine = 0.01;
} // namespace

double
Metric::Height(int axis) const
{
  const double leaning = xy * yz - xz;
  const double inverse[] = { 1 / weight[0] + xy * xy / weight[1] + leaning * leaning / weight[2],
                             1 / weight[1] + yz * yz / weight[2],
                             1 / weight[2] };
  return 1 / std::sqrt(inverse[axis]);
}

double
CosineBetween(const Directions & directions, int one, int other)
{
  if (static_cast<std::size_t>(Max(one, other)) >= directions.size())
    return 0;
  const std::vector<double> &a = directions[one], &b = directions[other];
  const double cosine = Dot(a, b) / std::sqrt(Dot(a, a) * Dot(b, b));
  return std::abs(cosine) > LargestCosine ? cosine : 0;
}

bool
IsSheared(const Directions & directions, const std::vector<int> & axes)
{
  for (std::size_t a = 0; a < axes.size(); ++a)
    for (std::size_t b = 0; b < a; ++b)
      if (CosineBetween(directions, axes[a], axes[b]) != 0)
        return true;
  return false;
}

Metric
MakeMetric(const std::vector<double> & spacing, const Directions & directions, const std::vector<int> & axes)
{
  if (axes.size() > MostSpatialAxes)
    throw InvalidArgument(Message("the image is sheared and has ",
                                  axes.size(),
                                  " spatial axes, but a sheared grid is measured exactly on at most three; resample "
                                  "it, or measure along fewer axes"));
  const auto cosine = [&](std::size_t a, std::size_t b)
  { return b < axes.size() ? CosineBetween(directions, axes[a], axes[b]) : 0; };
  const auto side = [&](std::size_t place) { return place < axes.size() ? spacing[axes[place]] : 1; };
  // The Cholesky factors of the cosines.
  const double xy = cosine(0, 1), xz = cosine(0, 2), yy = 1 - xy * xy;
  const double yz = (cosine(1, 2) - xy * xz) / yy, zz = 1 - xz * xz - yz * yz * yy;
  if (!(yy >= LeastSine * LeastSine && zz >= LeastSine * LeastSine))
    throw InvalidArgument("the image's axes are nearly parallel or lie in one plane; correct its directions");
  return { { side(0) * side(0), side(1) * side(1) * yy, side(2) * side(2) * zz },
           xy * side(1) / side(0),
           xz * side(2) / side(0),
           yz * side(2) / side(1) };
}
} // namespace gpudistance
