#include "labels/LabelBricks.h"

#include <cmath>

namespace gpudistance
{
LabelBricks::LabelBricks(const LabelImage & image, const std::vector<int> & sideBits)
  : pixels(image.pixels.data)
  , type(image.pixels.type)
  , isBool(image.pixels.isBool)
  , minusZero(image.minusZero)
  , rank(image.pixels.rank)
  , count(1)
  , voxels(0)
  , axes{}
  , offsets{}
{
  int bits = 0;
  for (int number = 0; number < rank; ++number)
  {
    const int own = sideBits[number];
    axes[number] = {
      static_cast<int>(image.pixels.size[number]), image.pixels.stride[number], own, own > 0 ? bits : 0, 0
    };
    count *= axes[number].BrickCount();
    bits += own;
  }
  for (int voxel = 0; voxel < 1 << bits; ++voxel)
  {
    voxels |= BrickMask{ 1 } << voxel;
    for (BrickAxis * axis = axes; axis < axes + rank; ++axis)
    {
      offsets[voxel] += axis->PositionOf(voxel) * axis->stride;
      axis->lowFace |= BrickMask{ axis->PositionOf(voxel) == 0 } << voxel;
    }
  }
}

std::vector<int>
BrickShape(const Layout & image, const std::vector<double> & spacing)
{
  std::vector<int> sideBits(image.rank);
  const auto length = [&](int axis) { return std::ldexp(spacing[axis], sideBits[axis]); };
  for (int bit = 0; bit < BrickBits; ++bit)
  {
    int shortest = -1;
    for (int axis = 0; axis < image.rank; ++axis)
      if (1 << sideBits[axis] < image.size[axis] && (shortest < 0 || length(axis) < length(shortest)))
        shortest = axis;
    if (shortest >= 0)
      ++sideBits[shortest];
  }
  return sideBits;
}
} // namespace gpudistance
