#ifndef itkGPUDistanceImageFilterBase_h
#define itkGPUDistanceImageFilterBase_h

#include "itkGPUSegmentationImageFilterBase.h"

#include <limits>

namespace itk
{
/** \class GPUDistanceImageFilterBase
 * \brief The settings that the distance filters share: the form of the values.
 *
 * Distances run between voxel centres and are exact. Outputs keep the input's origin, spacing, direction and start
 * index.
 *
 * \sa GPUSegmentationImageFilterBase for what is foreground, and the sampling.
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT GPUDistanceImageFilterBase : public GPUSegmentationImageFilterBase<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUDistanceImageFilterBase);

  using Self = GPUDistanceImageFilterBase;
  using Superclass = GPUSegmentationImageFilterBase<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using OutputPixelType = typename TOutputImage::PixelType;

  const char *
  GetNameOfClass() const override
  {
    return "GPUDistanceImageFilterBase";
  }

  /** Give squared distances. Off by default. */
  itkSetMacro(SquaredDistance, bool);
  itkGetConstMacro(SquaredDistance, bool);
  itkBooleanMacro(SquaredDistance);

  /** Distances are clipped to it before they are squared or signed, infinite ones too. Infinite by default. */
  itkSetMacro(MaximumDistance, double);
  itkGetConstMacro(MaximumDistance, double);

  /** Written as it is, in place of the infinities, when the image has no site. */
  virtual void
  SetEmptyValue(double value);
  virtual void
  ClearEmptyValue();
  itkGetConstReferenceMacro(EmptyValue, std::optional<double>);

protected:
  GPUDistanceImageFilterBase() = default;
  ~GPUDistanceImageFilterBase() override = default;

  /** Allocates the outputs and measures `input`, which carries the sampling. */
  virtual gpudistance::Report
  Measure(const gpudistance::ConstView & input,
          const gpudistance::MapOptions & options,
          gpudistance_detail::EngineCall & call) = 0;

  gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  bool m_SquaredDistance{ false };
  double m_MaximumDistance{ std::numeric_limits<double>::infinity() };
  std::optional<double> m_EmptyValue;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkGPUDistanceImageFilterBase.hxx"
#endif

#endif
