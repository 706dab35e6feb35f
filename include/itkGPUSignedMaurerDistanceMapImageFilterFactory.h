#ifndef itkGPUSignedMaurerDistanceMapImageFilterFactory_h
#define itkGPUSignedMaurerDistanceMapImageFilterFactory_h

#include "itkObjectFactory.h"

namespace itk
{
/** \class GPUSignedMaurerDistanceMapImageFilterFactory
 * \brief Makes SignedMaurerDistanceMapImageFilter::New() return a GPUSignedMaurerDistanceMapImageFilter.
 *
 * Once the factory is registered, existing code uses the faster filter without a change. That includes the ITK filters
 * that use the Maurer filter internally, such as HausdorffDistanceImageFilter.
 *
 * The factory covers 2-D and 3-D Images whose input pixels are bool, integers or float, and whose output pixels are
 * float or double. Other types keep ITK's own filter. The replacements are compiled into a library, so including this
 * header does not instantiate them.
 *
 * \code
 * itk::GPUSignedMaurerDistanceMapImageFilterFactory::RegisterOneFactory();
 * using Maurer = itk::SignedMaurerDistanceMapImageFilter<itk::Image<unsigned char, 3>, itk::Image<float, 3>>;
 * std::cout << Maurer::New()->GetNameOfClass(); // Prints GPUSignedMaurerDistanceMapImageFilter.
 * \endcode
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

  /** Registers the factory, unless it is already registered. Filters that were created earlier are not replaced. */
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
