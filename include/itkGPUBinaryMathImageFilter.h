#ifndef itkGPUBinaryMathImageFilter_h
#define itkGPUBinaryMathImageFilter_h

#include "itkGPUBackendImageFilter.h"

namespace itk
{
/** \class GPUBinaryMathImageFilter
 * \brief Applies a function of two operands, such as a sum or a comparison, to each voxel.
 *
 * Each operand is an image or a constant, and at least one must be an image. Two images must have the same region,
 * origin, spacing and direction, but may differ in pixel type. The output has their geometry and, by default, the
 * first image type's pixel type. Any of the images can be an Image or a DeviceImage.
 *
 * SetFunction() chooses one of these functions:
 * - Arithmetic: Add (the default), Subtract, Multiply, Divide, Minimum, Maximum, Pow and Copysign.
 * - Remainders: Fmod as in C, Modulo as in Python, and Remainder as in IEEE 754.
 * - Comparisons, which give 0 or 1: Equal, NotEqual, Less, LessEqual, Greater and GreaterEqual.
 * - Atan2 and Hypot. These need a floating-point output, and so does Pow of a floating-point operand.
 *
 * If the operands and the output are all integers, the result wraps around on overflow, division truncates, and
 * division by 0 gives 0. Otherwise the function is computed in floating point, and an integer output gets the result
 * truncated and saturated. A constant is not cast to the image's integer type, so multiplying an integer image by 0.5
 * halves it.
 *
 * This example marks the voxels of a distance map that are at most 5:
 * \code
 * using Map = itk::Image<float, 3>;
 * auto within = itk::GPUBinaryMathImageFilter<Map, Map, itk::Image<unsigned char, 3>>::New();
 * within->SetFunction(itk::GPUDistanceEnums::BinaryFunction::LessEqual);
 * within->SetInput1(distances);
 * within->SetConstant2(5.0);
 * within->Update();
 * \endcode
 *
 * \sa GPUUnaryMathImageFilter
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

  /** Set the first operand to an image or to a constant. Each of these two calls replaces the other. */
  virtual void
  SetInput1(const TInputImage1 * image)
  {
    m_Constants[0].reset();
    this->SetNthInput(0, const_cast<TInputImage1 *>(image));
  }
  virtual void
  SetConstant1(const gpudistance::Value & constant)
  {
    SetOperandToConstant(0, constant);
  }
  /** Get the operand's constant. The result is empty if the operand is not a constant. */
  std::optional<gpudistance::Value>
  GetConstant1() const
  {
    return ConstantOf(0);
  }

  /** Set the second operand to an image or to a constant. Each of these two calls replaces the other. */
  virtual void
  SetInput2(const TInputImage2 * image)
  {
    m_Constants[1].reset();
    this->SetNthInput(1, const_cast<TInputImage2 *>(image));
  }
  virtual void
  SetConstant2(const gpudistance::Value & constant)
  {
    SetOperandToConstant(1, constant);
  }
  /** Get the operand's constant. The result is empty if the operand is not a constant. */
  std::optional<gpudistance::Value>
  GetConstant2() const
  {
    return ConstantOf(1);
  }

  /** Set the second operand to a constant. This is another name for SetConstant2(), as in ITK's arithmetic filters. */
  void
  SetConstant(const gpudistance::Value & constant)
  {
    this->SetConstant2(constant);
  }

  /** Set/Get the function to apply. The default is Add. */
  itkSetMacro(Function, FunctionEnum);
  itkGetConstMacro(Function, FunctionEnum);

  /** Set/Get whether Pow and Divide use the GPU's faster, approximate instructions when they compute in float. Pow of a
   * negative base is then NaN, and a divisor beyond 2^126 gives 0. The setting has no effect on the CPU or for an
   * integer output. The default is off. */
  itkSetMacro(FastMath, bool);
  itkGetConstMacro(FastMath, bool);
  itkBooleanMacro(FastMath);

protected:
  GPUBinaryMathImageFilter()
  {
    this->SetNumberOfRequiredInputs(0);
  }
  ~GPUBinaryMathImageFilter() override = default;

  /** Checks that both operands are set and that their regions match. ITK itself compares the origin, spacing and
   * direction. */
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
  SetOperandToConstant(unsigned int operand, const gpudistance::Value & constant)
  {
    this->SetNthInput(operand, nullptr);
    if (m_Constants[operand] && m_Constants[operand]->IsSameAs(constant))
      return;
    m_Constants[operand] = constant;
    this->Modified();
  }

  /** Returns the operand's image, or null for a constant. The type is checked because the inherited SetInput(1, image)
   * accepts the first operand's image type for the second. */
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
