#include "geometry/Space.h"
#include "base/Message.h"
#include "gpudistance/Grid.h"
#include "transform/Plan.h"

#include <algorithm>

namespace gpudistance
{
Space::Space(const Domain & domain, double unit)
{
  const std::vector<int> active = domain.ActiveAxes();
  Directions directions = domain.directions;
  std::vector<int> axes;
  for (int axis = 0; axis <= (active.empty() ? 0 : active.back()); ++axis)
  {
    axes.push_back(axis);
    size[axis] = static_cast<int>(domain.size[axis]);
    step[axis][0] = step[axis][1] = domain.measured[axis] ? domain.spacing[axis] / unit : ForbiddenStep;
    if (!domain.measured[axis] && !directions.empty())
      directions[axis].clear();
  }
  angles = MakeMetric(std::vector<double>(axes.size(), 1), directions, axes);
  rows = RowsAlong(0, SizedLayout(domain.size));
  std::copy(domain.measured.begin(), domain.measured.end(), rows.measured);
  items = rows.count / Max<std::int64_t>(1, std::int64_t{ size[1] } * size[2]);
}

AxisOrder
SpatialAxesFirst(const Domain & domain, const Layout & image, const char * job)
{
  const std::vector<int> active = domain.ActiveAxes();
  if (active.size() > MostSpatialAxes)
    throw InvalidArgument(Message(
      "the image has ", active.size(), " spatial axes, and ", job, " takes at most three; measure along fewer axes"));
  std::vector<bool> isActive(image.rank);
  for (const int axis : active)
    isActive[axis] = true;
  AxisOrder order(image, isActive);
  for (int place = 1; place < 3 && active.size() == 3 && domain.IsSheared(); ++place)
    if (CosineBetween(domain.directions, order[place], order[0]) == 0 &&
        CosineBetween(domain.directions, order[place], order[3 - place]) == 0)
      return order.Swapped(0, place);
  return order;
}
} // namespace gpudistance
