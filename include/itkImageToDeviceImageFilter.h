#ifndef itkImageToDeviceImageFilter_h
#define itkImageToDeviceImageFilter_h

#include "itkGPUConvertImageFilter.h"

namespace itk
{
/** \class ImageToDeviceImageFilter
 * \brief Copies an image to the GPU.
 *
 * Every filter of this module uploads a host input by itself. This one saves several of them doing so, and brings
 * pixels with components too.
 *
 * \ingroup GPUDistance
 */
template <typename TInputImage,
          typename TOutputImage = DeviceImage<typename TInputImage::PixelType, TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT ImageToDeviceImageFilter : public GPUConvertImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(ImageToDeviceImageFilter);

  using Self = ImageToDeviceImageFilter;
  using Superclass = GPUConvertImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "ImageToDeviceImageFilter";
  }

protected:
  ImageToDeviceImageFilter() = default;
  ~ImageToDeviceImageFilter() override = default;
};
} // namespace itk

#endif
