#ifndef itkGPUDistanceImageFilterBase_h
#define itkGPUDistanceImageFilterBase_h

#include "itkGPUSegmentationImageFilterBase.h"

#include <limits>

namespace itk
{
/** \class GPUDistanceImageFilterBase
 * \brief Base class of the filters that compute a distance map.
 *
 * This class holds the settings that shape the distances: they can be clipped to a maximum, squared, or replaced by a
 * fixed value if the image has nothing to measure to.
 *
 * Distances are Euclidean and exact, and start at the centres of voxels. Every output has the input's origin,
 * spacing, direction and start index. In a floating-point input, NaN counts as foreground, except in
 * GPULabelDistanceMapImageFilter, which refuses it.
 *
 * \code
 * auto filter = itk::GPUDistanceMapImageFilter<itk::Image<unsigned char, 3>>::New();
 * filter->SetInput(mask);
 * filter->SetMaximumDistance(10);
 * filter->SquaredDistanceOn();
 * filter->Update(); // No value is above 100.
 * \endcode
 *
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

  /** Set/Get whether the output holds squared distances. In a signed map, the squares keep their sign. The default is
   * off. */
  itkSetMacro(SquaredDistance, bool);
  itkGetConstMacro(SquaredDistance, bool);
  itkBooleanMacro(SquaredDistance);

  /** Set/Get the largest distance. Longer distances, including infinite ones, are clipped to it before they are squared
   * or given a sign. The default is infinity. */
  itkSetMacro(MaximumDistance, double);
  itkGetConstMacro(MaximumDistance, double);

  /** Set/Get the value to write instead of infinity when the image has no voxel to measure to. It is written unchanged:
   * not clipped, squared or given a sign. There is no such value by default, and ClearEmptyValue() removes it again. */
  virtual void
  SetEmptyValue(double value);
  virtual void
  ClearEmptyValue();
  itkGetConstReferenceMacro(EmptyValue, std::optional<double>);

protected:
  GPUDistanceImageFilterBase() = default;
  ~GPUDistanceImageFilterBase() override = default;

  /** Allocates the outputs and calls the engine. `input` already carries the spacing to measure with. */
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
