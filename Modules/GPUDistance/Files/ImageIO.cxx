#include "Files/ImageIO.h"

#include "itkMetaImageIO.h"
#include "itkNrrdImageIO.h"
#include "itkPNGImageIO.h"

namespace gpudistance::app
{
itk::ImageIOBase::Pointer
MakeImageIO(Family family)
{
  switch (family)
  {
    case Family::Nrrd:
      return itk::NrrdImageIO::New();
    case Family::Meta:
      return itk::MetaImageIO::New();
    default:
      return itk::PNGImageIO::New();
  }
}

itk::IOComponentEnum
ComponentOf(PixelType type)
{
  return WithPixelType(type, [](auto zero) { return itk::ImageIOBase::MapPixelType<decltype(zero)>::CType; });
}

std::optional<PixelType>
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
  return std::nullopt;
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
