#ifndef itkGPUBackendImageFilter_hxx
#define itkGPUBackendImageFilter_hxx

#include "itkGPUBackendImageFilter.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>
void
GPUBackendImageFilter<TInputImage, TOutputImage>::SetBackend(BackendEnum backend)
{
  if (m_Backend != backend)
  {
    m_Backend = backend;
    this->Modified();
  }
}

template <typename TInputImage, typename TOutputImage>
auto
GPUBackendImageFilter<TInputImage, TOutputImage>::GetBackend() const -> BackendEnum
{
  return m_Backend ? *m_Backend : gpudistance_detail::WithITKErrors(*this, gpudistance::DefaultBackend);
}

template <typename TInputImage, typename TOutputImage>
DataObject::Pointer
GPUBackendImageFilter<TInputImage, TOutputImage>::MakeOutput(const ProcessObject::DataObjectIdentifierType & name)
{
  return this->IsIndexedOutputName(name) ? this->MakeOutput(this->MakeIndexFromOutputName(name))
                                         : Superclass::MakeOutput(name);
}

template <typename TInputImage, typename TOutputImage>
template <typename TImage>
TImage *
GPUBackendImageFilter<TInputImage, TOutputImage>::GetCheckedOutput(std::size_t output)
{
  if (const char * const needed = this->SwitchNeededFor(output))
  {
    itkExceptionMacro(<< "this output is not computed; call " << needed << " first");
  }
  return static_cast<TImage *>(this->ProcessObject::GetOutput(output));
}

template <typename TInputImage, typename TOutputImage>
template <typename TStep>
void
GPUBackendImageFilter<TInputImage, TOutputImage>::ResetIfThrows(const TStep & step)
{
  try
  {
    step();
  }
  catch (...)
  {
    this->ResetPipeline();
    throw;
  }
}

template <typename TInputImage, typename TOutputImage>
void
GPUBackendImageFilter<TInputImage, TOutputImage>::UpdateOutputInformation()
{
  ResetIfThrows([&] { Superclass::UpdateOutputInformation(); });
}

template <typename TInputImage, typename TOutputImage>
void
GPUBackendImageFilter<TInputImage, TOutputImage>::PropagateRequestedRegion(DataObject * output)
{
  ResetIfThrows([&] { Superclass::PropagateRequestedRegion(output); });
}

template <typename TInputImage, typename TOutputImage>
void
GPUBackendImageFilter<TInputImage, TOutputImage>::UpdateOutputData(DataObject * output)
{
  ResetIfThrows([&] { Superclass::UpdateOutputData(output); });
}

template <typename TInputImage, typename TOutputImage>
void
GPUBackendImageFilter<TInputImage, TOutputImage>::GenerateInputRequestedRegion()
{
  for (const auto & input : this->GetInputs())
    if (input)
      input->SetRequestedRegionToLargestPossibleRegion();
}

template <typename TInputImage, typename TOutputImage>
void
GPUBackendImageFilter<TInputImage, TOutputImage>::EnlargeOutputRequestedRegion(DataObject * output)
{
  // Only for its check: a consumer can stay connected to an output that has since been switched off.
  GetCheckedOutput<DataObject>(output->GetSourceOutputIndex());
  output->SetRequestedRegionToLargestPossibleRegion();
}

template <typename TInputImage, typename TOutputImage>
void
GPUBackendImageFilter<TInputImage, TOutputImage>::GenerateOutputRequestedRegion(DataObject * /*output*/)
{
  for (const auto & output : this->GetOutputs())
    output->SetRequestedRegionToLargestPossibleRegion();
}

template <typename TInputImage, typename TOutputImage>
void
GPUBackendImageFilter<TInputImage, TOutputImage>::GenerateData()
{
  // In x + f(x), a ReleaseDataFlag on x lets go of it as soon as f has run.
  for (const auto & input : this->GetInputs())
    if (input && input->GetDataReleased())
      input->Update();

  // ITK keeps an output's buffer between updates. One that is now switched off must not keep stale pixels.
  for (std::size_t output = 0; output < this->GetNumberOfIndexedOutputs(); ++output)
    if (this->SwitchNeededFor(output) != nullptr)
      this->ProcessObject::GetOutput(output)->Initialize();

  gpudistance::Context context = gpudistance_detail::ContextOf(*this);
  context.backend = m_Backend;
  if (m_Device != -1)
    context.device = m_Device;
  context.gpuMemory = m_GPUMemory;
  context.stream = m_Stream;
  gpudistance_detail::EngineCall call(std::move(context));
  try
  {
    const gpudistance::Report report = gpudistance_detail::WithITKErrors(*this, [&] { return this->RunEngine(call); });
    m_BackendUsed = report.backend;
    for (const std::string & warning : report.warnings)
    {
      itkWarningMacro(<< warning);
    }
  }
  catch (...)
  {
    // A run for one released output has spoilt the others too, which ITK would still count as up to date.
    this->Modified();
    throw;
  }
}

template <typename TInputImage, typename TOutputImage>
void
GPUBackendImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  if (m_Backend)
    os << indent << "Backend: " << *m_Backend << '\n';
  else
    os << indent << "Backend: (the process's default)\n";
  os << indent << "BackendUsed: " << m_BackendUsed << '\n';
  os << indent << "Device: " << m_Device << '\n';
  os << indent << "GPUMemory: " << m_GPUMemory << '\n';
  os << indent << "Stream: " << m_Stream << '\n';
}
} // namespace itk

#endif
