#ifndef itkGPULabelDistanceMapImageFilter_h
#define itkGPULabelDistanceMapImageFilter_h

#include "itkGPUDistanceImageFilterBase.h"

namespace itk
{
/** \class GPULabelDistanceMapImageFilter
 * \brief Each foreground voxel's exact Euclidean distance to the nearest voxel of another value, and 0 elsewhere.
 *
 * The time does not grow with the number of labels. A float image must hold whole numbers, up to 0.05.
 *
 * \sa GPUDistanceImageFilterBase for the settings that all the distance filters share.
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage = gpudistance_detail::ImageLike<TInputImage, float>>
class ITK_TEMPLATE_EXPORT GPULabelDistanceMapImageFilter : public GPUDistanceImageFilterBase<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPULabelDistanceMapImageFilter);

  using Self = GPULabelDistanceMapImageFilter;
  using Superclass = GPUDistanceImageFilterBase<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  static_assert(!std::is_same_v<typename TOutputImage::PixelType, bool>, "a bool cannot hold a distance");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPULabelDistanceMapImageFilter";
  }

  /** Count the outside of the image as background. Off by default. */
  itkSetMacro(BlackBorder, bool);
  itkGetConstMacro(BlackBorder, bool);
  itkBooleanMacro(BlackBorder);

protected:
  GPULabelDistanceMapImageFilter() = default;
  ~GPULabelDistanceMapImageFilter() override = default;

  gpudistance::Report
  Measure(const gpudistance::ConstView & input,
          const gpudistance::MapOptions & options,
          gpudistance_detail::EngineCall & call) override
  {
    const gpudistance::View output = call.Output(*this->GetOutput());
    return gpudistance::LabelDistance(input, output, { options, m_BlackBorder }, call.GetContext());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "BlackBorder: " << (m_BlackBorder ? "On" : "Off") << '\n';
  }

private:
  bool m_BlackBorder{ false };
};
} // namespace itk

#endif
