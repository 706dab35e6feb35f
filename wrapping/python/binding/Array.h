// An array that Python has lent through DLPack, as the engine sees it.
#ifndef gpudistance_python_Array_h
#define gpudistance_python_Array_h

#include "gpudistance/View.h"

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

namespace gpudistance::python
{
class Array
{
public:
  /** The package has already refused outputs that are read-only. `name` is the argument's, for errors. */
  Array(const nanobind::ndarray<nanobind::ro> & array, const char * name);

  /** The same array, whose first axis is x instead of its last, as in nibabel. */
  [[nodiscard]] Array
  WithXFirst() const;

  /** One item of a batch, which keeps its axes. `axis` counts from the array's last, which is 0. */
  [[nodiscard]] Array
  Item(std::size_t axis, std::int64_t index) const;

  /** Axis 0 is x, which is the array's last axis unless WithXFirst() made it. */
  [[nodiscard]] const View &
  GetView() const
  {
    return m_View;
  }

  /** For an array with a component of an index along its first axis, which the engine wants before x. */
  [[nodiscard]] View
  GetComponents() const;

  /** Whether the stretches of memory meet. The elements may still all differ. */
  [[nodiscard]] bool
  MayOverlap(const Array & other) const;

  /** Whether two elements may have one address, as after broadcasting. */
  [[nodiscard]] bool
  MayOverlapItself() const;

private:
  nanobind::ndarray<nanobind::ro> m_Lent;
  View m_View;
  std::uintptr_t m_Begin = 0;
  std::uintptr_t m_End = 0;
  bool m_XIsFirst = false;
};
} // namespace gpudistance::python

#endif
