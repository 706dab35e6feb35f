// ITK images for the filters' tests.
#ifndef gpudistance_test_Images_h
#define gpudistance_test_Images_h

#include "itkDeviceImageToImageFilter.h"
#include "itkGPUDistanceMapImageFilter.h"
#include "itkGPUFeatureTransformImageFilter.h"
#include "itkGPUSignedDistanceMapImageFilter.h"
#include "itkImageToDeviceImageFilter.h"
#include "itkTextOutput.h"
#include "support/Route.h"

namespace gpudistance::test
{
using Labels2D = itk::Image<short, 2>;
using Labels3D = itk::Image<short, 3>;
using Floats2D = itk::Image<float, 2>;
using Floats3D = itk::Image<float, 3>;
using DeviceLabels2D = itk::DeviceImage<short, 2>;
using DeviceFloats2D = itk::DeviceImage<float, 2>;

/** `values` fill the image from its start; the rest is 0. */
template <typename TImage = Labels2D>
typename TImage::Pointer
MakeImage(const typename TImage::SizeType & size, const Values & values = {})
{
  auto image = TImage::New();
  image->SetRegions(size);
  image->Allocate(true);
  for (std::size_t index = 0; index < values.size(); ++index)
    image->GetBufferPointer()[index] = static_cast<typename TImage::PixelType>(values[index]);
  return image;
}

template <typename TImage>
Values
Pixels(const TImage * image)
{
  return Values(image->GetBufferPointer(), image->GetBufferPointer() + image->GetBufferedRegion().GetNumberOfPixels());
}

template <typename TPixel, unsigned int VDimension>
Values
Pixels(const itk::DeviceImage<TPixel, VDimension> * image)
{
  auto download = itk::DeviceImageToImageFilter<itk::DeviceImage<TPixel, VDimension>>::New();
  download->SetInput(image);
  download->Update();
  return Pixels(download->GetOutput());
}

/** Updates a filter, and returns its output's pixels. */
template <typename TFilterPointer>
Values
Result(const TFilterPointer & filter)
{
  filter->Update();
  return Pixels(filter->GetOutput());
}

/** What ITK prints during the call. */
template <typename TCall>
std::string
WarningsOf(const TCall & call)
{
  itk::OutputWindow::SetInstance(itk::TextOutput::New());
  testing::internal::CaptureStdout();
  call();
  return testing::internal::GetCapturedStdout();
}

class FilterRouteTest : public RouteTest
{
protected:
  /** A filter on this test's back end. */
  template <typename TFilter, typename TImagePointer>
  static typename TFilter::Pointer
  Make(const TImagePointer & input)
  {
    auto filter = TFilter::New();
    filter->SetInput(input);
    filter->SetBackend(GetParam().backend);
    return filter;
  }

  /** A copy on the GPU or, on the CPU back end, in the host's memory. It has no source. */
  template <typename TImage>
  static auto
  Upload(const itk::SmartPointer<TImage> & image)
  {
    const auto upload = Make<itk::ImageToDeviceImageFilter<TImage>>(image);
    upload->Update();
    itk::SmartPointer copy(upload->GetOutput());
    copy->DisconnectPipeline();
    return copy;
  }
};
} // namespace gpudistance::test

#endif
