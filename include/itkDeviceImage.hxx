#ifndef itkDeviceImage_hxx
#define itkDeviceImage_hxx

#include "itkDeviceImage.h"
#include "itkGPUEngineErrors.h"

namespace itk
{
template <typename TPixel, unsigned int VImageDimension>
std::size_t
DeviceImage<TPixel, VImageDimension>::BufferedBytes() const
{
  std::size_t bytes = sizeof(TPixel);
  for (const SizeValueType side : this->GetBufferedRegion().GetSize())
  {
    if (side != 0 && bytes > SIZE_MAX / side)
      throw gpudistance::OutOfMemory("the image has more voxels than memory can address");
    bytes *= side;
  }
  return bytes;
}

template <typename TPixel, unsigned int VImageDimension>
void
DeviceImage<TPixel, VImageDimension>::Allocate(bool initializePixels)
{
  AllocateFor({}, initializePixels);
}

template <typename TPixel, unsigned int VImageDimension>
void
DeviceImage<TPixel, VImageDimension>::AllocateFor(const gpudistance::Context & context, bool initializePixels)
{
  if (initializePixels)
    m_Buffer = nullptr;
  gpudistance_detail::WithITKErrors(*this,
                                    [&]
                                    {
                                      if (initializePixels)
                                        m_Buffer = gpudistance::Buffer::Allocate(BufferedBytes(), context, true);
                                      else
                                        gpudistance::Buffer::Reserve(m_Buffer, BufferedBytes(), context);
                                    });
}

template <typename TPixel, unsigned int VImageDimension>
void
DeviceImage<TPixel, VImageDimension>::WrapDevicePointer(TPixel * pixels,
                                                        void * stream,
                                                        const std::shared_ptr<void> & owner)
{
  if (this->GetBufferedRegion().GetNumberOfPixels() == 0)
  {
    itkExceptionMacro(<< "the image has no size yet; call SetRegions() before WrapDevicePointer()");
  }
  gpudistance_detail::WithITKErrors(
    *this, [&] { m_Buffer = gpudistance::Buffer::Wrap(pixels, BufferedBytes(), stream, owner); });
  this->Modified();
}

template <typename TPixel, unsigned int VImageDimension>
TPixel *
DeviceImage<TPixel, VImageDimension>::GetDevicePointer()
{
  return m_Buffer && m_Buffer->Device() ? static_cast<TPixel *>(m_Buffer->Data()) : nullptr;
}

template <typename TPixel, unsigned int VImageDimension>
const TPixel *
DeviceImage<TPixel, VImageDimension>::GetDevicePointer() const
{
  return const_cast<Self *>(this)->GetDevicePointer();
}

template <typename TPixel, unsigned int VImageDimension>
void
DeviceImage<TPixel, VImageDimension>::Initialize()
{
  Superclass::Initialize();
  m_Buffer = nullptr;
}

template <typename TPixel, unsigned int VImageDimension>
void
DeviceImage<TPixel, VImageDimension>::Graft(const Self * image)
{
  if (image == nullptr)
    return;
  Superclass::Graft(image);
  if (m_Buffer != image->m_Buffer)
  {
    m_Buffer = image->m_Buffer;
    this->Modified();
  }
}

template <typename TPixel, unsigned int VImageDimension>
void
DeviceImage<TPixel, VImageDimension>::Graft(const DataObject * data)
{
  const auto * const image = dynamic_cast<const Self *>(data);
  if (data != nullptr && image == nullptr)
  {
    itkExceptionMacro(<< "only a DeviceImage of the same pixel type and dimension can be grafted, not this "
                      << data->GetNameOfClass());
  }
  this->Graft(image);
}

template <typename TPixel, unsigned int VImageDimension>
unsigned int
DeviceImage<TPixel, VImageDimension>::GetNumberOfComponentsPerPixel() const
{
  return NumericTraits<TPixel>::GetLength(TPixel());
}

template <typename TPixel, unsigned int VImageDimension>
void
DeviceImage<TPixel, VImageDimension>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Buffer: ";
  if (!m_Buffer)
    os << "(none)\n";
  else if (const std::optional<int> device = m_Buffer->Device())
    os << m_Buffer->Bytes() << " bytes on GPU " << *device << '\n';
  else
    os << m_Buffer->Bytes() << " bytes on the host\n";
}
} // namespace itk

#endif
