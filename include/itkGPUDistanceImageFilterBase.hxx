#ifndef itkGPUDistanceImageFilterBase_hxx
#define itkGPUDistanceImageFilterBase_hxx

#include "itkGPUDistanceImageFilterBase.h"

#include <cmath>

namespace itk
{
template <typename TInputImage, typename TOutputImage>
template <typename T>
void
GPUDistanceImageFilterBase<TInputImage, TOutputImage>::Change(T & setting, const T & value)
{
  if (setting != value)
  {
    setting = value;
    this->Modified();
  }
}

template <typename TInputImage, typename TOutputImage>
void
GPUDistanceImageFilterBase<TInputImage, TOutputImage>::SetLabels(const LabelsType & labels)
{
  Change(m_Labels, labels);
}

template <typename TInputImage, typename TOutputImage>
void
GPUDistanceImageFilterBase<TInputImage, TOutputImage>::SetSampling(const SpacingType & sampling)
{
  Change(m_Sampling, std::make_optional(sampling));
}

template <typename TInputImage, typename TOutputImage>
void
GPUDistanceImageFilterBase<TInputImage, TOutputImage>::ClearSampling()
{
  Change(m_Sampling, std::optional<SpacingType>());
}

template <typename TInputImage, typename TOutputImage>
void
GPUDistanceImageFilterBase<TInputImage, TOutputImage>::SetEmptyValue(double value)
{
  const bool staysNaN = std::isnan(value) && m_EmptyValue && std::isnan(*m_EmptyValue);
  if (!staysNaN)
    Change(m_EmptyValue, std::make_optional(value));
}

template <typename TInputImage, typename TOutputImage>
void
GPUDistanceImageFilterBase<TInputImage, TOutputImage>::ClearEmptyValue()
{
  Change(m_EmptyValue, std::optional<double>());
}

template <typename TInputImage, typename TOutputImage>
void
GPUDistanceImageFilterBase<TInputImage, TOutputImage>::WarnIfSheared() const
{
  // Files round their directions to five or six digits. A gantry's least tilt, half a degree, gives 9e-3.
  constexpr double largestCosine = 1e-4;
  const auto & direction = this->GetInput()->GetDirection().GetVnlMatrix();
  const auto products = direction.transpose() * direction;
  for (unsigned int a = 0; a < Superclass::ImageDimension; ++a)
    for (unsigned int b = 0; b < a; ++b)
      if (std::abs(products(a, b)) > largestCosine * std::sqrt(products(a, a) * products(b, b)))
      {
        itkWarningMacro(<< "the image is sheared (its axes " << b << " and " << a
                        << " are not perpendicular), so distances are approximate; resample it for exact ones");
        return;
      }
}

template <typename TInputImage, typename TOutputImage>
gpudistance::Report
GPUDistanceImageFilterBase<TInputImage, TOutputImage>::RunEngine(gpudistance_detail::EngineCall & call)
{
  const TInputImage & image = *this->GetInput();
  gpudistance::ConstView input = call.Input(image);
  WarnIfSheared();
  if (m_Sampling || m_UseImageSpacing)
  {
    const SpacingType spacing = m_Sampling.value_or(image.GetSpacing());
    input.spacing.assign(spacing.Begin(), spacing.End());
  }

  gpudistance::MapOptions options;
  options.background = m_BackgroundValue;
  for (const InputPixelType label : m_Labels)
    options.labels.emplace_back(label);
  options.squared = m_SquaredDistance;
  options.maximumDistance = m_MaximumDistance;
  options.emptyValue = m_EmptyValue;
  return this->Measure(input, options, call);
}

template <typename TInputImage, typename TOutputImage>
void
GPUDistanceImageFilterBase<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "BackgroundValue: " << +m_BackgroundValue << '\n';
  os << indent << "Labels:";
  for (const InputPixelType label : m_Labels)
    os << ' ' << +label;
  os << '\n' << indent << "UseImageSpacing: " << (m_UseImageSpacing ? "On" : "Off") << '\n';
  if (m_Sampling)
    os << indent << "Sampling: " << *m_Sampling << '\n';
  os << indent << "SquaredDistance: " << (m_SquaredDistance ? "On" : "Off") << '\n';
  os << indent << "MaximumDistance: " << m_MaximumDistance << '\n';
  if (m_EmptyValue)
    os << indent << "EmptyValue: " << *m_EmptyValue << '\n';
}
} // namespace itk

#endif
