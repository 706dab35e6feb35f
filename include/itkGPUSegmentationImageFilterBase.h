#ifndef itkGPUSegmentationImageFilterBase_h
#define itkGPUSegmentationImageFilterBase_h

#include "itkGPUBackendImageFilter.h"

#include <vector>

namespace itk
{
/** \class GPUSegmentationImageFilterBase
 * \brief Base class of the filters that measure distances in a mask or a label image.
 *
 * This class holds the settings that say which voxels are the foreground, and which spacing to measure with. By
 * default, every voxel that is not 0 is foreground, and distances are in the unit of the image's spacing.
 *
 * Rotated and flipped images are measured exactly. So are sheared images, whose axes are not perpendicular, if they
 * have at most three axes. GPULocalThicknessImageFilter refuses a sheared image.
 *
 * \code
 * auto filter = itk::GPUDistanceMapImageFilter<itk::Image<short, 3>>::New();
 * filter->SetInput(labels);
 * filter->SetLabels({ 17, 53 }); // Only these two labels are the foreground.
 * filter->UseImageSpacingOff(); // Measure in voxels.
 * filter->Update();
 * \endcode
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

  /** Set/Get the value of the background. Unless labels are set, every other value is foreground. The background value
   * must not be NaN. The default is 0. */
  itkSetMacro(BackgroundValue, InputPixelType);
  itkGetConstMacro(BackgroundValue, InputPixelType);

  /** Set/Get the labels to work on. In a distance map, they together are the foreground. The margin, opening and
   * closing filters change only these labels, and the surface distance filter compares only these. The default, an
   * empty list, selects every value but the background. */
  virtual void
  SetLabels(const LabelsType & labels);
  itkGetConstReferenceMacro(Labels, LabelsType);

  /** Set/Get whether distances are measured with the image's spacing. If this is off, they are in voxels, which count
   * as cubes even in a sheared image. The default is on. */
  itkSetMacro(UseImageSpacing, bool);
  itkGetConstMacro(UseImageSpacing, bool);
  itkBooleanMacro(UseImageSpacing);

  /** Set/Get a spacing to measure with, which overrides both the image's spacing and UseImageSpacing. Its values must
   * be finite and positive. The angles between the axes stay the image's, and the output still has the input's spacing.
   * There is no sampling by default, and ClearSampling() removes it again. */
  virtual void
  SetSampling(const SpacingType & sampling);
  virtual void
  ClearSampling();
  itkGetConstReferenceMacro(Sampling, std::optional<SpacingType>);

protected:
  GPUSegmentationImageFilterBase() = default;
  ~GPUSegmentationImageFilterBase() override = default;

  /** Returns the sampling if one is set, and otherwise the image's spacing or ones, as UseImageSpacing says. */
  std::vector<double>
  SpacingToMeasureWith() const;

  /** Returns a view of the input that carries the spacing and the directions to measure with. */
  gpudistance::ConstView
  InputWithGeometry(gpudistance_detail::EngineCall & call) const;

  /** Copies the background value and the labels into one of the engine's option structs. */
  template <typename TOptions>
  void
  SelectForeground(TOptions & options) const;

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
