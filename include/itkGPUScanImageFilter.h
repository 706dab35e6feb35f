#ifndef itkGPUScanImageFilter_h
#define itkGPUScanImageFilter_h

#include "itkGPUBackendImageFilter.h"

namespace itk
{
namespace gpudistance_detail
{
template <typename T>
using SumType = std::conditional_t<sizeof(T) >= 4, T, std::conditional_t<std::is_integral_v<T>, std::int64_t, float>>;
} // namespace gpudistance_detail

/** \class GPUScanImageFilter
 * \brief Prefix sums: along one axis, over the flattened image, or over all axes as a summed-area table.
 *
 * It adds in the output's type: a 32- or 64-bit integer, which wraps, or float or double, whose error is at most 1e-5
 * of the sum of the magnitudes. One back end always gives the same bits. By default the output has the input's type,
 * but int64 for an integer of 8 or 16 bits, and float for a Half.
 *
 * \ingroup GPUDistance
 */
template <typename TInputImage,
          typename TOutputImage =
            gpudistance_detail::ImageLike<TInputImage, gpudistance_detail::SumType<typename TInputImage::PixelType>>>
class ITK_TEMPLATE_EXPORT GPUScanImageFilter : public GPUBackendImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUScanImageFilter);

  using Self = GPUScanImageFilter;
  using Superclass = GPUBackendImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using ModeEnum = GPUDistanceEnums::ScanMode;

  static_assert(gpudistance::IsPixelType<typename TInputImage::PixelType>, "a scan takes scalar pixels");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPUScanImageFilter";
  }

  /** Axis (the default), Flattened or AllAxes. */
  itkSetMacro(Mode, ModeEnum);
  itkGetConstMacro(Mode, ModeEnum);

  /** The axis of the Axis mode. 0, which is x, by default. */
  itkSetMacro(Axis, unsigned int);
  itkGetConstMacro(Axis, unsigned int);

  /** Leave each voxel out of its own sum. Off by default. */
  itkSetMacro(Exclusive, bool);
  itkGetConstMacro(Exclusive, bool);
  itkBooleanMacro(Exclusive);

  /** Each line's total. It has the input's geometry, but for a size of 1 along the axes that are scanned. */
  TOutputImage *
  GetTotals()
  {
    return this->GetOutput(1);
  }

protected:
  GPUScanImageFilter()
  {
    this->SetNthOutput(1, TOutputImage::New());
  }
  ~GPUScanImageFilter() override = default;

  void
  GenerateOutputInformation() override
  {
    Superclass::GenerateOutputInformation();
    auto region = this->GetInput()->GetLargestPossibleRegion();
    for (unsigned int axis = 0; axis < Superclass::ImageDimension; ++axis)
      if (m_Mode != ModeEnum::Axis || axis == m_Axis)
        region.SetSize(axis, 1);
    GetTotals()->SetLargestPossibleRegion(region);
  }

  gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) override
  {
    const gpudistance::ConstView input = call.Input(*this->GetInput());
    const gpudistance::ScanOptions options{ m_Mode, static_cast<int>(m_Axis), m_Exclusive, call.Output(*GetTotals()) };
    return gpudistance::Scan(input, call.Output(*this->GetOutput()), options, call.GetContext());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Mode: " << m_Mode << '\n';
    os << indent << "Axis: " << m_Axis << '\n';
    os << indent << "Exclusive: " << (m_Exclusive ? "On" : "Off") << '\n';
  }

private:
  ModeEnum m_Mode{ ModeEnum::Axis };
  unsigned int m_Axis{ 0 };
  bool m_Exclusive{ false };
};
} // namespace itk

#endif
