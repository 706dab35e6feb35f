#ifndef itkGPUSurfaceDistanceImageFilter_hxx
#define itkGPUSurfaceDistanceImageFilter_hxx

#include "itkGPUSurfaceDistanceImageFilter.h"
#include "itkGPULabelImagePair.h"

namespace itk
{
template <typename TInputImage1, typename TInputImage2>
auto
GPUSurfaceDistanceImageFilter<TInputImage1, TInputImage2>::GetMetricsOfLabel(LabelType label) const -> MetricsType
{
  for (const MetricsType & row : m_Metrics)
    if (row.region.empty() && row.labels.reference == label)
      return row;
  itkExceptionMacro(<< "label " << label << " has not been compared; name it in SetLabels(), and call Update()");
}

template <typename TInputImage1, typename TInputImage2>
auto
GPUSurfaceDistanceImageFilter<TInputImage1, TInputImage2>::GetMetricsOfRegion(const char * name) const -> MetricsType
{
  const std::string wanted = name != nullptr ? name : "";
  for (const MetricsType & row : m_Metrics)
    if (!wanted.empty() && row.region == wanted)
      return row;
  itkExceptionMacro(<< "region \"" << wanted << "\" has not been compared; name it in SetRegions(), and call Update()");
}

template <typename TInputImage1, typename TInputImage2>
void
GPUSurfaceDistanceImageFilter<TInputImage1, TInputImage2>::VerifyInputInformation() const
{
  // The inherited SetInput(1, image) accepts an image of the reference's type, which may not be the prediction's.
  if (GetInput2() == nullptr)
  {
    itkExceptionMacro(<< "the prediction is not of the filter's image type for it; call SetInput2()");
  }
}

template <typename TInputImage1, typename TInputImage2>
std::vector<gpudistance::LabelPair>
GPUSurfaceDistanceImageFilter<TInputImage1, TInputImage2>::PairsToCompare() const
{
  std::vector<gpudistance::LabelPair> pairs;
  for (const LabelType label : gpudistance_detail::WholeLabels(this->GetLabels()))
    pairs.push_back({ label, label });
  for (const auto & [reference, prediction] : m_Pairs)
    pairs.push_back({ reference, prediction });
  return pairs;
}

template <typename TInputImage1, typename TInputImage2>
std::vector<gpudistance::LabelRegion>
GPUSurfaceDistanceImageFilter<TInputImage1, TInputImage2>::RegionsToCompare() const
{
  std::vector<gpudistance::LabelRegion> regions;
  RegionTolerancesType left = m_RegionTolerances;
  for (const auto & [name, labels] : m_Regions)
  {
    regions.push_back({ name, labels });
    if (const auto own = left.extract(name))
      regions.back().tolerance = own.mapped();
  }
  if (!left.empty())
  {
    itkExceptionMacro(<< "there is a tolerance for \"" << left.begin()->first
                      << "\", which is no region; name it in SetRegions()");
  }
  return regions;
}

template <typename TInputImage1, typename TInputImage2>
gpudistance::Report
GPUSurfaceDistanceImageFilter<TInputImage1, TInputImage2>::RunEngine(gpudistance_detail::EngineCall & call)
{
  m_Metrics.clear();
  const gpudistance::ConstView reference = gpudistance_detail::ViewWithSpacing(call, *GetInput1());
  const gpudistance::ConstView prediction = gpudistance_detail::ViewWithSpacing(call, *GetInput2());

  gpudistance::SurfaceOptions options;
  gpudistance_detail::SelectGrid(*this, options);
  options.pairs = PairsToCompare();
  options.regions = RegionsToCompare();
  options.ignoredLabel = m_IgnoredLabel;
  options.weighting = m_Weighting;
  options.furtherTolerances = m_FurtherTolerances;
  options.listsPoints = m_ListPoints;
  options.tolerance = GetTolerance();
  options.labelTolerances = m_LabelTolerances;
  options.percentile = m_Percentile;
  options.combine = m_Combine;
  options.allAxesAreSpatial = m_AllAxesAreSpatial;
  call.OfferAllAxes();
  options.usesDefaultTolerance = options.sampling.empty() && !m_Tolerance;
  options.referencePlacement = gpudistance_detail::PlacementOf(*GetInput1());
  options.predictionPlacement = gpudistance_detail::PlacementOf(*GetInput2());

  std::vector<MetricsType> metrics;
  const auto report = gpudistance::SurfaceDistances(reference, prediction, metrics, options, call.GetContext());
  for (MetricsType & row : metrics)
    for (auto * indices : { &row.hausdorffIndex, &row.referencePoints.indices, &row.predictionPoints.indices })
      gpudistance_detail::AddStartIndex(*GetInput1(), *indices);
  m_Metrics = std::move(metrics);
  this->GraftOutput(const_cast<TInputImage1 *>(GetInput1()));
  return report;
}

template <typename TInputImage1, typename TInputImage2>
void
GPUSurfaceDistanceImageFilter<TInputImage1, TInputImage2>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Pairs:";
  for (const auto & [reference, prediction] : m_Pairs)
    os << ' ' << reference << '=' << prediction;
  os << '\n' << indent << "Regions:";
  for (const auto & [name, labels] : m_Regions)
  {
    os << ' ' << name;
    for (std::size_t k = 0; k < labels.size(); ++k)
      os << (k == 0 ? '=' : ',') << labels[k];
  }
  os << '\n' << indent << "IgnoredLabel: " << (m_IgnoredLabel ? std::to_string(*m_IgnoredLabel) : "none") << '\n';
  os << indent << "Weighting: " << m_Weighting << '\n';
  os << indent << "Tolerance: " << GetTolerance() << '\n';
  os << indent << "LabelTolerances:";
  for (const auto & [label, tolerance] : m_LabelTolerances)
    os << ' ' << label << '=' << tolerance;
  os << '\n' << indent << "RegionTolerances:";
  for (const auto & [name, tolerance] : m_RegionTolerances)
    os << ' ' << name << '=' << tolerance;
  os << '\n' << indent << "FurtherTolerances:";
  for (const double tolerance : m_FurtherTolerances)
    os << ' ' << tolerance;
  os << '\n' << indent << "ListPoints: " << (m_ListPoints ? "On" : "Off") << '\n';
  os << indent << "Percentile: " << m_Percentile << '\n';
  os << indent << "Combine: " << m_Combine << '\n';
  os << indent << "IgnoreGeometry: " << (m_IgnoreGeometry ? "On" : "Off") << '\n';
  os << indent << "AllAxesAreSpatial: " << (m_AllAxesAreSpatial ? "On" : "Off") << '\n';
}
} // namespace itk

#endif
