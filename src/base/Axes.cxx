#include "base/Axes.h"
#include "base/Message.h"
#include "base/Metric.h"
#include "gpudistance/Error.h"

#include <algorithm>
#include <numeric>

namespace gpudistance
{
namespace
{
/** The axes whose length is not 1. */
std::vector<int>
LongAxes(const Extents & size)
{
  std::vector<int> axes;
  for (std::size_t axis = 0; axis < size.size(); ++axis)
    if (size[axis] != 1)
      axes.push_back(static_cast<int>(axis));
  return axes;
}
} // namespace

double
Dot(const std::vector<double> & a, const std::vector<double> & b)
{
  const auto count = static_cast<std::ptrdiff_t>(std::min(a.size(), b.size()));
  return std::inner_product(a.begin(), a.begin() + count, b.begin(), 0.0);
}

std::optional<std::vector<int>>
AxesFor(std::size_t count, const Extents & size)
{
  std::vector<int> axes = LongAxes(size);
  if (axes.size() == count)
    return axes;
  if (axes.size() > count || count > size.size())
    return std::nullopt;

  // The list must cover consecutive axes that include every long axis. If no axis is long, any choice will do.
  const int rank = static_cast<int>(size.size()), width = static_cast<int>(count);
  const int earliest = axes.empty() ? 0 : std::max(0, axes.back() + 1 - width);
  const int latest = axes.empty() ? 0 : std::min(axes.front(), rank - width);
  if (earliest != latest)
    return std::nullopt;
  axes.resize(count);
  std::iota(axes.begin(), axes.end(), earliest);
  return axes;
}

void
CheckSpatialAxes(const Extents & size, const OptionNames & names)
{
  const std::vector<int> axes = LongAxes(size);
  if (const std::size_t span = axes.empty() ? 0 : axes.back() - axes.front() + 1; span > MostSpatialAxes)
    throw InvalidArgument(Message("the image has ",
                                  span,
                                  " axes, and only three can be space; if it is a batch, has channels or is a time "
                                  "series, ",
                                  names.chooseAxes));
}

std::string
DescribeShear(const Directions & directions)
{
  for (int a = 0; a < static_cast<int>(directions.size()); ++a)
    for (int b = 0; b < a; ++b)
      if (CosineBetween(directions, a, b) != 0)
        return Message("the image is sheared (its axes ", b, " and ", a, " are not perpendicular)");
  return "";
}
} // namespace gpudistance
