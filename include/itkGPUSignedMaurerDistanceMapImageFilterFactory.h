#ifndef itkGPUSignedMaurerDistanceMapImageFilterFactory_h
#define itkGPUSignedMaurerDistanceMapImageFilterFactory_h

#include "itkObjectFactory.h"

namespace itk
{
/** \class GPUSignedMaurerDistanceMapImageFilterFactory
 * \brief Makes SignedMaurerDistanceMapImageFilter::New() return a GPUSignedMaurerDistanceMapImageFilter.
 *
 * It covers 2-D and 3-D Images of bool, the integer types and float, to float and double. Other types keep ITK's own
 * filter. Its classes are compiled in a library, so this header costs a program no time.
 *
 * \ingroup GPUDistance
 */
class GPUSignedMaurerDistanceMapImageFilterFactory : public ObjectFactoryBase
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUSignedMaurerDistanceMapImageFilterFactory);

  using Self = GPUSignedMaurerDistanceMapImageFilterFactory;
  using Superclass = ObjectFactoryBase;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkFactorylessNewMacro(Self);

  const char *
  GetNameOfClass() const override;

  const char *
  GetITKSourceVersion() const override;

  const char *
  GetDescription() const override;

  /** Registers the factory, unless it is there already. Filters that were made before stay as they are. */
  static void
  RegisterOneFactory();

protected:
  GPUSignedMaurerDistanceMapImageFilterFactory();
  ~GPUSignedMaurerDistanceMapImageFilterFactory() override = default;

private:
  template <typename TInputImage, typename TOutputImage>
  void
  Override();

  template <typename... TInputPixels>
  void
  OverrideInputs();
};
} // namespace itk

#endif
