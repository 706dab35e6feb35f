#ifndef itkGPUConvertImageFilter_h
#define itkGPUConvertImageFilter_h

#include "itkGPUBackendImageFilter.h"

namespace itk
{
/** \class GPUConvertImageFilter
 * \brief Casts an image to another pixel type.
 *
 * The input's pixels are integers, gpudistance::Half (float16), float or double. The output's pixels are any of these,
 * or std::complex of float or double. If the two pixel types are equal, the filter copies. Either image can be an
 * Image or a DeviceImage, and the output has the input's geometry.
 *
 * A floating-point output gets the nearest value that it can hold, or infinity beyond its range. An integer output
 * gets the value truncated, or rounded if RoundToNearest is on. Values beyond an integer type's range saturate, and
 * NaN becomes 0. The GPU and the CPU give the same values.
 *
 * \code
 * auto cast = itk::GPUConvertImageFilter<itk::Image<float, 3>, itk::Image<unsigned char, 3>>::New();
 * cast->SetInput(distances);
 * cast->RoundToNearestOn();
 * cast->Update(); // 2.6 becomes 3, and 300 becomes 255.
 * \endcode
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

  /** Set/Get whether a cast from floating point to an integer rounds to the nearest value, with ties to even. The
   * default is off, which truncates. */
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
