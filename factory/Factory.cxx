#include "itkGPUSignedMaurerDistanceMapImageFilter.h"
#include "itkGPUSignedMaurerDistanceMapImageFilterFactory.h"
#include "itkVersion.h"

#include <cstring>
#include <typeinfo>

namespace itk
{
namespace
{
constexpr const char * ClassName = "GPUSignedMaurerDistanceMapImageFilterFactory";
} // namespace

template <typename TInputImage, typename TOutputImage>
void
GPUSignedMaurerDistanceMapImageFilterFactory::Override()
{
  using Filter = GPUSignedMaurerDistanceMapImageFilter<TInputImage, TOutputImage>;
  RegisterOverride(typeid(typename Filter::Superclass).name(),
                   typeid(Filter).name(),
                   Self::GetDescription(),
                   true,
                   CreateObjectFunction<Filter>::New());
}

template <typename... TInputPixels>
void
GPUSignedMaurerDistanceMapImageFilterFactory::OverrideInputs()
{
  (Override<Image<TInputPixels, 2>, Image<float, 2>>(), ...);
  (Override<Image<TInputPixels, 2>, Image<double, 2>>(), ...);
  (Override<Image<TInputPixels, 3>, Image<float, 3>>(), ...);
  (Override<Image<TInputPixels, 3>, Image<double, 3>>(), ...);
}

GPUSignedMaurerDistanceMapImageFilterFactory::GPUSignedMaurerDistanceMapImageFilterFactory()
{
  OverrideInputs<bool, char, float>();
  OverrideInputs<signed char, short, int, long, long long>();
  OverrideInputs<unsigned char, unsigned short, unsigned int, unsigned long, unsigned long long>();
}

const char *
GPUSignedMaurerDistanceMapImageFilterFactory::GetNameOfClass() const
{
  return ClassName;
}

const char *
GPUSignedMaurerDistanceMapImageFilterFactory::GetITKSourceVersion() const
{
  return ITK_SOURCE_VERSION;
}

const char *
GPUSignedMaurerDistanceMapImageFilterFactory::GetDescription() const
{
  return "ITK's signed Maurer distance map on the GPUDistance engine";
}

void
GPUSignedMaurerDistanceMapImageFilterFactory::RegisterOneFactory()
{
  // Factories are compared by name, not by type, because the library for ITK_AUTOLOAD_PATH has its own copy of this
  // class.
  for (const ObjectFactoryBase * factory : GetRegisteredFactories())
    if (std::strcmp(factory->GetNameOfClass(), ClassName) == 0)
      return;
  RegisterFactory(New());
}
} // namespace itk
