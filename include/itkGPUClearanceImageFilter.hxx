#ifndef itkGPUClearanceImageFilter_hxx
#define itkGPUClearanceImageFilter_hxx

#include "itkGPUClearanceImageFilter.h"
#include "itkGPULabelImagePair.h"

namespace itk
{
template <typename TInputImage1, typename TInputImage2>
auto
GPUClearanceImageFilter<TInputImage1, TInputImage2>::GetClearanceOfLabel(LabelType label) const -> ClearanceType
{
  for (const ClearanceType & row : m_Clearances)
    if (row.label == label)
      return row;
  itkExceptionMacro(<< "label " << label
                    << " has not been measured to; name it in SetOtherLabels(), and call Update()");
}

template <typename TInputImage1, typename TInputImage2>
void
GPUClearanceImageFilter<TInputImage1, TInputImage2>::VerifyInputInformation() const
{
  // The inherited SetInput(1, image) accepts an image of the first input's type, which may not be the second's.
  if (this->ProcessObject::GetInput(1) != nullptr && GetInput2() == nullptr)
  {
    itkExceptionMacro(<< "the second input is not of the filter's image type for it; call SetInput2()");
  }
}

template <typename TInputImage1, typename TInputImage2>
gpudistance::Report
GPUClearanceImageFilter<TInputImage1, TInputImage2>::RunEngine(gpudistance_detail::EngineCall & call)
{
  m_Clearances.clear();
  gpudistance::ClearanceOptions options;
  gpudistance_detail::SelectGrid(*this, options);
  options.label = m_Label;
  options.labels = gpudistance_detail::WholeLabels(this->GetLabels());
  options.labels.insert(options.labels.end(), m_OtherLabels.begin(), m_OtherLabels.end());
  options.margin = m_Margin;
  options.inside = m_Inside;
  options.quantiles = m_Quantiles;
  options.placement = gpudistance_detail::PlacementOf(*GetInput1());

  const gpudistance::ConstView image = gpudistance_detail::ViewWithSpacing(call, *GetInput1());
  std::vector<ClearanceType> rows;
  gpudistance::Report report;
  if (GetInput2() == nullptr)
    report = gpudistance::Clearance(image, rows, options, call.GetContext());
  else
  {
    options.otherPlacement = gpudistance_detail::PlacementOf(*GetInput2());
    const gpudistance::ConstView other = gpudistance_detail::ViewWithSpacing(call, *GetInput2());
    report = gpudistance::Clearance(image, other, rows, options, call.GetContext());
  }
  for (ClearanceType & row : rows)
    for (auto * index : { &row.index, &row.otherIndex, &row.signedMinimumIndex })
      gpudistance_detail::AddStartIndex(*GetInput1(), *index);
  m_Clearances = std::move(rows);
  this->GraftOutput(const_cast<TInputImage1 *>(GetInput1()));
  return report;
}

template <typename TInputImage1, typename TInputImage2>
void
GPUClearanceImageFilter<TInputImage1, TInputImage2>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Label: " << m_Label << '\n';
  os << indent << "OtherLabels:";
  for (const LabelType label : m_OtherLabels)
    os << ' ' << label;
  os << '\n';
  if (m_Margin)
    os << indent << "Margin: " << *m_Margin << '\n';
  os << indent << "Inside: " << (m_Inside ? "On" : "Off") << '\n';
  os << indent << "Quantiles:";
  for (const double share : m_Quantiles)
    os << ' ' << share;
  os << '\n' << indent << "IgnoreGeometry: " << (m_IgnoreGeometry ? "On" : "Off") << '\n';
}
} // namespace itk

#endif
