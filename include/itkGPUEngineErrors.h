#ifndef itkGPUEngineErrors_h
#define itkGPUEngineErrors_h

#include "gpudistance/Error.h"
#include "itkLightObject.h"

/** This namespace is not part of the public API. */
namespace itk::gpudistance_detail
{
/** Calls `work`, and turns the engine's errors into ITK's exceptions, with the class of `object` as their location. */
template <typename TWork>
auto
WithITKErrors(const LightObject & object, const TWork & work)
{
  try
  {
    return work();
  }
  catch (const gpudistance::Cancelled &)
  {
    throw ProcessAborted(__FILE__, __LINE__);
  }
  catch (const gpudistance::OutOfMemory & error)
  {
    throw MemoryAllocationError(__FILE__, __LINE__, error.what(), object.GetNameOfClass());
  }
  catch (const std::bad_alloc &)
  {
    throw MemoryAllocationError(__FILE__, __LINE__, "the host has run out of memory", object.GetNameOfClass());
  }
  catch (const gpudistance::Error & error)
  {
    throw ExceptionObject(__FILE__, __LINE__, error.what(), object.GetNameOfClass());
  }
}
} // namespace itk::gpudistance_detail

#endif
