#ifndef itkGPUScanImageFilter_h
#define itkGPUScanImageFilter_h

#include "itkGPUBackendImageFilter.h"

namespace itk
{
namespace gpudistance_detail
{
/** The default type in which a scan adds pixels of type `T`. */
template <typename T>
using SumType = std::conditional_t<sizeof(T) >= 4, T, std::conditional_t<std::is_integral_v<T>, std::int64_t, float>>;
} // namespace gpudistance_detail

/** \class GPUScanImageFilter
 * \brief Computes prefix sums: each output voxel is the sum of the input voxels up to it.
 *
 * SetMode() chooses what is summed:
 * - Axis, the default, sums each line along the axis that SetAxis() names.
 * - Flattened sums all the voxels as one line, with x running fastest.
 * - AllAxes sums along each axis in turn, which gives a summed-area table.
 *
 * The input is an Image or a DeviceImage of integer or floating-point pixels, and the output has its geometry. A
 * second output, GetTotals(), holds the total of each line.
 *
 * The sums are made in the output's pixel type, which must be a 32- or 64-bit integer, float or double. By default it
 * is the input's type, except that 8- and 16-bit integers give int64, and gpudistance::Half gives float. Integer sums
 * wrap around on overflow. The error of a floating-point sum is at most 1e-5 of the sum of the magnitudes, and the
 * same back end gives the same bits every time.
 *
 * \code
 * auto scan = itk::GPUScanImageFilter<itk::Image<unsigned char, 3>>::New();
 * scan->SetInput(mask);
 * scan->Update(); // The row 1 0 1 1 gives 1 1 2 3, and its total is 3.
 * \endcode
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

  /** Set/Get which lines are summed: Axis, Flattened or AllAxes. The default is Axis. */
  itkSetMacro(Mode, ModeEnum);
  itkGetConstMacro(Mode, ModeEnum);

  /** Set/Get the axis to sum along when the mode is Axis. The default is 0, which is x. */
  itkSetMacro(Axis, unsigned int);
  itkGetConstMacro(Axis, unsigned int);

  /** Set/Get whether each voxel is left out of its own sum, so that each line starts with 0. The default is off. */
  itkSetMacro(Exclusive, bool);
  itkGetConstMacro(Exclusive, bool);
  itkBooleanMacro(Exclusive);

  /** Get the total of each line. This image has the input's geometry, except that its size is 1 along each axis that is
   * summed. In the modes Flattened and AllAxes it is therefore a single voxel. */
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
