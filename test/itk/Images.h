// ITK images for the filters' tests.
#ifndef gpudistance_test_Images_h
#define gpudistance_test_Images_h

#include "itkGPUDistanceMapImageFilter.h"
#include "itkGPUFeatureTransformImageFilter.h"
#include "itkGPUSignedDistanceMapImageFilter.h"
#include "support/Route.h"

namespace gpudistance::test
{
using Labels2D = itk::Image<short, 2>;
using Labels3D = itk::Image<short, 3>;
using Floats2D = itk::Image<float, 2>;
using Floats3D = itk::Image<float, 3>;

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

/** Updates a filter, and returns its output's pixels. */
template <typename TFilterPointer>
Values
Result(const TFilterPointer & filter)
{
  filter->Update();
  return Pixels(filter->GetOutput());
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
};
} // namespace gpudistance::test

#endif
