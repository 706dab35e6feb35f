#ifndef itkGPUSignedDistanceMapImageFilter_h
#define itkGPUSignedDistanceMapImageFilter_h

#include "itkGPUDistanceImageFilterBase.h"

namespace itk
{
/** \class GPUSignedDistanceMapImageFilter
 * \brief Each voxel's exact Euclidean distance to the foreground's boundary, negative inside.
 *
 * Its defaults give the values of SignedMaurerDistanceMapImageFilter, except that an image without a boundary gets
 * infinite distances. The image's edge is not a boundary.
 *
 * \sa GPUDistanceImageFilterBase for the settings that all the distance filters share.
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage = gpudistance_detail::ImageLike<TInputImage, float>>
class ITK_TEMPLATE_EXPORT GPUSignedDistanceMapImageFilter : public GPUDistanceImageFilterBase<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUSignedDistanceMapImageFilter);

  using Self = GPUSignedDistanceMapImageFilter;
  using Superclass = GPUDistanceImageFilterBase<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using BoundaryEnum = GPUDistanceEnums::Boundary;

  static_assert(!std::is_unsigned_v<typename TOutputImage::PixelType>,
                "the output must be able to hold negative values");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPUSignedDistanceMapImageFilter";
  }

  /** Contour (the default) measures to the foreground voxels that touch the background, which get 0.
   * Between gives the distance to the foreground minus that to the background, and is never 0. */
  itkSetMacro(Boundary, BoundaryEnum);
  itkGetConstMacro(Boundary, BoundaryEnum);

  /** Make the inside positive and the outside negative. Off by default. */
  itkSetMacro(InsideIsPositive, bool);
  itkGetConstMacro(InsideIsPositive, bool);
  itkBooleanMacro(InsideIsPositive);

protected:
  GPUSignedDistanceMapImageFilter() = default;
  ~GPUSignedDistanceMapImageFilter() override = default;

  gpudistance::Report
  Measure(const gpudistance::ConstView & input,
          const gpudistance::MapOptions & options,
          gpudistance_detail::EngineCall & call) override
  {
    const gpudistance::View output = call.Output(*this->GetOutput());
    return gpudistance::SignedDistance(input, output, { options, m_Boundary, m_InsideIsPositive }, call.GetContext());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Boundary: " << m_Boundary << '\n';
    os << indent << "InsideIsPositive: " << (m_InsideIsPositive ? "On" : "Off") << '\n';
  }

private:
  BoundaryEnum m_Boundary{ BoundaryEnum::Contour };
  bool m_InsideIsPositive{ false };
};
} // namespace itk

#endif
