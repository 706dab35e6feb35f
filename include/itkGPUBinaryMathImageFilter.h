#ifndef itkGPUBinaryMathImageFilter_h
#define itkGPUBinaryMathImageFilter_h

#include "itkGPUBackendImageFilter.h"

namespace itk
{
/** \class GPUBinaryMathImageFilter
 * \brief A function of two images, or of an image and a constant, chosen at run time.
 *
 * Two images must lie on one grid. Comparisons give 0 or 1. Integers wrap, and never trap: their division truncates,
 * and by 0 it gives 0. A constant keeps its own type, so 0.5 does not become 0 beside an integer image.
 *
 * \ingroup GPUDistance
 */
template <typename TInputImage1,
          typename TInputImage2 = TInputImage1,
          typename TOutputImage = gpudistance_detail::ImageLike<TInputImage1>>
class ITK_TEMPLATE_EXPORT GPUBinaryMathImageFilter : public GPUBackendImageFilter<TInputImage1, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUBinaryMathImageFilter);

  using Self = GPUBinaryMathImageFilter;
  using Superclass = GPUBackendImageFilter<TInputImage1, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using FunctionEnum = GPUDistanceEnums::BinaryFunction;

  static_assert(TInputImage1::ImageDimension == TInputImage2::ImageDimension,
                "the operands must have the same dimension");
  static_assert(!std::is_same_v<typename TOutputImage::PixelType, bool>, "give 0 and 1 an integer pixel type");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPUBinaryMathImageFilter";
  }

  /** The first operand is an image or a constant: setting one replaces the other. */
  virtual void
  SetInput1(const TInputImage1 * image)
  {
    m_Constants[0].reset();
    this->SetNthInput(0, const_cast<TInputImage1 *>(image));
  }
  virtual void
  SetConstant1(const gpudistance::Value & constant)
  {
    ChangeConstant(0, constant);
  }
  /** Nothing while the operand is an image. */
  std::optional<gpudistance::Value>
  GetConstant1() const
  {
    return ConstantOf(0);
  }

  /** The second operand is an image or a constant: setting one replaces the other. */
  virtual void
  SetInput2(const TInputImage2 * image)
  {
    m_Constants[1].reset();
    this->SetNthInput(1, const_cast<TInputImage2 *>(image));
  }
  virtual void
  SetConstant2(const gpudistance::Value & constant)
  {
    ChangeConstant(1, constant);
  }
  /** Nothing while the operand is an image. */
  std::optional<gpudistance::Value>
  GetConstant2() const
  {
    return ConstantOf(1);
  }

  /** SetConstant2(), as in ITK's own arithmetic filters. */
  void
  SetConstant(const gpudistance::Value & constant)
  {
    this->SetConstant2(constant);
  }

  /** Add by default. */
  itkSetMacro(Function, FunctionEnum);
  itkGetConstMacro(Function, FunctionEnum);

  /** Take the GPU's approximate instructions for float32 Pow and Divide. Off by default. */
  itkSetMacro(FastMath, bool);
  itkGetConstMacro(FastMath, bool);
  itkBooleanMacro(FastMath);

protected:
  GPUBinaryMathImageFilter()
  {
    this->SetNumberOfRequiredInputs(0);
  }
  ~GPUBinaryMathImageFilter() override = default;

  /** It checks the operands and their regions, beside ITK's own check of the rest of the grid. */
  void
  GenerateOutputInformation() override
  {
    const ImageBaseType * const images[2] = { GetImage<TInputImage1>(0), GetImage<TInputImage2>(1) };
    for (const unsigned int k : { 0U, 1U })
      if (images[k] == nullptr && !m_Constants[k])
      {
        itkExceptionMacro(<< "an operand is missing; call SetInput" << k + 1 << "() or SetConstant" << k + 1 << "()");
      }
    if (images[0] == nullptr && images[1] == nullptr)
    {
      itkExceptionMacro(<< "both operands are constants; make one an image");
    }
    const ImageBaseType * const image = images[0] != nullptr ? images[0] : images[1];
    const auto & first = image->GetLargestPossibleRegion();
    if (const auto & second = images[1] != nullptr ? images[1]->GetLargestPossibleRegion() : first; first != second)
    {
      itkExceptionMacro(<< "the operands are on different grids: the first has size " << first.GetSize()
                        << " from index " << first.GetIndex() << ", and the second size " << second.GetSize()
                        << " from index " << second.GetIndex());
    }
    this->GetOutput()->CopyInformation(image);
  }

  gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) override
  {
    const gpudistance::Operand first = GetOperand<TInputImage1>(0, call);
    const gpudistance::Operand second = GetOperand<TInputImage2>(1, call);
    const gpudistance::View output = call.Output(*this->GetOutput());
    return gpudistance::Apply(m_Function, first, second, output, { m_FastMath }, call.GetContext());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Function: " << m_Function << '\n';
    os << indent << "FastMath: " << (m_FastMath ? "On" : "Off") << '\n';
    for (const unsigned int k : { 0U, 1U })
      if (ConstantOf(k))
        std::visit([&](auto number) { os << indent << "Constant" << k + 1 << ": " << number << '\n'; },
                   m_Constants[k]->GetNumber());
  }

private:
  using ImageBaseType = ImageBase<Superclass::ImageDimension>;

  std::optional<gpudistance::Value>
  ConstantOf(unsigned int operand) const
  {
    return this->ProcessObject::GetInput(operand) == nullptr ? m_Constants[operand] : std::nullopt;
  }

  void
  ChangeConstant(unsigned int operand, const gpudistance::Value & constant)
  {
    this->SetNthInput(operand, nullptr);
    if (m_Constants[operand] && m_Constants[operand]->IsSameAs(constant))
      return;
    m_Constants[operand] = constant;
    this->Modified();
  }

  /** Null for a constant. The inherited SetInput(1, image) can have put the wrong type there. */
  template <typename TImage>
  const TImage *
  GetImage(unsigned int operand) const
  {
    const DataObject * const input = this->ProcessObject::GetInput(operand);
    const auto * const image = dynamic_cast<const TImage *>(input);
    if (input != nullptr && image == nullptr)
    {
      itkExceptionMacro(<< "operand " << operand + 1 << " is not of the filter's image type for it");
    }
    return image;
  }

  template <typename TImage>
  gpudistance::Operand
  GetOperand(unsigned int operand, gpudistance_detail::EngineCall & call) const
  {
    if (const auto * const image = GetImage<TImage>(operand))
      return call.Input(*image);
    return *m_Constants[operand];
  }

  FunctionEnum m_Function{ FunctionEnum::Add };
  bool m_FastMath{ false };
  std::optional<gpudistance::Value> m_Constants[2];
};
} // namespace itk

#endif
