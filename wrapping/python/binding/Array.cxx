#include "Array.h"
#include "gpudistance/Error.h"

#include <algorithm>
#include <string>
#include <utility>

namespace gpudistance::python
{
namespace
{
template <typename... TPixels>
PixelType
FindType(nb::dlpack::dtype type, const char * name)
{
  const nb::dlpack::dtype half{ static_cast<std::uint8_t>(nb::dlpack::dtype_code::Float), 16, 1 };
  for (const auto & [theirs, ours] :
       { std::pair(half, PixelType::Float16), std::pair(nb::dtype<TPixels>(), PixelTypeOf<TPixels>())... })
    if (type == theirs)
      return ours;
  throw nb::type_error((std::string(name) + " has a dtype that cannot be measured").c_str());
}

Memory
FindMemory(int device, const char * name)
{
  if (device == nb::device::cpu::value || device == nb::device::cuda_host::value)
    return Memory::Host;
  if (device == nb::device::cuda::value || device == nb::device::cuda_managed::value)
    return Memory::Device;
  throw InvalidArgument(std::string(name) + " is neither on the CPU nor on an NVIDIA GPU; move it to one");
}
} // namespace

Array::Array(const nb::ndarray<nb::ro> & array, const char * name, bool xIsFirst)
  : m_Lent(array)
  , m_XIsFirst(xIsFirst)
{
  using std::int16_t, std::int32_t, std::int64_t, std::int8_t, std::uint16_t, std::uint32_t, std::uint64_t,
    std::uint8_t;
  m_View.data = const_cast<void *>(array.data());
  m_View.type = FindType<bool, uint8_t, int8_t, uint16_t, int16_t, uint32_t, int32_t, uint64_t, int64_t, float, double>(
    array.dtype(), name);
  m_View.isBool = array.dtype() == nb::dtype<bool>();
  m_View.memory = FindMemory(array.device_type(), name);
  m_View.size.assign(array.shape_ptr(), array.shape_ptr() + array.ndim());
  m_View.stride.assign(array.stride_ptr(), array.stride_ptr() + array.ndim());
  if (!xIsFirst)
  {
    std::reverse(m_View.size.begin(), m_View.size.end());
    std::reverse(m_View.stride.begin(), m_View.stride.end());
  }
  if (array.size() == 0)
    return;

  m_Begin = reinterpret_cast<std::uintptr_t>(m_View.data);
  m_End = m_Begin + array.itemsize();
  for (std::size_t axis = 0; axis < array.ndim(); ++axis)
    (array.stride(axis) < 0 ? m_Begin : m_End) += (array.shape(axis) - 1) * array.stride(axis) * array.itemsize();
}

Array
Array::Item(std::size_t axis, std::int64_t index) const
{
  Array item = *this;
  View & view = item.m_View;
  const std::size_t own = m_XIsFirst ? view.size.size() - 1 - axis : axis;
  view.size.at(own) = 1;
  if (m_Lent.size() > 0)
    view.data =
      static_cast<char *>(view.data) + index * view.stride[own] * static_cast<std::int64_t>(m_Lent.itemsize());
  return item;
}

View
Array::GetComponents() const
{
  if (m_XIsFirst)
    return m_View;
  // The axes are reversed, so the components are too: the engine's first component is the array's last.
  View view = m_View;
  std::rotate(view.size.rbegin(), view.size.rbegin() + 1, view.size.rend());
  std::rotate(view.stride.rbegin(), view.stride.rbegin() + 1, view.stride.rend());
  if (m_Lent.size() > 0)
    view.data = static_cast<char *>(view.data) +
                (view.size[0] - 1) * view.stride[0] * static_cast<std::int64_t>(m_Lent.itemsize());
  view.stride[0] = -view.stride[0];
  return view;
}

bool
Array::IsInOrder() const
{
  std::int64_t previous = 0;
  for (std::size_t axis = 0; axis < m_View.size.size(); ++axis)
  {
    const std::int64_t stride = m_View.size[axis] > 1 ? std::abs(m_View.stride[axis]) : 0;
    if (stride != 0 && stride < std::exchange(previous, stride))
      return false;
  }
  return true;
}

bool
Array::MayOverlap(const Array & other) const
{
  return m_Begin < other.m_End && other.m_Begin < m_End;
}

bool
Array::MayOverlapItself() const
{
  std::vector<std::pair<std::int64_t, std::int64_t>> axes;
  for (std::size_t axis = 0; axis < m_View.size.size(); ++axis)
    if (m_View.size[axis] > 1)
      axes.emplace_back(std::abs(m_View.stride[axis]), m_View.size[axis]);
  std::sort(axes.begin(), axes.end());
  std::int64_t span = 0;
  for (const auto & [stride, size] : axes)
  {
    if (stride <= span)
      return m_Lent.size() > 0;
    span += stride * (size - 1);
  }
  return false;
}
} // namespace gpudistance::python
