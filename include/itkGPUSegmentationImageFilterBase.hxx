#ifndef itkGPUSegmentationImageFilterBase_hxx
#define itkGPUSegmentationImageFilterBase_hxx

#include "itkGPUSegmentationImageFilterBase.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>
void
GPUSegmentationImageFilterBase<TInputImage, TOutputImage>::SetLabels(const LabelsType & labels)
{
  gpudistance_detail::SetIfChanged(*this, m_Labels, labels);
}

template <typename TInputImage, typename TOutputImage>
void
GPUSegmentationImageFilterBase<TInputImage, TOutputImage>::SetSampling(const SpacingType & sampling)
{
  gpudistance_detail::SetIfChanged(*this, m_Sampling, std::make_optional(sampling));
}

template <typename TInputImage, typename TOutputImage>
void
GPUSegmentationImageFilterBase<TInputImage, TOutputImage>::ClearSampling()
{
  gpudistance_detail::SetIfChanged(*this, m_Sampling, std::optional<SpacingType>());
}

template <typename TInputImage, typename TOutputImage>
std::vector<double>
GPUSegmentationImageFilterBase<TInputImage, TOutputImage>::SpacingToMeasureWith() const
{
  const SpacingType spacing =
    m_Sampling.value_or(m_UseImageSpacing ? this->GetInput()->GetSpacing() : SpacingType(1.0));
  return std::vector<double>(spacing.Begin(), spacing.End());
}

template <typename TInputImage, typename TOutputImage>
gpudistance::ConstView
GPUSegmentationImageFilterBase<TInputImage, TOutputImage>::InputWithGeometry(
  gpudistance_detail::EngineCall & call) const
{
  gpudistance::ConstView input = call.Input(*this->GetInput());
  input.spacing = SpacingToMeasureWith();
  if (m_UseImageSpacing || m_Sampling)
    input.directions = gpudistance_detail::PlacementOf(*this->GetInput()).directions;
  return input;
}

template <typename TInputImage, typename TOutputImage>
template <typename TOptions>
void
GPUSegmentationImageFilterBase<TInputImage, TOutputImage>::SelectForeground(TOptions & options) const
{
  options.background = m_BackgroundValue;
  for (const InputPixelType label : m_Labels)
    options.labels.emplace_back(label);
}

template <typename TInputImage, typename TOutputImage>
void
GPUSegmentationImageFilterBase<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "BackgroundValue: " << +m_BackgroundValue << '\n';
  os << indent << "Labels:";
  for (const InputPixelType label : m_Labels)
    os << ' ' << +label;
  os << '\n' << indent << "UseImageSpacing: " << (m_UseImageSpacing ? "On" : "Off") << '\n';
  if (m_Sampling)
    os << indent << "Sampling: " << *m_Sampling << '\n';
}
} // namespace itk

#endif
