#ifndef itkGPUSignedMaurerDistanceMapImageFilter_h
#define itkGPUSignedMaurerDistanceMapImageFilter_h

#include "itkGPUDistanceEnums.h"
#include "itkSignedMaurerDistanceMapImageFilter.h"

#include <optional>

namespace itk
{
/** \class GPUSignedMaurerDistanceMapImageFilter
 * \brief SignedMaurerDistanceMapImageFilter, with its settings and results, on the GPUDistance engine.
 *
 * As in its superclass, the contour is -0 unless the inside is positive, and an image without a contour gets the
 * signed root of the output type's largest value, or that value itself when squared. What the engine refuses, such as
 * a background of NaN, is left to the superclass.
 *
 * It needs the module ITKDistanceMap.
 *
 * \sa GPUSignedMaurerDistanceMapImageFilterFactory, which puts it in the superclass's place.
 * \sa GPUSignedDistanceMapImageFilter, which has more settings and takes a DeviceImage.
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

  /** Where to run. The default is what GPUDISTANCE_BACKEND names, or else Auto. CUDA throws where it cannot run. */
  virtual void
  SetBackend(BackendEnum backend);
  virtual BackendEnum
  GetBackend() const;

  /** Where the last finished update ran: CUDA or CPU. Auto before the first. */
  itkGetConstMacro(BackendUsed, BackendEnum);

protected:
  GPUSignedMaurerDistanceMapImageFilter() = default;
  ~GPUSignedMaurerDistanceMapImageFilter() override = default;

  /** The superclass then asks for as much of the input. */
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
