// An array that Python has lent through DLPack, as the engine sees it.
#ifndef gpudistance_python_Array_h
#define gpudistance_python_Array_h

#include "gpudistance/View.h"

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

namespace gpudistance::python
{
namespace nb = nanobind;

class Array
{
public:
  /** `name` is the argument's name, for errors. The engine's x is the array's last axis or, with `xIsFirst`, its first
   * axis, as in nibabel. An output is also taken as read-only here, since the package has checked that it is not. */
  Array(const nb::ndarray<nb::ro> & array, const char * name, bool xIsFirst);

  /** One item of a batch, which keeps its axes. `axis` counts from the array's last, which is 0. */
  [[nodiscard]] Array
  Item(std::size_t axis, std::int64_t index) const;

  /** The view's axis 0 is x. */
  [[nodiscard]] const View &
  GetView() const
  {
    return m_View;
  }

  /** The view of indices or offsets. The array's first axis holds the components, which the engine wants before x. */
  [[nodiscard]] View
  GetComponents() const;

  /** Whether the view's strides grow from x on, as in C order. Axes of length 1 and broadcast axes do not count. */
  [[nodiscard]] bool
  IsInOrder() const;

  /** Whether the two arrays' ranges of addresses overlap. Even then they may have no element in common. */
  [[nodiscard]] bool
  MayOverlap(const Array & other) const;

  /** Whether two elements may have one address, as after broadcasting. */
  [[nodiscard]] bool
  MayOverlapItself() const;

private:
  nb::ndarray<nb::ro> m_Lent;
  View m_View;
  std::uintptr_t m_Begin = 0;
  std::uintptr_t m_End = 0;
  bool m_XIsFirst;
};
} // namespace gpudistance::python

#endif
