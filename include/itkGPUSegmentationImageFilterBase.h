#ifndef itkGPUSegmentationImageFilterBase_h
#define itkGPUSegmentationImageFilterBase_h

#include "itkGPUBackendImageFilter.h"

#include <vector>

namespace itk
{
/** \class GPUSegmentationImageFilterBase
 * \brief The settings of every filter that measures in a mask or a label image: what is foreground, and the sampling.
 *
 * A sheared direction makes the distances approximate, and gets a warning.
 *
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT GPUSegmentationImageFilterBase : public GPUBackendImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUSegmentationImageFilterBase);

  using Self = GPUSegmentationImageFilterBase;
  using Superclass = GPUBackendImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using InputPixelType = typename TInputImage::PixelType;
  using SpacingType = typename TInputImage::SpacingType;
  using LabelsType = std::vector<InputPixelType>;

  static_assert(gpudistance::IsPixelType<InputPixelType>, "a distance filter takes scalar pixels");

  const char *
  GetNameOfClass() const override
  {
    return "GPUSegmentationImageFilterBase";
  }

  /** Every other value, NaN too, is foreground. 0 by default. */
  itkSetMacro(BackgroundValue, InputPixelType);
  itkGetConstMacro(BackgroundValue, InputPixelType);

  /** If there are any, only these values are the foreground. */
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

protected:
  GPUSegmentationImageFilterBase() = default;
  ~GPUSegmentationImageFilterBase() override = default;

  /** The spacing that the settings say to measure with. */
  std::vector<double>
  ChosenSpacing() const;

  /** The input, with that spacing and its directions. */
  gpudistance::ConstView
  SampledInput(gpudistance_detail::EngineCall & call) const;

  /** Fills in the `background` and `labels` of one of the engine's options. */
  template <typename TOptions>
  void
  SelectForeground(TOptions & options) const;

  /** Assigns, and calls Modified() if that is a change. */
  template <typename T>
  void
  Change(T & setting, const T & value);

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  InputPixelType m_BackgroundValue{};
  LabelsType m_Labels;
  bool m_UseImageSpacing{ true };
  std::optional<SpacingType> m_Sampling;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkGPUSegmentationImageFilterBase.hxx"
#endif

#endif
