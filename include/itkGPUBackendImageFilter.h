#ifndef itkGPUBackendImageFilter_h
#define itkGPUBackendImageFilter_h

#include "itkGPUDistanceEnums.h"
#include "itkGPUEngineCall.h"
#include "itkImageToImageFilter.h"

#include <optional>

namespace itk
{
/** \class GPUBackendImageFilter
 * \brief Base of the filters that run on the GPUDistance engine, on the GPU or the CPU.
 *
 * It chooses the back end, and gives the engine ITK's thread limits, progress events and AbortGenerateData.
 * Each input can be an Image, a DeviceImage or an ImageAdaptor, and each output an Image or a DeviceImage.
 * The engine works on whole images, so a streaming consumer downstream causes one computation.
 *
 * The protected members of this and its subclasses are not part of the public interface.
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
  using StreamType = void *;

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

  /** The GPU's number. The default, -1, is the GPU of the inputs, or else the updating thread's current one. */
  itkSetMacro(Device, int);
  itkGetConstMacro(Device, int);

  /** The most GPU memory to use beside DeviceImages, in bytes. The default, 0, is whatever is free. An Image that needs
   * more is streamed through in pieces, with the same result; the scan and math filters throw instead. */
  itkSetMacro(GPUMemory, SizeValueType);
  itkGetConstMacro(GPUMemory, SizeValueType);

  /** The cudaStream_t to queue the work on, by default the default stream. It must last until that work is done. */
  itkSetMacro(Stream, StreamType); // NOLINT(misc-misplaced-const): ITK 5.2 puts a const before the type.
  itkGetConstMacro(Stream, StreamType);

  /** ITK replaces a disconnected output by its name, and would give each the first output's type. */
  using Superclass::MakeOutput;
  DataObject::Pointer
  MakeOutput(const ProcessObject::DataObjectIdentifierType & name) override;

  /** After an exception upstream, ITK leaves each filter on the way marked as updating, and it then does nothing until
   * ResetPipeline(). These three reset it. */
  void
  UpdateOutputInformation() override;
  void
  PropagateRequestedRegion(DataObject * output) override;
  void
  UpdateOutputData(DataObject * output) override;

protected:
  GPUBackendImageFilter() = default;
  ~GPUBackendImageFilter() override = default;

  /** Allocates the outputs and calls the engine. */
  virtual gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) = 0;

  /** For an output that the settings leave out, the call that would switch it on. Otherwise null. */
  virtual const char *
  SwitchNeededFor(std::size_t /*output*/) const
  {
    return nullptr;
  }

  /** Throws if the output is switched off. */
  template <typename TImage>
  TImage *
  GetCheckedOutput(std::size_t output);

  void
  GenerateInputRequestedRegion() override;

  void
  EnlargeOutputRequestedRegion(DataObject * output) override;

  void
  GenerateOutputRequestedRegion(DataObject * output) override;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  template <typename TStep>
  void
  ResetIfThrows(const TStep & step);

  std::optional<BackendEnum> m_Backend;
  BackendEnum m_BackendUsed{ BackendEnum::Auto };
  int m_Device{ -1 };
  SizeValueType m_GPUMemory{ 0 };
  StreamType m_Stream{ nullptr };
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkGPUBackendImageFilter.hxx"
#endif

#endif
