#include "base/AxisOrder.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <tuple>

namespace gpudistance
{
AxisOrder::AxisOrder(const Layout & image, const std::vector<bool> & measured)
  : m_Axes(image.rank)
{
  std::iota(m_Axes.begin(), m_Axes.end(), 0);
  // The stride of an axis of length 1 says nothing about the order.
  const auto key = [&](int axis)
  { return std::tuple(!measured[axis], image.size[axis] == 1, std::abs(image.stride[axis]), axis); };
  std::sort(m_Axes.begin(), m_Axes.end(), [&](int a, int b) { return key(a) < key(b); });
}

AxisOrder::AxisOrder(const Layout & image)
  : AxisOrder(image, std::vector<bool>(image.rank, true))
{
}

AxisOrder
AxisOrder::ForResult(const Layout & image)
{
  // A row of fewer voxels fills less than half a word of bits.
  constexpr std::int64_t shortestRow = 16;
  AxisOrder order(image);
  std::vector<int> & axes = order.m_Axes;
  const auto end = std::partition_point(axes.begin(), axes.end(), [&](int axis) { return image.size[axis] > 1; });
  if (end != axes.begin() && image.size[axes.front()] < shortestRow &&
      image.size[*std::min_element(axes.begin(), end)] >= shortestRow)
    std::sort(axes.begin(), end);
  return order;
}

AxisOrder
AxisOrder::Unchanged(int rank)
{
  return AxisOrder(SizedLayout(Extents(rank, 1)));
}

AxisOrder
AxisOrder::Swapped(int place, int other) const
{
  AxisOrder swapped = *this;
  std::swap(swapped.m_Axes[place], swapped.m_Axes[other]);
  return swapped;
}

AxisOrder
AxisOrder::Inverse() const
{
  AxisOrder inverse = *this;
  for (std::size_t place = 0; place < m_Axes.size(); ++place)
    inverse.m_Axes[m_Axes[place]] = static_cast<int>(place);
  return inverse;
}

Domain
AxisOrder::Apply(const Domain & domain) const
{
  return { Apply(domain.size),
           Apply(domain.spacing),
           Apply(domain.measured),
           domain.directions.empty() ? Directions{} : Apply(domain.directions) };
}

Layout
AxisOrder::Apply(const Layout & image) const
{
  Layout sorted = image;
  sorted.dense = true;
  std::int64_t step = 1;
  for (int place = 0; place < image.rank; step *= sorted.size[place++])
  {
    sorted.size[place] = image.size[m_Axes[place]];
    sorted.stride[place] = sorted.size[place] == 1 ? step : image.stride[m_Axes[place]];
    sorted.dense = sorted.dense && sorted.stride[place] == step;
  }
  return sorted;
}
} // namespace gpudistance
