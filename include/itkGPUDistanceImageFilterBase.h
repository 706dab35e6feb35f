#ifndef itkGPUDistanceImageFilterBase_h
#define itkGPUDistanceImageFilterBase_h

#include "itkGPUBackendImageFilter.h"

#include <limits>
#include <vector>

namespace itk
{
/** \class GPUDistanceImageFilterBase
 * \brief The settings that the distance filters share: what is foreground, the sampling, and the form of the values.
 *
 * Distances run between voxel centres and are exact. Outputs keep the input's origin, spacing, direction and start
 * index. A sheared direction makes the distances approximate, and gets a warning.
 *
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT GPUDistanceImageFilterBase : public GPUBackendImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUDistanceImageFilterBase);

  using Self = GPUDistanceImageFilterBase;
  using Superclass = GPUBackendImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using InputPixelType = typename TInputImage::PixelType;
  using OutputPixelType = typename TOutputImage::PixelType;
  using SpacingType = typename TInputImage::SpacingType;
  using LabelsType = std::vector<InputPixelType>;

  static_assert(gpudistance::IsPixelType<InputPixelType>, "a distance filter takes scalar pixels");

  const char *
  GetNameOfClass() const override
  {
    return "GPUDistanceImageFilterBase";
  }

  /** Every other value, NaN too, is foreground. 0 by default. */
  itkSetMacro(BackgroundValue, InputPixelType);
  itkGetConstMacro(BackgroundValue, InputPixelType);

  /** If there are any, these values together are the foreground instead. */
  virtual void
  SetLabels(const LabelsType & labels);
  itkGetConstReferenceMacro(Labels, LabelsType);

  /** Measure in the image's units (the default), or in voxels. */
  itkSetMacro(UseImageSpacing, bool);
  itkGetConstMacro(UseImageSpacing, bool);
  itkBooleanMacro(UseImageSpacing);

  /** Measure with this spacing, whatever the image's and UseImageSpacing are. It must be finite and positive. */
  virtual void
  SetSampling(const SpacingType & sampling);
  virtual void
  ClearSampling();
  itkGetConstReferenceMacro(Sampling, std::optional<SpacingType>);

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
  template <typename T>
  void
  Change(T & setting, const T & value);

  void
  WarnIfSheared() const;

  InputPixelType m_BackgroundValue{};
  LabelsType m_Labels;
  bool m_UseImageSpacing{ true };
  std::optional<SpacingType> m_Sampling;
  bool m_SquaredDistance{ false };
  double m_MaximumDistance{ std::numeric_limits<double>::infinity() };
  std::optional<double> m_EmptyValue;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkGPUDistanceImageFilterBase.hxx"
#endif

#endif
