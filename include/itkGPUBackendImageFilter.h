#ifndef itkGPUBackendImageFilter_h
#define itkGPUBackendImageFilter_h

#include "itkGPUDistanceEnums.h"
#include "itkGPUEngineCall.h"
#include "itkImageToImageFilter.h"

#include <optional>

namespace itk
{
/** \class GPUBackendImageFilter
 * \brief Base class of the GPUDistance filters, which run on an NVIDIA GPU or on the CPU.
 *
 * The computation is done by the engine, a compiled library with two back ends: CUDA and CPU. This class holds the
 * settings that say where the engine runs. It also makes the engine obey ITK's thread limits and AbortGenerateData,
 * and passes on its progress events and warnings.
 *
 * Each input can be an Image, a DeviceImage or an ImageAdaptor. Each output can be an Image or a DeviceImage. The
 * filters always request their whole input and compute their whole output, so a streaming consumer causes only one
 * computation.
 *
 * An error is thrown as an ExceptionObject, or as a MemoryAllocationError if memory runs out. The filter can be
 * updated again afterwards.
 *
 * \code
 * auto filter = itk::GPUDistanceMapImageFilter<itk::Image<unsigned char, 3>>::New();
 * filter->SetInput(mask);
 * filter->SetBackend(itk::GPUDistanceEnums::Backend::CUDA);
 * filter->SetDevice(1); // The second GPU.
 * filter->Update();
 * \endcode
 *
 * The protected members of this class and of its subclasses are not part of the public API.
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

  /** Set/Get the back end. CPU and CUDA run where they say, and CUDA throws an exception if it cannot. Auto chooses
   * between them at each update. The default is the value of the environment variable GPUDISTANCE_BACKEND, or Auto if
   * that is not set. */
  virtual void
  SetBackend(BackendEnum backend);
  virtual BackendEnum
  GetBackend() const;

  /** Get the back end that ran the last successful update: CUDA or CPU. It is Auto before the first update. */
  itkGetConstMacro(BackendUsed, BackendEnum);

  /** Set/Get the number of the GPU to run on. The default, -1, means the GPU that holds the inputs or, for inputs on
   * the host, the current GPU of the thread that calls Update(). */
  itkSetMacro(Device, int);
  itkGetConstMacro(Device, int);

  /** Set/Get the most GPU memory that the filter may use, in bytes, not counting DeviceImages. The default, 0, allows
   * all the free memory. A host image that needs more is streamed through the GPU in pieces, with the same result. The
   * math, conversion and scan filters do not stream, and throw an exception instead. */
  itkSetMacro(GPUMemory, SizeValueType);
  itkGetConstMacro(GPUMemory, SizeValueType);

  /** Set/Get the cudaStream_t on which the filter queues its work. It must exist until that work is done. The default,
   * null, is CUDA's default stream. */
  itkSetMacro(Stream, StreamType); // NOLINT(misc-misplaced-const): ITK 5.2 puts a const before the type.
  itkGetConstMacro(Stream, StreamType);

  /** Makes the output of the given name. ITK calls this to replace a disconnected output, and its own version would
   * give every output the type of the first. */
  using Superclass::MakeOutput;
  DataObject::Pointer
  MakeOutput(const ProcessObject::DataObjectIdentifierType & name) override;

  /** This method, PropagateRequestedRegion() and UpdateOutputData() reset the pipeline if an exception passes through
   * them. Otherwise ITK would leave this filter marked as updating, and it would do nothing until the user called
   * ResetPipeline(). */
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

  /** If the settings disable the given output, returns the call that enables it, such as "ComputeIndexOn()", for use in
   * an error message. Returns null for an output that is computed. */
  virtual const char *
  CallNeededToEnable(std::size_t /*output*/) const
  {
    return nullptr;
  }

  /** Returns the given output, or throws an exception if the settings disable it. */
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
