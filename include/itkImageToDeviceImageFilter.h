#ifndef itkImageToDeviceImageFilter_h
#define itkImageToDeviceImageFilter_h

#include "itkGPUConvertImageFilter.h"

namespace itk
{
/** \class ImageToDeviceImageFilter
 * \brief Copies an image from the host to the GPU.
 *
 * The input is an Image. By default the output is a DeviceImage of the same pixel type, with the same geometry. Pixels
 * may have several components.
 *
 * Every GPUDistance filter uploads a host input by itself. Use this filter when several of them read the same image,
 * so that it is uploaded only once.
 *
 * \code
 * auto upload = itk::ImageToDeviceImageFilter<itk::Image<short, 3>>::New();
 * upload->SetInput(labels);
 * upload->Update();
 * itk::DeviceImage<short, 3> * uploaded = upload->GetOutput();
 * \endcode
 *
 * \sa DeviceImage, DeviceImageToImageFilter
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
