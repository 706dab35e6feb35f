#include "base/Layout.h"

namespace gpudistance
{
void *
NoPixels()
{
  alignas(Complex<double>) static std::byte nothing{};
  return &nothing;
}

Layout
MakeLayout(const ConstView & view)
{
  Layout layout{};
  // One struct serves inputs and outputs. An input's pixels are only read.
  layout.data = const_cast<void *>(view.data);
  layout.type = view.type;
  layout.memory = view.memory;
  layout.dense = true;
  layout.isBool = view.isBool && view.type == PixelType::UInt8;
  layout.rank = static_cast<int>(view.size.size());
  layout.count = 1;
  for (int axis = 0; axis < layout.rank; ++axis)
  {
    layout.size[axis] = view.size[axis];
    layout.stride[axis] = view.stride.empty() || view.size[axis] == 1 ? layout.count : view.stride[axis];
    layout.dense = layout.dense && layout.stride[axis] == layout.count;
    layout.count *= view.size[axis];
  }
  return layout;
}

Layout
SizedLayout(const Extents & size)
{
  ConstView view;
  view.size = size;
  return MakeLayout(view);
}

Layout
DenseLayout(const Layout & like, const void * data, PixelType type, Memory memory)
{
  ConstView view;
  view.data = data;
  view.type = type;
  view.size.assign(like.size, like.size + like.rank);
  view.memory = memory;
  view.isBool = like.isBool;
  return MakeLayout(view);
}
} // namespace gpudistance
