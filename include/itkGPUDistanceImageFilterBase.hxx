#ifndef itkGPUDistanceImageFilterBase_hxx
#define itkGPUDistanceImageFilterBase_hxx

#include "itkGPUDistanceImageFilterBase.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>
void
GPUDistanceImageFilterBase<TInputImage, TOutputImage>::SetEmptyValue(double value)
{
  if (m_EmptyValue && gpudistance::Value(value).IsSameAs(*m_EmptyValue))
    return;
  m_EmptyValue = value;
  this->Modified();
}

template <typename TInputImage, typename TOutputImage>
void
GPUDistanceImageFilterBase<TInputImage, TOutputImage>::ClearEmptyValue()
{
  gpudistance_detail::SetIfChanged(*this, m_EmptyValue, std::optional<double>());
}

template <typename TInputImage, typename TOutputImage>
gpudistance::Report
GPUDistanceImageFilterBase<TInputImage, TOutputImage>::RunEngine(gpudistance_detail::EngineCall & call)
{
  gpudistance::MapOptions options;
  this->SelectForeground(options);
  options.squared = m_SquaredDistance;
  options.maximumDistance = m_MaximumDistance;
  options.emptyValue = m_EmptyValue;
  return this->Measure(this->InputWithGeometry(call), options, call);
}

template <typename TInputImage, typename TOutputImage>
void
GPUDistanceImageFilterBase<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "SquaredDistance: " << (m_SquaredDistance ? "On" : "Off") << '\n';
  os << indent << "MaximumDistance: " << m_MaximumDistance << '\n';
  if (m_EmptyValue)
    os << indent << "EmptyValue: " << *m_EmptyValue << '\n';
}
} // namespace itk

#endif
