#ifndef itkDeviceImageToImageFilter_h
#define itkDeviceImageToImageFilter_h

#include "itkGPUConvertImageFilter.h"

namespace itk
{
/** \class DeviceImageToImageFilter
 * \brief Copies an image from the GPU, for stock filters and writers.
 *
 * Every filter of this module can also be given a host output, which saves the image on the GPU.
 *
 * \ingroup GPUDistance
 */
template <typename TInputImage,
          typename TOutputImage = Image<typename TInputImage::PixelType, TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT DeviceImageToImageFilter : public GPUConvertImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(DeviceImageToImageFilter);

  using Self = DeviceImageToImageFilter;
  using Superclass = GPUConvertImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "DeviceImageToImageFilter";
  }

protected:
  DeviceImageToImageFilter() = default;
  ~DeviceImageToImageFilter() override = default;
};
} // namespace itk

#endif
