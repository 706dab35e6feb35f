#ifndef itkGPUOpeningImageFilter_h
#define itkGPUOpeningImageFilter_h

#include "itkGPUMorphologyImageFilterBase.h"

namespace itk
{
/** \class GPUOpeningImageFilter
 * \brief Removes the parts of each label into which a ball does not fit.
 *
 * An opening removes specks, spikes and thin bridges, and rounds off corners. What it removes becomes background. The
 * edge of the image does not stop the ball, so a label that is cut off there keeps its cut face.
 *
 * The input is a mask or a label image, and the output has its pixel type and geometry. Each label is treated as its
 * own mask, and SetLabels() selects which ones change. SetRadius() gives the ball's radius in the unit of the image's
 * spacing, and SetRadii() makes the ball an ellipsoid.
 *
 * \code
 * auto opening = itk::GPUOpeningImageFilter<itk::Image<short, 3>>::New();
 * opening->SetInput(labels);
 * opening->SetRadius(1);
 * opening->Update(); // With a spacing of 1, the row 0 1 1 1 0 2 2 0 gives 0 1 1 1 0 0 0 0.
 * \endcode
 *
 * \sa GPUClosingImageFilter, GPUMarginImageFilter
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage = gpudistance_detail::ImageLike<TInputImage>>
class ITK_TEMPLATE_EXPORT GPUOpeningImageFilter : public GPUMorphologyImageFilterBase<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUOpeningImageFilter);

  using Self = GPUOpeningImageFilter;
  using Superclass = GPUMorphologyImageFilterBase<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPUOpeningImageFilter";
  }

protected:
  GPUOpeningImageFilter() = default;
  ~GPUOpeningImageFilter() override = default;

  gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) override
  {
    return this->RunJob(gpudistance::Opening, call);
  }
};
} // namespace itk

#endif
