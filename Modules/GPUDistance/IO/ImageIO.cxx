#include "IO/ImageIO.h"

#include <algorithm>

namespace gpudistance::app
{
itk::IOComponentEnum
ComponentOf(PixelType type)
{
  return WithPixelType(type, [](auto zero) { return itk::ImageIOBase::MapPixelType<decltype(zero)>::CType; });
}

namespace
{
PixelType
PixelTypeOfComponent(itk::IOComponentEnum component)
{
  // ITK has two names for a width that two of C's types share.
  using Component = itk::IOComponentEnum;
  if (component == Component::LONG)
    return PixelTypeOf<long>();
  if (component == Component::ULONG)
    return PixelTypeOf<unsigned long>();
  if (component == Component::LONGLONG)
    return PixelType::Int64;
  if (component == Component::ULONGLONG)
    return PixelType::UInt64;
  for (int type = 0; type <= static_cast<int>(PixelType::Float64); ++type)
    if (ComponentOf(static_cast<PixelType>(type)) == component)
      return static_cast<PixelType>(type);
  ThrowBadPixelType();
}
} // namespace

void
TakeTypeAndPlace(Inspection & inspection, const itk::ImageIOBase & io, const std::vector<double> & spacing)
{
  inspection.header.type = PixelTypeOfComponent(io.GetComponentType());
  const unsigned int axes = std::min(io.GetNumberOfDimensions(), 3U);
  for (unsigned int axis = 0; axis < axes; ++axis)
  {
    Triple direction{};
    std::copy_n(io.GetDirection(axis).begin(), axes, direction.begin());
    SetAxis(inspection, axis, spacing[axis], direction);
    inspection.header.geometry.origin[axis] = io.GetOrigin(axis);
  }
}

void
SelectWholeImage(itk::ImageIOBase & io)
{
  itk::ImageIORegion region(io.GetNumberOfDimensions());
  for (unsigned int axis = 0; axis < io.GetNumberOfDimensions(); ++axis)
    region.SetSize(axis, io.GetDimensions(axis));
  io.SetIORegion(region);
}
} // namespace gpudistance::app
