#ifndef itkGPUConvertImageFilter_h
#define itkGPUConvertImageFilter_h

#include "itkGPUBackendImageFilter.h"

namespace itk
{
/** \class GPUConvertImageFilter
 * \brief Casts between integers, gpudistance::Half, float and double, and from those to complex.
 *
 * An integer output saturates and takes NaN as 0, alike on both back ends. With equal pixel types it copies.
 *
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT GPUConvertImageFilter : public GPUBackendImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUConvertImageFilter);

  using Self = GPUConvertImageFilter;
  using Superclass = GPUBackendImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  static_assert(!std::is_same_v<typename TOutputImage::PixelType, bool> ||
                  std::is_same_v<typename TInputImage::PixelType, bool>,
                "there is no cast to bool; compare with 0 instead");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPUConvertImageFilter";
  }

  /** From a float to an integer: round to nearest, with ties to even, instead of truncating. Off by default. */
  itkSetMacro(RoundToNearest, bool);
  itkGetConstMacro(RoundToNearest, bool);
  itkBooleanMacro(RoundToNearest);

protected:
  GPUConvertImageFilter() = default;
  ~GPUConvertImageFilter() override = default;

  gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) override
  {
    const gpudistance::ConstView input = call.Input(*this->GetInput());
    return gpudistance::Convert(input, call.Output(*this->GetOutput()), { m_RoundToNearest }, call.GetContext());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "RoundToNearest: " << (m_RoundToNearest ? "On" : "Off") << '\n';
  }

private:
  bool m_RoundToNearest{ false };
};
} // namespace itk

#endif
