#ifndef itkGPUClosingImageFilter_h
#define itkGPUClosingImageFilter_h

#include "itkGPUMorphologyImageFilterBase.h"

namespace itk
{
/** \class GPUClosingImageFilter
 * \brief Fills the holes and gaps in each label into which a ball does not fit.
 *
 * A closing removes nothing, and takes only background. A voxel that several labels would fill goes to the nearest of
 * them, and in a tie to the lowest label. The space outside the image counts as background, so nothing sticks to the
 * image's edge.
 *
 * The input is a mask or a label image, and the output has its pixel type and geometry. Each label is treated as its
 * own mask, and SetLabels() selects which ones change. SetRadius() gives the ball's radius in the unit of the image's
 * spacing, and SetRadii() makes the ball an ellipsoid.
 *
 * \code
 * auto closing = itk::GPUClosingImageFilter<itk::Image<short, 3>>::New();
 * closing->SetInput(labels);
 * closing->SetRadius(1);
 * closing->Update(); // With a spacing of 1, the row 0 1 1 0 1 0 0 2 gives 0 1 1 1 1 0 0 2.
 * \endcode
 *
 * \sa GPUOpeningImageFilter, GPUMarginImageFilter
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage = gpudistance_detail::ImageLike<TInputImage>>
class ITK_TEMPLATE_EXPORT GPUClosingImageFilter : public GPUMorphologyImageFilterBase<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUClosingImageFilter);

  using Self = GPUClosingImageFilter;
  using Superclass = GPUMorphologyImageFilterBase<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPUClosingImageFilter";
  }

protected:
  GPUClosingImageFilter() = default;
  ~GPUClosingImageFilter() override = default;

  gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) override
  {
    return this->RunJob(gpudistance::Closing, call);
  }
};
} // namespace itk

#endif
