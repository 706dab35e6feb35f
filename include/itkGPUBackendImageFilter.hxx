#ifndef itkGPUBackendImageFilter_hxx
#define itkGPUBackendImageFilter_hxx

#include "itkGPUBackendImageFilter.h"

#include <algorithm>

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
  try
  {
    return m_Backend ? *m_Backend : gpudistance::DefaultBackend();
  }
  catch (const gpudistance::Error & error)
  {
    throw ExceptionObject(__FILE__, __LINE__, error.what(), this->GetNameOfClass());
  }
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
  output->SetRequestedRegionToLargestPossibleRegion();
}

template <typename TInputImage, typename TOutputImage>
void
GPUBackendImageFilter<TInputImage, TOutputImage>::GenerateData()
{
  gpudistance::Context context;
  context.backend = m_Backend;
  context.threads = std::min({ this->GetNumberOfWorkUnits(),
                               this->GetMultiThreader()->GetMaximumNumberOfThreads(),
                               MultiThreaderBase::GetGlobalMaximumNumberOfThreads() });
  context.progress = [this](double done)
  {
    this->UpdateProgress(static_cast<float>(done));
    return !this->GetAbortGenerateData();
  };
  try
  {
    m_BackendUsed = this->RunEngine(context).backend;
  }
  catch (const gpudistance::Cancelled &)
  {
    throw ProcessAborted(__FILE__, __LINE__);
  }
  catch (const gpudistance::OutOfMemory & error)
  {
    throw MemoryAllocationError(__FILE__, __LINE__, error.what(), this->GetNameOfClass());
  }
  catch (const gpudistance::Error & error)
  {
    throw ExceptionObject(__FILE__, __LINE__, error.what(), this->GetNameOfClass());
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
}
} // namespace itk

#endif
