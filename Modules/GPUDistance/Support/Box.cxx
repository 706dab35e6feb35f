#include "Support/Box.h"

#include "Support/AsPixel.h"

#include <algorithm>
#include <cstring>

namespace gpudistance::app
{
namespace
{
char *
AddressOf(const Volume & volume, std::int64_t x, std::int64_t y, std::int64_t z)
{
  const std::size_t voxel = LinearIndex({ x, y, z }, volume.geometry);
  return static_cast<char *>(volume.pixels.get()) + voxel * volume.components * PixelBytes(volume.type);
}
} // namespace

bool
IsEmpty(const Box & box)
{
  return box.first[0] > box.last[0] || box.first[1] > box.last[1] || box.first[2] > box.last[2];
}

std::int64_t
SideOf(const Box & box, std::size_t axis)
{
  return box.last[axis] - box.first[axis] + 1;
}

bool
IsInside(const Index & voxel, const Box & box)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (voxel[axis] < box.first[axis] || voxel[axis] > box.last[axis])
      return false;
  return true;
}

Index
MiddleOf(const Box & box)
{
  return { box.first[0] + SideOf(box, 0) / 2, box.first[1] + SideOf(box, 1) / 2, box.first[2] + SideOf(box, 2) / 2 };
}

std::size_t
LinearIndex(const Index & voxel, const Geometry & image)
{
  const std::size_t row = static_cast<std::size_t>(voxel[2]) * image.size[1] + static_cast<std::size_t>(voxel[1]);
  return row * image.size[0] + static_cast<std::size_t>(voxel[0]);
}

Box
BoxOf(const Geometry & geometry)
{
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis)
    box.last[axis] = static_cast<std::int64_t>(geometry.size[axis]) - 1;
  return box;
}

Box
Union(const Box & one, const Box & other)
{
  if (IsEmpty(one) || IsEmpty(other))
    return IsEmpty(one) ? other : one;
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    box.first[axis] = std::min(one.first[axis], other.first[axis]);
    box.last[axis] = std::max(one.last[axis], other.last[axis]);
  }
  return box;
}

Box
Intersection(const Box & one, const Box & other)
{
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    box.first[axis] = std::max(one.first[axis], other.first[axis]);
    box.last[axis] = std::min(one.last[axis], other.last[axis]);
  }
  return IsEmpty(box) ? Box() : box;
}

Geometry
GeometryOf(const Box & box, Geometry image)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    image.size[axis] = static_cast<std::size_t>(box.last[axis] - box.first[axis] + 1);
    const double shift = static_cast<double>(box.first[axis]) * image.spacing[axis];
    for (std::size_t component = 0; component < 3; ++component)
      image.origin[component] += shift * image.axes[axis][component];
  }
  return image;
}

Volume
CutOut(const Volume & volume, const Box & box, const Value & fill)
{
  Volume part{ GeometryOf(box, volume.geometry), volume.type, volume.components, nullptr };
  Allocate(part);
  WithPixelType(part.type,
                [&](auto zero)
                {
                  using Pixel = decltype(zero);
                  const std::size_t count = VoxelCount(part.geometry) * part.components;
                  std::fill_n(static_cast<Pixel *>(part.pixels.get()), count, AsPixel<Pixel>(fill).value());
                });

  const auto [first, last] = Intersection(box, BoxOf(volume.geometry));
  const std::size_t bytes = static_cast<std::size_t>(last[0] - first[0] + 1) * part.components * PixelBytes(part.type);
  for (std::int64_t z = first[2]; z <= last[2]; ++z)
    for (std::int64_t y = first[1]; y <= last[1]; ++y)
      std::memcpy(AddressOf(part, first[0] - box.first[0], y - box.first[1], z - box.first[2]),
                  AddressOf(volume, first[0], y, z),
                  bytes);
  return part;
}
} // namespace gpudistance::app
