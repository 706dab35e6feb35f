#ifndef itkGPULabelDistanceMapImageFilter_h
#define itkGPULabelDistanceMapImageFilter_h

#include "itkGPUDistanceImageFilterBase.h"

namespace itk
{
/** \class GPULabelDistanceMapImageFilter
 * \brief Computes each labelled voxel's exact Euclidean distance to the nearest voxel of another value.
 *
 * This gives the depth inside every label at once, also where labels touch, in a time that does not grow with the
 * number of labels. Background voxels get 0. If SetLabels() selects some labels, the others get 0 as well.
 *
 * The input is a label image of any integer or floating-point pixel type. Each value of a floating-point image must be
 * within 0.05 of a whole number, which is its label. The output has the input's geometry, and float pixels unless you
 * name another type. Either image can be an Image or a DeviceImage.
 *
 * Distances run between voxel centres, and are in the unit of the image's spacing unless UseImageSpacing is off or a
 * sampling is set. The edge of the image does not bound a label unless BlackBorder is on, so by default a label that
 * fills the image gets infinite distances.
 *
 * \code
 * auto depth = itk::GPULabelDistanceMapImageFilter<itk::Image<short, 3>>::New();
 * depth->SetInput(labels);
 * depth->Update(); // With a spacing of 1, the row 1 1 2 2 2 0 gives 2 1 1 2 1 0.
 * \endcode
 *
 * \sa GPUDistanceMapImageFilter
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage = gpudistance_detail::ImageLike<TInputImage, float>>
class ITK_TEMPLATE_EXPORT GPULabelDistanceMapImageFilter : public GPUDistanceImageFilterBase<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPULabelDistanceMapImageFilter);

  using Self = GPULabelDistanceMapImageFilter;
  using Superclass = GPUDistanceImageFilterBase<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  static_assert(!std::is_same_v<typename TOutputImage::PixelType, bool>, "a bool cannot hold a distance");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPULabelDistanceMapImageFilter";
  }

  /** Set/Get whether the outside of the image counts as background. An axis of length 1 has no such border. The default
   * is off. */
  itkSetMacro(BlackBorder, bool);
  itkGetConstMacro(BlackBorder, bool);
  itkBooleanMacro(BlackBorder);

protected:
  GPULabelDistanceMapImageFilter() = default;
  ~GPULabelDistanceMapImageFilter() override = default;

  gpudistance::Report
  Measure(const gpudistance::ConstView & input,
          const gpudistance::MapOptions & options,
          gpudistance_detail::EngineCall & call) override
  {
    const gpudistance::View output = call.Output(*this->GetOutput());
    return gpudistance::LabelDistance(input, output, { options, m_BlackBorder }, call.GetContext());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "BlackBorder: " << (m_BlackBorder ? "On" : "Off") << '\n';
  }

private:
  bool m_BlackBorder{ false };
};
} // namespace itk

#endif
