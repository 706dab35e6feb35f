#ifndef itkGPUDistanceMapImageFilter_h
#define itkGPUDistanceMapImageFilter_h

#include "itkGPUDistanceImageFilterBase.h"

namespace itk
{
/** \class GPUDistanceMapImageFilter
 * \brief Each voxel's exact Euclidean distance to the nearest foreground, or background, voxel.
 *
 * Without such a voxel the distance is infinite. An integer output gets the distance truncated and saturated.
 *
 * \sa GPUDistanceImageFilterBase for the settings that all the distance filters share.
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage = gpudistance_detail::ImageLike<TInputImage, float>>
class ITK_TEMPLATE_EXPORT GPUDistanceMapImageFilter : public GPUDistanceImageFilterBase<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUDistanceMapImageFilter);

  using Self = GPUDistanceMapImageFilter;
  using Superclass = GPUDistanceImageFilterBase<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using TargetEnum = GPUDistanceEnums::Target;

  static_assert(!std::is_same_v<typename TOutputImage::PixelType, bool>, "a bool cannot hold a distance");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPUDistanceMapImageFilter";
  }

  /** Measure to the Foreground (the default), or to the Background as SciPy does. */
  itkSetMacro(DistanceTo, TargetEnum);
  itkGetConstMacro(DistanceTo, TargetEnum);

protected:
  GPUDistanceMapImageFilter() = default;
  ~GPUDistanceMapImageFilter() override = default;

  gpudistance::Report
  Measure(const gpudistance::ConstView & input,
          const gpudistance::MapOptions & options,
          gpudistance_detail::EngineCall & call) override
  {
    const gpudistance::View output = call.Output(*this->GetOutput());
    return gpudistance::Distance(input, output, { options, m_DistanceTo }, call.GetContext());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "DistanceTo: " << m_DistanceTo << '\n';
  }

private:
  TargetEnum m_DistanceTo{ TargetEnum::Foreground };
};
} // namespace itk

#endif
