#ifndef itkGPULocalThicknessImageFilter_h
#define itkGPULocalThicknessImageFilter_h

#include "gpudistance/Thickness.h"
#include "itkGPUSegmentationImageFilterBase.h"

namespace itk
{
/** \class GPULocalThicknessImageFilter
 * \brief Gives each voxel of an object the diameter of the largest ball that holds it and fits into the object.
 *
 * This is the local thickness of Hildebrand and Ruegsegger. A ball lies about a voxel's centre, and its radius is that
 * voxel's distance to the nearest voxel outside the object. Voxels outside the object get 0. The edge of the image
 * does not limit a ball, so an object that fills the image is infinitely thick.
 *
 * Each label is an object of its own, unless PerLabel is off. All labels are measured unless SetLabels() selects some,
 * each of which must be in the image. SetThicknessOf() measures the spaces between the labels instead.
 *
 * The input is a mask or a label image, with at most three axes that are longer than 1. Its axes must be perpendicular.
 * Each value of a floating-point image must be within 0.05 of a whole number, which is its label. The output has the
 * input's geometry, and float pixels unless you name another type. Either image can be an Image or a DeviceImage.
 * Diameters are in the unit of the image's spacing, unless UseImageSpacing is off or a sampling is set.
 *
 * \code
 * auto thickness = itk::GPULocalThicknessImageFilter<itk::Image<short, 3>>::New();
 * thickness->SetInput(labels);
 * thickness->Update(); // With a spacing of 1, the row 0 1 1 1 1 0 2 0 gives 0 4 4 4 4 0 2 0.
 * \endcode
 *
 * \sa GPULabelDistanceMapImageFilter
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage = gpudistance_detail::ImageLike<TInputImage, float>>
class ITK_TEMPLATE_EXPORT GPULocalThicknessImageFilter
  : public GPUSegmentationImageFilterBase<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPULocalThicknessImageFilter);

  using Self = GPULocalThicknessImageFilter;
  using Superclass = GPUSegmentationImageFilterBase<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using TargetEnum = GPUDistanceEnums::Target;

  static_assert(!std::is_same_v<typename TOutputImage::PixelType, bool>, "a bool cannot hold a thickness");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPULocalThicknessImageFilter";
  }

  /** Set/Get which voxels are measured: the Foreground, which is the default, or the Background, which is the spaces
   * between the selected labels. */
  itkSetMacro(ThicknessOf, TargetEnum);
  itkGetConstMacro(ThicknessOf, TargetEnum);

  /** Set/Get whether each label is measured as its own mask. If this is off, the selected labels form one object. The
   * default is on. */
  itkSetMacro(PerLabel, bool);
  itkGetConstMacro(PerLabel, bool);
  itkBooleanMacro(PerLabel);

protected:
  GPULocalThicknessImageFilter() = default;
  ~GPULocalThicknessImageFilter() override = default;

  gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) override
  {
    const gpudistance::ConstView input = this->InputWithGeometry(call);
    gpudistance::ThicknessOptions options;
    this->SelectForeground(options);
    options.to = m_ThicknessOf;
    options.perLabel = m_PerLabel;
    return gpudistance::LocalThickness(input, call.Output(*this->GetOutput()), options, call.GetContext());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "ThicknessOf: " << m_ThicknessOf << '\n';
    os << indent << "PerLabel: " << (m_PerLabel ? "On" : "Off") << '\n';
  }

private:
  TargetEnum m_ThicknessOf{ TargetEnum::Foreground };
  bool m_PerLabel{ true };
};
} // namespace itk

#endif
