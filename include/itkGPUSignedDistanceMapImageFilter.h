#ifndef itkGPUSignedDistanceMapImageFilter_h
#define itkGPUSignedDistanceMapImageFilter_h

#include "itkGPUDistanceImageFilterBase.h"

namespace itk
{
/** \class GPUSignedDistanceMapImageFilter
 * \brief Computes each voxel's exact Euclidean distance to the boundary of the foreground, negative inside.
 *
 * The input is a mask or a label image of any integer or floating-point pixel type. By default every voxel that is not
 * 0 is foreground; SetBackgroundValue() and SetLabels() change that. The output has the input's geometry, and float
 * pixels unless you name another type. Either image can be an Image or a DeviceImage. The output's pixel type must be
 * signed.
 *
 * SetBoundary() chooses where the sign changes. With a spacing of 1, the row `0 0 1 1 1 1 1 0 0` gives:
 * - `2 1 0 -1 -2 -1 0 1 2` with Contour, the default. These are the values of SignedMaurerDistanceMapImageFilter.
 * - `2 1 -1 -2 -3 -2 -1 1 2` with Between.
 * - `1.5 0.5 -0.5 -1.5 -2.5 -1.5 -0.5 0.5 1.5` with Surface.
 *
 * After SetLevel(), the input is a grey image, such as a probability map or a level set. With Surface, the boundary
 * then lies where the values cross that level, by linear interpolation between neighbouring voxels.
 *
 * The edge of the image is not a boundary. So an image that is all background or all foreground has none, and gets
 * infinite distances, unless an empty value or a maximum distance is set.
 *
 * Distances start at voxel centres, and are in the unit of the image's spacing unless UseImageSpacing is off or a
 * sampling is set.
 *
 * \code
 * auto distance = itk::GPUSignedDistanceMapImageFilter<itk::Image<unsigned char, 3>>::New();
 * distance->SetInput(mask);
 * distance->SetBoundary(itk::GPUDistanceEnums::Boundary::Between);
 * distance->Update();
 * \endcode
 *
 * \sa GPUDistanceMapImageFilter, GPUSignedMaurerDistanceMapImageFilter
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

  /** Set/Get where the distance changes its sign. Contour, the default, measures to the foreground voxels that touch
   * the background by a face, an edge or a corner, and gives those voxels 0. Between gives the distance to the
   * foreground minus the distance to the background, which is never 0. Surface measures to the nearest crossing, which
   * is a point between a foreground voxel and a background voxel that share a face: half-way between them, unless a
   * level is set. */
  itkSetMacro(Boundary, BoundaryEnum);
  itkGetConstMacro(Boundary, BoundaryEnum);

  /** Set/Get the level of a grey image. The values above it are the foreground, and NaN is outside. The background
   * value is then not used, and no labels may be set. There is no level by default, and ClearLevel() removes it again.
   */
  virtual void
  SetLevel(double level)
  {
    gpudistance_detail::SetIfChanged(*this, m_Level, std::make_optional(level));
  }
  virtual void
  ClearLevel()
  {
    gpudistance_detail::SetIfChanged(*this, m_Level, std::optional<double>());
  }
  itkGetConstReferenceMacro(Level, std::optional<double>);

  /** Set/Get whether distances are positive inside the foreground and negative outside. The default is off. */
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
    return gpudistance::SignedDistance(
      input, output, { options, m_Boundary, m_InsideIsPositive, m_Level }, call.GetContext());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Boundary: " << m_Boundary << '\n';
    if (m_Level)
      os << indent << "Level: " << *m_Level << '\n';
    os << indent << "InsideIsPositive: " << (m_InsideIsPositive ? "On" : "Off") << '\n';
  }

private:
  BoundaryEnum m_Boundary{ BoundaryEnum::Contour };
  std::optional<double> m_Level;
  bool m_InsideIsPositive{ false };
};
} // namespace itk

#endif
