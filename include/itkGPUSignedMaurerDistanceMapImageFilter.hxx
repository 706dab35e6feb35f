#ifndef itkGPUSignedMaurerDistanceMapImageFilter_hxx
#define itkGPUSignedMaurerDistanceMapImageFilter_hxx

#include "itkGPUEngineCall.h"
#include "itkGPUSignedMaurerDistanceMapImageFilter.h"

#include <cmath>
#include <limits>

namespace itk
{
namespace gpudistance_detail
{
/** Computes the signed map with the conventions of ITK's Maurer filter. Returns the back end that ran, or nothing if
 * the engine refuses the image and ITK's own code should run instead. */
template <typename TOutputPixel>
std::optional<gpudistance::Backend>
MaurerMap(const LightObject & filter,
          const gpudistance::ConstView & input,
          const gpudistance::View & output,
          gpudistance::SignedDistanceOptions options,
          bool startsInside,
          gpudistance::Context context)
{
  // The engine always gives the contour +0, but ITK gives it -0 when the inside is negative. So the map is computed
  // with a positive inside, and negated afterwards.
  const bool negate = !options.insideIsPositive;
  options.insideIsPositive = true;

  // An image without a contour is all inside or all outside, like its first voxel.
  constexpr double largest = std::numeric_limits<TOutputPixel>::max();
  if (options.squared)
    options.emptyValue = negate ? -largest : largest;
  else
    options.emptyValue = startsInside ? std::sqrt(largest) : -std::sqrt(largest);

  const auto run = [&]() -> std::optional<gpudistance::Backend>
  {
    gpudistance::Report report;
    try
    {
      report = gpudistance::SignedDistance(input, output, options, context);
    }
    catch (const gpudistance::InvalidArgument &)
    {
      if (context.backend == gpudistance::Backend::CUDA)
        throw;
      return std::nullopt;
    }
    context.backend = gpudistance::Backend::CPU;
    context.progress = nullptr;
    if (negate)
      gpudistance::Apply(gpudistance::UnaryFunction::Negate, output, output, {}, context);
    return report.backend;
  };
  return WithITKErrors(filter, run);
}
} // namespace gpudistance_detail

template <typename TInputImage, typename TOutputImage>
void
GPUSignedMaurerDistanceMapImageFilter<TInputImage, TOutputImage>::SetBackend(BackendEnum backend)
{
  gpudistance_detail::SetIfChanged(*this, m_Backend, std::make_optional(backend));
}

template <typename TInputImage, typename TOutputImage>
auto
GPUSignedMaurerDistanceMapImageFilter<TInputImage, TOutputImage>::GetBackend() const -> BackendEnum
{
  return m_Backend ? *m_Backend : gpudistance_detail::WithITKErrors(*this, gpudistance::DefaultBackend);
}

template <typename TInputImage, typename TOutputImage>
void
GPUSignedMaurerDistanceMapImageFilter<TInputImage, TOutputImage>::GenerateData()
{
  gpudistance::Context context = gpudistance_detail::ContextOf(*this);
  context.backend = GetBackend();
  gpudistance_detail::EngineCall call(context);

  const TInputImage & image = *this->GetInput();
  // The view gets no directions, because ITK's filter takes the axes of a sheared image for perpendicular.
  gpudistance::ConstView input = gpudistance_detail::WithITKErrors(*this, [&] { return call.Input(image); });
  if (this->GetUseImageSpacing())
    input.spacing.assign(image.GetSpacing().Begin(), image.GetSpacing().End());

  gpudistance::SignedDistanceOptions options;
  options.background = this->GetBackgroundValue();
  options.squared = this->GetSquaredDistance();
  options.insideIsPositive = this->GetInsideIsPositive();
  const auto & region = image.GetBufferedRegion();
  const bool startsInside =
    region.GetNumberOfPixels() > 0 && image.GetPixel(region.GetIndex()) != this->GetBackgroundValue();

  const auto used = gpudistance_detail::MaurerMap<typename TOutputImage::PixelType>(
    *this, input, call.Output(*this->GetOutput()), options, startsInside, context);
  if (!used)
    Superclass::GenerateData();
  m_BackendUsed = used.value_or(BackendEnum::CPU);
}

template <typename TInputImage, typename TOutputImage>
void
GPUSignedMaurerDistanceMapImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  if (m_Backend)
    os << indent << "Backend: " << *m_Backend << '\n';
  os << indent << "BackendUsed: " << m_BackendUsed << '\n';
}
} // namespace itk

#endif
