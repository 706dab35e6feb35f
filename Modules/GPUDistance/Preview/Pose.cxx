#include "Preview/Pose.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
Pose
PoseOf(const Geometry & geometry)
{
  Pose pose;
  pose.knowsSides = geometry.dimension == 3 && geometry.whyNoSides.empty();
  if (!pose.knowsSides)
    return pose;
  double best = 0;
  std::array<std::size_t, 3> order = pose.axis;
  do
  {
    double fit = 0;
    for (std::size_t shown = 0; shown < 3; ++shown)
      fit += std::abs(geometry.axes[order[shown]][shown]);
    if (fit > best)
    {
      best = fit;
      pose.axis = order;
    }
  } while (std::next_permutation(order.begin(), order.end()));
  for (std::size_t shown = 0; shown < 3; ++shown)
    pose.isReversed[shown] = geometry.axes[pose.axis[shown]][shown] < 0;
  return pose;
}
} // namespace gpudistance::app
