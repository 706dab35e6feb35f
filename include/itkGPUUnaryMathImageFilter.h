#ifndef itkGPUUnaryMathImageFilter_h
#define itkGPUUnaryMathImageFilter_h

#include "itkGPUBackendImageFilter.h"

namespace itk
{
/** \class GPUUnaryMathImageFilter
 * \brief A function of each voxel, chosen at run time.
 *
 * NaN, infinities, signed zeros and subnormals behave as in C. A function that gives fractions, such as Sin, needs a
 * float output.
 *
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

  /** Abs by default. */
  itkSetMacro(Function, FunctionEnum);
  itkGetConstMacro(Function, FunctionEnum);

  /** Take the GPU's approximate instructions for float32 Sin, Cos, Tan, Tanh, Exp, Log, Log2 and Log10. Off by default.
   */
  itkSetMacro(FastMath, bool);
  itkGetConstMacro(FastMath, bool);
  itkBooleanMacro(FastMath);

  /** Modf's second output, beside the fraction in GetOutput(). Throws with any other function. */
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
  SwitchNeededFor(std::size_t output) const override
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
