#ifndef itkGPUDistanceViews_h
#define itkGPUDistanceViews_h

#include "gpudistance/View.h"
#include "itkImage.h"
#include "itkImageRegionConstIterator.h"

#include <type_traits>

/** How the engine sees ITK's images. Not part of the public interface. */
namespace itk::gpudistance_detail
{
template <typename TImage>
gpudistance::Extents
BufferedSize(const TImage & image)
{
  const auto size = image.GetBufferedRegion().GetSize();
  return { size.begin(), size.end() };
}

template <typename TPixel, unsigned int VDimension>
gpudistance::ConstView
InputView(const Image<TPixel, VDimension> & image)
{
  return { image.GetBufferPointer(), BufferedSize(image) };
}

/** Allocates the whole image, without filling it. A pixel with components gets a first axis for them. */
template <typename TPixel, unsigned int VDimension>
gpudistance::View
AllocateOutputView(Image<TPixel, VDimension> & image)
{
  image.SetBufferedRegion(image.GetLargestPossibleRegion());
  image.Allocate();
  gpudistance::Extents size = BufferedSize(image);
  if constexpr (std::is_arithmetic_v<TPixel>)
  {
    return { image.GetBufferPointer(), size };
  }
  else
  {
    using Component = std::remove_reference_t<decltype(std::declval<TPixel &>()[0])>;
    static_assert(sizeof(TPixel) == VDimension * sizeof(Component), "the pixel needs one component for each axis");
    size.insert(size.begin(), VDimension);
    return { reinterpret_cast<Component *>(image.GetBufferPointer()), size };
  }
}

/** The image itself if its buffer holds its pixels. An adaptor's does not, so that is copied through its accessor. */
template <typename TImage>
auto
PlainImage(const TImage & image)
{
  using Plain = Image<typename TImage::PixelType, TImage::ImageDimension>;
  if constexpr (std::is_base_of_v<Plain, TImage>)
  {
    return typename Plain::ConstPointer(&image);
  }
  else
  {
    auto copy = Plain::New();
    copy->SetRegions(image.GetBufferedRegion());
    copy->Allocate();
    auto * pixel = copy->GetBufferPointer();
    for (ImageRegionConstIterator<TImage> it(&image, image.GetBufferedRegion()); !it.IsAtEnd(); ++it)
      *pixel++ = it.Get();
    return typename Plain::ConstPointer(copy);
  }
}
} // namespace itk::gpudistance_detail

#endif
