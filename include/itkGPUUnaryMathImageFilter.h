#ifndef itkGPUUnaryMathImageFilter_h
#define itkGPUUnaryMathImageFilter_h

#include "itkGPUBackendImageFilter.h"

namespace itk
{
/** \class GPUUnaryMathImageFilter
 * \brief Applies a function of one argument, such as the absolute value or the exponential, to each voxel.
 *
 * The input is an Image or a DeviceImage of integer or floating-point pixels. The output has the input's geometry and,
 * by default, its pixel type.
 *
 * SetFunction() chooses one of these functions:
 * - For any output type: Abs (the default), Negate, Square, Ceil, Floor, Trunc and Modf. Modf gives the fraction, and
 *   puts the integral part in GetIntegralPart().
 * - Tests, which give 0 or 1: IsNan, IsInf and IsFinite.
 * - For a floating-point output only: Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, Exp,
 *   Expm1, Log, Log2, Log10, Log1p, Sqrt, Erf, Erfc, Gamma, Lgamma, Degrees and Radians.
 *
 * NaN, infinities, signed zeros and subnormal numbers behave as in C.
 *
 * \code
 * auto root = itk::GPUUnaryMathImageFilter<itk::Image<float, 3>>::New();
 * root->SetFunction(itk::GPUDistanceEnums::UnaryFunction::Sqrt);
 * root->SetInput(distances);
 * root->Update();
 * \endcode
 *
 * \sa GPUBinaryMathImageFilter
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage = gpudistance_detail::ImageLike<TInputImage>>
class ITK_TEMPLATE_EXPORT GPUUnaryMathImageFilter : public GPUBackendImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUUnaryMathImageFilter);

  using Self = GPUUnaryMathImageFilter;
  using Superclass = GPUBackendImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using FunctionEnum = GPUDistanceEnums::UnaryFunction;

  static_assert(!std::is_same_v<typename TOutputImage::PixelType, bool>, "give 0 and 1 an integer pixel type");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPUUnaryMathImageFilter";
  }

  /** Set/Get the function to apply. The default is Abs. */
  itkSetMacro(Function, FunctionEnum);
  itkGetConstMacro(Function, FunctionEnum);

  /** Set/Get whether Sin, Cos, Tan, Tanh, Exp, Log, Log2 and Log10 use the GPU's faster, approximate instructions when
   * they compute in float. The error of Sin and Cos then grows outside -pi to pi, and that of Tan outside -1 to 1. The
   * setting has no effect on the CPU. The default is off. */
  itkSetMacro(FastMath, bool);
  itkGetConstMacro(FastMath, bool);
  itkBooleanMacro(FastMath);

  /** Get the second output of Modf: the integral part of each voxel. With any other function, this throws an
   * exception. */
  TOutputImage *
  GetIntegralPart()
  {
    return this->template GetCheckedOutput<TOutputImage>(1);
  }

protected:
  GPUUnaryMathImageFilter()
  {
    this->SetNthOutput(1, TOutputImage::New());
  }
  ~GPUUnaryMathImageFilter() override = default;

  const char *
  CallNeededToEnable(std::size_t output) const override
  {
    return output == 1 && m_Function != FunctionEnum::Modf ? "SetFunction(Modf)" : nullptr;
  }

  gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) override
  {
    const gpudistance::ConstView input = call.Input(*this->GetInput());
    gpudistance::UnaryOptions options{ { m_FastMath }, {} };
    if (m_Function == FunctionEnum::Modf)
      options.integralPart = call.Output(*GetIntegralPart());
    return gpudistance::Apply(m_Function, input, call.Output(*this->GetOutput()), options, call.GetContext());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Function: " << m_Function << '\n';
    os << indent << "FastMath: " << (m_FastMath ? "On" : "Off") << '\n';
  }

private:
  FunctionEnum m_Function{ FunctionEnum::Abs };
  bool m_FastMath{ false };
};
} // namespace itk

#endif
