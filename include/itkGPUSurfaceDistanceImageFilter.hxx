#ifndef itkGPUSurfaceDistanceImageFilter_hxx
#define itkGPUSurfaceDistanceImageFilter_hxx

#include "itkGPUSurfaceDistanceImageFilter.h"

#include <cmath>
#include <limits>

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
  using Pixel = typename TInputImage1::PixelType;
  for (const Pixel label : this->GetLabels())
  {
    bool fits = true;
    if constexpr (!std::is_integral_v<Pixel>)
      fits = std::abs(+label) < 0x1p63 && label == std::trunc(+label);
    else if constexpr (std::is_unsigned_v<Pixel> && sizeof(Pixel) == sizeof(LabelType))
      fits = label <= static_cast<Pixel>(std::numeric_limits<LabelType>::max());
    if (!fits)
    {
      itkExceptionMacro(<< "the label is " << +label << "; give a whole number that an int64 holds");
    }
    pairs.push_back({ static_cast<LabelType>(label), static_cast<LabelType>(label) });
  }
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
  const auto viewOf = [&](const auto & image)
  {
    gpudistance::ConstView view = call.Input(image);
    view.spacing.assign(image.GetSpacing().Begin(), image.GetSpacing().End());
    return view;
  };
  const gpudistance::ConstView reference = viewOf(*GetInput1());
  const gpudistance::ConstView prediction = viewOf(*GetInput2());

  gpudistance::SurfaceOptions options;
  options.background = this->GetBackgroundValue();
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
  options.ignoreGeometry = m_IgnoreGeometry;
  options.allAxesAreSpatial = m_AllAxesAreSpatial;
  if (this->GetSampling() || !this->GetUseImageSpacing())
    options.sampling = this->SpacingToMeasureWith();
  else
    options.usesDefaultTolerance = !m_Tolerance;
  if (!this->GetSampling() && !this->GetUseImageSpacing())
    options.millimetresPerUnit = std::numeric_limits<double>::quiet_NaN();
  options.referencePlacement = gpudistance_detail::PlacementOf(*GetInput1());
  options.predictionPlacement = gpudistance_detail::PlacementOf(*GetInput2());

  std::vector<MetricsType> metrics;
  const auto report = gpudistance::SurfaceDistances(reference, prediction, metrics, options, call.GetContext());
  // The engine counts from the image's first voxel, whose index in ITK may not be 0.
  const auto start = GetInput1()->GetLargestPossibleRegion().GetIndex();
  for (MetricsType & row : metrics)
    for (auto * indices : { &row.hausdorffIndex, &row.referencePoints.indices, &row.predictionPoints.indices })
      for (std::size_t k = 0; k < indices->size(); ++k)
        (*indices)[k] += static_cast<double>(start[k % TInputImage1::ImageDimension]);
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
