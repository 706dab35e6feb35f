#ifndef itkDeviceImageToImageFilter_h
#define itkDeviceImageToImageFilter_h

#include "itkGPUConvertImageFilter.h"

namespace itk
{
/** \class DeviceImageToImageFilter
 * \brief Copies an image from the GPU to the host, where ITK's own filters and writers can use it.
 *
 * The input is a DeviceImage. By default the output is an Image of the same pixel type, with the same geometry. Pixels
 * may have several components.
 *
 * You often do not need this filter: any GPUDistance filter writes straight to the host if its output type is an
 * Image.
 *
 * \code
 * auto download = itk::DeviceImageToImageFilter<itk::DeviceImage<float, 3>>::New();
 * download->SetInput(onDevice);
 * download->Update();
 * itk::Image<float, 3> * onHost = download->GetOutput();
 * \endcode
 *
 * \sa DeviceImage, ImageToDeviceImageFilter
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
