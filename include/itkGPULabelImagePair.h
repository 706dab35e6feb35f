#ifndef itkGPULabelImagePair_h
#define itkGPULabelImagePair_h

#include "itkGPUEngineCall.h"

#include <cmath>
#include <limits>
#include <sstream>

/** What the filters that measure between the labels of two images share. */
namespace itk::gpudistance_detail
{
/** Converts a filter's labels to the engine's, or throws if one is no whole number. */
template <typename TPixel>
std::vector<std::int64_t>
WholeLabels(const std::vector<TPixel> & labels)
{
  std::vector<std::int64_t> whole;
  whole.reserve(labels.size());
  for (const TPixel label : labels)
  {
    bool fits = true;
    if constexpr (!std::is_integral_v<TPixel>)
      fits = std::abs(+label) < 0x1p63 && label == std::trunc(+label);
    else if constexpr (std::is_unsigned_v<TPixel> && sizeof(TPixel) == sizeof(std::int64_t))
      fits = label <= static_cast<TPixel>(std::numeric_limits<std::int64_t>::max());
    if (!fits)
    {
      std::ostringstream text;
      text << "the label is " << +label << "; give a whole number that an int64 holds";
      throw gpudistance::InvalidArgument(text.str());
    }
    whole.push_back(static_cast<std::int64_t>(label));
  }
  return whole;
}

/** Returns a view with the image's own spacing, by which the engine lines it up with another. */
template <typename TImage>
gpudistance::ConstView
ViewWithSpacing(EngineCall & call, const TImage & image)
{
  gpudistance::ConstView view = call.Input(image);
  view.spacing.assign(image.GetSpacing().Begin(), image.GetSpacing().End());
  return view;
}

/** Copies into an engine's options what a filter says about the background and about the spacing to measure with. */
template <typename TFilter, typename TOptions>
void
SelectGrid(const TFilter & filter, TOptions & options)
{
  options.background = filter.GetBackgroundValue();
  options.ignoreGeometry = filter.GetIgnoreGeometry();
  if (const auto & sampling = filter.GetSampling())
    options.sampling.assign(sampling->Begin(), sampling->End());
  else if (!filter.GetUseImageSpacing())
  {
    options.sampling.assign(TFilter::ImageDimension, 1);
    options.ignoresShear = true;
    options.millimetresPerUnit = std::numeric_limits<double>::quiet_NaN();
  }
}

/** Turns the engine's indices, which count from the image's first voxel, into ITK's. The list may hold many points. */
template <unsigned int VDimension>
void
AddStartIndex(const ImageBase<VDimension> & image, std::vector<double> & indices)
{
  const auto start = image.GetLargestPossibleRegion().GetIndex();
  for (std::size_t k = 0; k < indices.size(); ++k)
    indices[k] += static_cast<double>(start[k % VDimension]);
}
} // namespace itk::gpudistance_detail

#endif
