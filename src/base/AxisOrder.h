// The kernels are fastest along the first axis, so a job whose result does not depend on the order of the axes first
// sorts them by their strides. An array in Fortran order then runs as fast as one in C order.
#ifndef gpudistance_base_AxisOrder_h
#define gpudistance_base_AxisOrder_h

#include "base/Validation.h"

namespace gpudistance
{
class AxisOrder
{
public:
  /** Sorts the measured axes by the image's strides, and puts the batch axes after them, sorted in the same way. */
  AxisOrder(const Layout & image, const std::vector<bool> & measured);

  /** Sorts all the axes by the image's strides. In every order, the axes of length 1 come after the longer ones. */
  explicit AxisOrder(const Layout & image);

  /** The order to compute an image in. It is that of the strides, unless that would make the rows so short that copying
   * the result is quicker. */
  static AxisOrder
  ForResult(const Layout & image);

  static AxisOrder
  Unchanged(int rank);

  /** Returns this order with the axes in two places exchanged. */
  [[nodiscard]] AxisOrder
  Swapped(int place, int other) const;

  /** Returns the axis that has moved to this place. */
  [[nodiscard]] int
  operator[](std::size_t place) const
  {
    return m_Axes[place];
  }

  /** Reorders a list that has one value for each axis. */
  template <typename T>
  [[nodiscard]] std::vector<T>
  Apply(const std::vector<T> & values) const
  {
    std::vector<T> sorted;
    sorted.reserve(m_Axes.size());
    for (const int axis : m_Axes)
      sorted.push_back(values[axis]);
    return sorted;
  }

  /** Returns the order that puts the axes back. */
  [[nodiscard]] AxisOrder
  Inverse() const;

  [[nodiscard]] Domain
  Apply(const Domain & domain) const;

  /** Returns a view of the same pixels. */
  [[nodiscard]] Layout
  Apply(const Layout & image) const;

private:
  std::vector<int> m_Axes;
};
} // namespace gpudistance

#endif
