// The entry point that ITK looks for in each library on ITK_AUTOLOAD_PATH.
#include "itkGPUSignedMaurerDistanceMapImageFilterFactory.h"

extern "C" ITK_ABI_EXPORT itk::ObjectFactoryBase *
itkLoad()
{
  static const auto factory = itk::GPUSignedMaurerDistanceMapImageFilterFactory::New();
  return factory;
}
