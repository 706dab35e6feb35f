#ifndef itkGPUBackendImageFilter_hxx
#define itkGPUBackendImageFilter_hxx

#include "itkGPUBackendImageFilter.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>
void
GPUBackendImageFilter<TInputImage, TOutputImage>::SetBackend(BackendEnum backend)
{
  gpudistance_detail::SetIfChanged(*this, m_Backend, std::make_optional(backend));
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
  if (const char * const needed = this->CallNeededToEnable(output))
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
  // A consumer may still be connected to an output that has since been disabled. This call throws in that case.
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
  // In a pipeline such as x + f(x), a ReleaseDataFlag on x frees x as soon as f has run. Compute it again.
  for (const auto & input : this->GetInputs())
    if (input && input->GetDataReleased())
      input->Update();

  // ITK keeps an output's buffer between updates. An output that is now disabled must not keep its old pixels.
  for (std::size_t output = 0; output < this->GetNumberOfIndexedOutputs(); ++output)
    if (this->CallNeededToEnable(output) != nullptr)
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
    // If the filter ran only because one output had been released, ITK would still count the other outputs as up to
    // date, although the failed run may have overwritten them.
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
