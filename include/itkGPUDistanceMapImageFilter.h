#ifndef itkGPUDistanceMapImageFilter_h
#define itkGPUDistanceMapImageFilter_h

#include "itkGPUDistanceImageFilterBase.h"

namespace itk
{
/** \class GPUDistanceMapImageFilter
 * \brief Computes each voxel's exact Euclidean distance to the nearest foreground voxel.
 *
 * The input is a mask or a label image of any integer or floating-point pixel type. By default every voxel that is not
 * 0 is foreground; SetBackgroundValue() and SetLabels() change that. The output has the input's geometry, and float
 * pixels unless you name another type. Either image can be an Image or a DeviceImage.
 *
 * Foreground voxels get 0. SetDistanceTo() reverses the roles, so that each voxel gets its distance to the nearest
 * background voxel, as from SciPy's `distance_transform_edt`. If the image has no voxel to measure to, every distance
 * is infinite, unless an empty value or a maximum distance is set.
 *
 * Distances run between voxel centres, and are in the unit of the image's spacing unless UseImageSpacing is off or a
 * sampling is set. An integer output gets them truncated and saturated.
 *
 * \code
 * auto distance = itk::GPUDistanceMapImageFilter<itk::Image<unsigned char, 3>>::New();
 * distance->SetInput(mask);
 * distance->Update(); // With a spacing of 1, the row 0 0 1 1 0 gives 2 1 0 0 1.
 * \endcode
 *
 * \sa GPUSignedDistanceMapImageFilter, GPUFeatureTransformImageFilter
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

  /** Set/Get whether distances are measured to the nearest Foreground voxel, which is the default, or to the nearest
   * Background voxel. */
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
