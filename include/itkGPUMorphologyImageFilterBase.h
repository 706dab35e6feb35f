#ifndef itkGPUMorphologyImageFilterBase_h
#define itkGPUMorphologyImageFilterBase_h

#include "gpudistance/Morphology.h"
#include "itkGPUSegmentationImageFilterBase.h"

namespace itk
{
/** \class GPUMorphologyImageFilterBase
 * \brief Base class of the filters that open or close labels with a ball.
 *
 * This class holds the ball's radius, which is in the unit of the image's spacing unless UseImageSpacing is off or a
 * sampling is set. The ball holds the voxels whose centres are within 1 + 1e-5 times the radius of its own centre. The
 * filters warn if a radius is less than the spacing along an axis, since the ball is then flat along that axis.
 *
 * Each label is treated as its own mask. All labels change unless SetLabels() selects some, each of which must be in
 * the image.
 *
 * The input is a mask or a label image, with at most three axes that are longer than 1. Each value of a floating-point
 * image must be within 0.05 of a whole number, which is its label. The output has the input's pixel type and geometry.
 * Either image can be an Image or a DeviceImage.
 *
 * \code
 * auto smooth = itk::GPUClosingImageFilter<itk::Image<short, 3>>::New();
 * smooth->SetInput(labels);
 * smooth->SetRadii({ 5, 5, 0 }); // A disc, which works within each slice.
 * smooth->Update();
 * \endcode
 *
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT GPUMorphologyImageFilterBase
  : public GPUSegmentationImageFilterBase<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUMorphologyImageFilterBase);

  using Self = GPUMorphologyImageFilterBase;
  using Superclass = GPUSegmentationImageFilterBase<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using RadiiType = std::vector<double>;

  static_assert(std::is_same_v<typename TInputImage::PixelType, typename TOutputImage::PixelType>,
                "the output has the input's pixel type");

  const char *
  GetNameOfClass() const override
  {
    return "GPUMorphologyImageFilterBase";
  }

  /** Set the radius of the ball, which must be finite and 0 or more. The default is 0, which changes nothing. */
  void
  SetRadius(double radius)
  {
    this->SetRadii({ radius });
  }

  /** Set/Get the radii: one for a ball, or for an ellipsoid one for each axis of the image, x first. */
  virtual void
  SetRadii(const RadiiType & radii)
  {
    gpudistance_detail::SetIfChanged(*this, m_Radii, radii);
  }
  itkGetConstReferenceMacro(Radii, RadiiType);

protected:
  GPUMorphologyImageFilterBase() = default;
  ~GPUMorphologyImageFilterBase() override = default;

  /** Allocates the output, and calls the engine's Opening() or Closing() with the filter's settings. */
  template <typename TJob>
  gpudistance::Report
  RunJob(const TJob & job, gpudistance_detail::EngineCall & call)
  {
    const gpudistance::ConstView input = this->InputWithGeometry(call);
    gpudistance::MorphologyOptions options;
    this->SelectForeground(options);
    options.radii = m_Radii;
    return job(input, call.Output(*this->GetOutput()), options, call.GetContext());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Radii:";
    for (const double radius : m_Radii)
      os << ' ' << radius;
    os << '\n';
  }

private:
  RadiiType m_Radii{ 0.0 };
};
} // namespace itk

#endif
