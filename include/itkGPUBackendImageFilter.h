#ifndef itkGPUBackendImageFilter_h
#define itkGPUBackendImageFilter_h

#include "itkGPUDistanceEnums.h"
#include "itkImageToImageFilter.h"

#include <optional>

namespace itk
{
/** \class GPUBackendImageFilter
 * \brief Base of the filters that run on the GPUDistance engine, on the GPU or the CPU.
 *
 * It chooses the back end, and gives the engine ITK's thread limits, progress events and AbortGenerateData.
 * The engine works on whole images, so a streaming consumer downstream causes one computation.
 *
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT GPUBackendImageFilter : public ImageToImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUBackendImageFilter);

  using Self = GPUBackendImageFilter;
  using Superclass = ImageToImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using BackendEnum = GPUDistanceEnums::Backend;

  static constexpr unsigned int ImageDimension = TInputImage::ImageDimension;
  static_assert(ImageDimension == TOutputImage::ImageDimension, "input and output must have the same dimension");

  const char *
  GetNameOfClass() const override
  {
    return "GPUBackendImageFilter";
  }

  /** Where to run. The default is what GPUDISTANCE_BACKEND names, or else Auto. CUDA throws where it cannot run. */
  virtual void
  SetBackend(BackendEnum backend);
  virtual BackendEnum
  GetBackend() const;

  /** Where the last finished update ran: CUDA or CPU. Auto before the first. */
  itkGetConstMacro(BackendUsed, BackendEnum);

protected:
  GPUBackendImageFilter() = default;
  ~GPUBackendImageFilter() override = default;

  /** Allocates the outputs and calls the engine. */
  virtual gpudistance::Report
  RunEngine(const gpudistance::Context & context) = 0;

  void
  GenerateInputRequestedRegion() override;

  void
  EnlargeOutputRequestedRegion(DataObject * output) override;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  std::optional<BackendEnum> m_Backend;
  BackendEnum                m_BackendUsed{ BackendEnum::Auto };
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkGPUBackendImageFilter.hxx"
#endif

#endif
