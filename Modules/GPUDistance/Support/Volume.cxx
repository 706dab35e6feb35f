#include "Support/Volume.h"

#include "Support/Text.h"

namespace gpudistance::app
{
std::string
TypeName(PixelType type)
{
  return WithPixelType(type,
                       [](auto zero)
                       {
                         using T = decltype(zero);
                         const char * integer = std::is_signed_v<T> ? "int" : "uint";
                         return Text(std::is_floating_point_v<T> ? "float" : integer, 8 * sizeof(T));
                       });
}

std::string
SizeText(const Geometry & geometry)
{
  std::string text = std::to_string(geometry.size[0]);
  for (unsigned int axis = 1; axis < geometry.dimension; ++axis)
    text += " x " + std::to_string(geometry.size[axis]);
  return text;
}

std::size_t
VoxelCount(const Geometry & geometry)
{
  return geometry.size[0] * geometry.size[1] * geometry.size[2];
}

double
PixelBytes(const Volume & volume)
{
  double bytes = WithPixelType(volume.type, [](auto zero) -> double { return sizeof(zero); }) * volume.components;
  for (const std::size_t side : volume.geometry.size)
    bytes *= static_cast<double>(side);
  return bytes;
}

void
Allocate(Volume & volume)
{
  volume.pixels.reset(::operator new(static_cast<std::size_t>(PixelBytes(volume))),
                      [](void * pixels) { ::operator delete(pixels); });
}
} // namespace gpudistance::app
