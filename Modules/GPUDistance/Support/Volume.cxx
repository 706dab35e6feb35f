#include "Support/Volume.h"

#include "gpudistance/Buffer.h"

#include <cmath>
#include <new>
#include <numeric>

namespace gpudistance::app
{
double
Dot(const Triple & a, const Triple & b)
{
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double
Length(const Triple & vector)
{
  return std::sqrt(Dot(vector, vector));
}

double
Determinant(const std::array<Triple, 3> & rows)
{
  const auto & [a, b, c] = rows;
  return a[0] * b[1] * c[2] - a[0] * c[1] * b[2] - b[0] * a[1] * c[2] + b[0] * c[1] * a[2] + c[0] * a[1] * b[2] -
         c[0] * b[1] * a[2];
}

Triple
Normal(const Triple & a, const Triple & b)
{
  const Triple cross{ a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0] };
  const double length = Length(cross);
  return { cross[0] / length, cross[1] / length, cross[2] / length };
}

Triple
StepsAlong(const Geometry & image, const Triple & vector)
{
  Triple steps{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    std::array<Triple, 3> replaced = image.axes;
    replaced[axis] = vector;
    steps[axis] = Determinant(replaced) / Determinant(image.axes) / image.spacing[axis];
  }
  return steps;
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
  auto bytes = static_cast<double>(PixelBytes(volume.type) * volume.components);
  for (const std::size_t side : volume.geometry.size)
    bytes *= static_cast<double>(side);
  return bytes;
}

void
Allocate(Volume & volume)
{
  // The engine's buffers ask for large pages, which are much quicker to touch for the first time, and to free.
  Context onHost;
  onHost.backend = Backend::CPU;
  try
  {
    const std::shared_ptr<Buffer> buffer = Buffer::Allocate(static_cast<std::size_t>(PixelBytes(volume)), onHost);
    volume.pixels = std::shared_ptr<void>(buffer, buffer->Data());
  }
  catch (const OutOfMemory &)
  {
    throw std::bad_alloc(); // The programs answer this with advice of their own.
  }
}
} // namespace gpudistance::app
