#ifndef itkGPUSignedMaurerDistanceMapImageFilter_h
#define itkGPUSignedMaurerDistanceMapImageFilter_h

#include "itkGPUDistanceEnums.h"
#include "itkSignedMaurerDistanceMapImageFilter.h"

#include <optional>

namespace itk
{
/** \class GPUSignedMaurerDistanceMapImageFilter
 * \brief A replacement for SignedMaurerDistanceMapImageFilter that runs on an NVIDIA GPU or on the CPU.
 *
 * This subclass has the settings of ITK's filter, and gives its results without its rounding error. The input is an
 * Image in which every value but the background value is foreground. The output is an Image of float or double. It
 * holds each voxel's distance to the contour, which consists of the foreground voxels that touch the background.
 * Distances are negative inside, unless InsideIsPositive is on.
 *
 * The special cases follow ITK's filter too. The contour is -0, or +0 if InsideIsPositive is on. An image without a
 * contour gets the square root of the output type's largest value, with the sign of the inside or the outside. If
 * SquaredDistance is on, it gets that largest value itself.
 *
 * A few inputs are not supported by either back end, such as a background value of NaN. ITK's own code then computes
 * the map, unless the back end is CUDA, in which case the filter throws an exception.
 *
 * This filter needs ITK's module ITKDistanceMap.
 *
 * \code
 * using Mask = itk::Image<unsigned char, 3>;
 * auto distance = itk::GPUSignedMaurerDistanceMapImageFilter<Mask, itk::Image<float, 3>>::New();
 * distance->SetInput(mask);
 * distance->Update();
 * \endcode
 *
 * \sa GPUSignedMaurerDistanceMapImageFilterFactory, which makes existing code use this filter.
 * \sa GPUSignedDistanceMapImageFilter, which has more settings and accepts a DeviceImage.
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT GPUSignedMaurerDistanceMapImageFilter
  : public SignedMaurerDistanceMapImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUSignedMaurerDistanceMapImageFilter);

  using Self = GPUSignedMaurerDistanceMapImageFilter;
  using Superclass = SignedMaurerDistanceMapImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using BackendEnum = GPUDistanceEnums::Backend;

  static_assert(std::is_floating_point_v<typename TOutputImage::PixelType>, "the output must be float or double");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPUSignedMaurerDistanceMapImageFilter";
  }

  /** Set/Get the back end. CPU and CUDA run where they say, and CUDA throws an exception if it cannot. Auto chooses
   * between them at each update. The default is the value of the environment variable GPUDISTANCE_BACKEND, or Auto if
   * that is not set. */
  virtual void
  SetBackend(BackendEnum backend);
  virtual BackendEnum
  GetBackend() const;

  /** Get the back end that ran the last successful update: CUDA or CPU. It is Auto before the first update. */
  itkGetConstMacro(BackendUsed, BackendEnum);

protected:
  GPUSignedMaurerDistanceMapImageFilter() = default;
  ~GPUSignedMaurerDistanceMapImageFilter() override = default;

  /** Requests the whole output, which makes the superclass request the whole input. */
  void
  EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  std::optional<BackendEnum> m_Backend;
  BackendEnum m_BackendUsed{ BackendEnum::Auto };
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkGPUSignedMaurerDistanceMapImageFilter.hxx"
#endif

#endif
