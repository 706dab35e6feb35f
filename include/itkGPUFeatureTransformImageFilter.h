#ifndef itkGPUFeatureTransformImageFilter_h
#define itkGPUFeatureTransformImageFilter_h

#include "itkGPUDistanceImageFilterBase.h"

namespace itk
{
/** \class GPUFeatureTransformImageFilter
 * \brief Finds each voxel's nearest foreground voxel, and gives its label and, on request, its index, offset and
 * distance.
 *
 * The input is a mask or a label image of any integer or floating-point pixel type. By default every voxel that is not
 * 0 is foreground; SetBackgroundValue() and SetLabels() change that. The voxels that are searched for are called
 * feature voxels. They are the foreground, or the background if SetDistanceTo() says so. Distances are Euclidean and
 * exact. With equal spacing on all axes, a tie goes to the feature voxel with the lowest linear index.
 *
 * There are four outputs, each with the input's geometry. Any of the images can be an Image or a DeviceImage.
 * - GetOutput() holds the value of the nearest feature voxel, in the input's pixel type. This is a Voronoi map.
 * - GetIndexMap() holds that voxel's index, if ComputeIndex is on.
 * - GetOffsetMap() holds that index minus the voxel's own, if ComputeOffset is on.
 * - GetDistanceMap() holds the distance to that voxel, if ComputeDistance is on.
 *
 * If the image has no feature voxel, the label is the background value and the distance is infinite. The index is then
 * one before the image's first voxel on every axis, and the offset points to that index.
 *
 * \code
 * auto nearest = itk::GPUFeatureTransformImageFilter<itk::Image<short, 3>>::New();
 * nearest->SetInput(labels);
 * nearest->ComputeOffsetOn();
 * nearest->Update(); // The row 7 0 0 0 0 9 gives 7 7 7 9 9 9.
 * const itk::Offset<3> toNearest = nearest->GetOffsetMap()->GetPixel({ { 1, 0, 0 } });
 * \endcode
 *
 * \tparam TInputImage The type of the mask or label image.
 * \tparam TOutputImage The type of the Voronoi map.
 * \tparam TDistanceImage The type of the distance map, by default with float pixels.
 * \tparam TIndexImage The type of the index map. Its pixel can be an Index or any other vector with one 32- or 64-bit
 * signed integer for each axis. Float and double components work too, at the cost of a cast, but the filter throws an
 * exception if they cannot hold the image's indices exactly.
 * \tparam TOffsetImage The type of the offset map, with the same choice of pixels.
 *
 * \sa GPUDistanceMapImageFilter
 * \ingroup GPUDistance
 */
template <typename TInputImage,
          typename TOutputImage = gpudistance_detail::ImageLike<TInputImage, typename TInputImage::PixelType>,
          typename TDistanceImage = gpudistance_detail::ImageLike<TOutputImage, float>,
          typename TIndexImage = gpudistance_detail::ImageLike<TOutputImage, Index<TInputImage::ImageDimension>>,
          typename TOffsetImage = gpudistance_detail::ImageLike<TOutputImage, Offset<TInputImage::ImageDimension>>>
class ITK_TEMPLATE_EXPORT GPUFeatureTransformImageFilter : public GPUDistanceImageFilterBase<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUFeatureTransformImageFilter);

  using Self = GPUFeatureTransformImageFilter;
  using Superclass = GPUDistanceImageFilterBase<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using TargetEnum = GPUDistanceEnums::Target;
  using DistanceImageType = TDistanceImage;
  using IndexImageType = TIndexImage;
  using OffsetImageType = TOffsetImage;

  static_assert(std::is_same_v<typename TInputImage::PixelType, typename TOutputImage::PixelType>,
                "the nearest label has the input's pixel type");
  static_assert(!std::is_same_v<typename TDistanceImage::PixelType, bool>, "a bool cannot hold a distance");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPUFeatureTransformImageFilter";
  }

  /** Set/Get whether the feature voxels are the Foreground, which is the default, or the Background. */
  itkSetMacro(DistanceTo, TargetEnum);
  itkGetConstMacro(DistanceTo, TargetEnum);

  /** Set/Get whether the distance map is computed. The default is off. */
  itkSetMacro(ComputeDistance, bool);
  itkGetConstMacro(ComputeDistance, bool);
  itkBooleanMacro(ComputeDistance);

  /** Set/Get whether the index map is computed. The default is off. */
  itkSetMacro(ComputeIndex, bool);
  itkGetConstMacro(ComputeIndex, bool);
  itkBooleanMacro(ComputeIndex);

  /** Set/Get whether the offset map is computed. The default is off. */
  itkSetMacro(ComputeOffset, bool);
  itkGetConstMacro(ComputeOffset, bool);
  itkBooleanMacro(ComputeOffset);

  /** Get each voxel's distance to its nearest feature voxel. This throws an exception unless ComputeDistance is on. */
  DistanceImageType *
  GetDistanceMap()
  {
    return this->template GetCheckedOutput<TDistanceImage>(DistanceOutput);
  }

  /** Get the index of each voxel's nearest feature voxel. Like any ITK index, it includes the image's start index. This
   * throws an exception unless ComputeIndex is on. */
  IndexImageType *
  GetIndexMap()
  {
    return this->template GetCheckedOutput<TIndexImage>(IndexOutput);
  }

  /** Get the offset from each voxel to its nearest feature voxel. This throws an exception unless ComputeOffset is
   * on. */
  OffsetImageType *
  GetOffsetMap()
  {
    return this->template GetCheckedOutput<TOffsetImage>(OffsetOutput);
  }

  using Superclass::MakeOutput;
  DataObject::Pointer
  MakeOutput(ProcessObject::DataObjectPointerArraySizeType output) override
  {
    switch (output)
    {
      case DistanceOutput:
        return TDistanceImage::New().GetPointer();
      case IndexOutput:
        return TIndexImage::New().GetPointer();
      case OffsetOutput:
        return TOffsetImage::New().GetPointer();
      default:
        return Superclass::MakeOutput(output);
    }
  }

protected:
  GPUFeatureTransformImageFilter()
  {
    for (const unsigned int output : { DistanceOutput, IndexOutput, OffsetOutput })
      this->SetNthOutput(output, Self::MakeOutput(output));
  }
  ~GPUFeatureTransformImageFilter() override = default;

  const char *
  CallNeededToEnable(std::size_t output) const override
  {
    if (output == DistanceOutput && !m_ComputeDistance)
      return "ComputeDistanceOn()";
    if (output == IndexOutput && !m_ComputeIndex)
      return "ComputeIndexOn()";
    return output == OffsetOutput && !m_ComputeOffset ? "ComputeOffsetOn()" : nullptr;
  }

  gpudistance::Report
  Measure(const gpudistance::ConstView & input,
          const gpudistance::MapOptions & options,
          gpudistance_detail::EngineCall & call) override
  {
    gpudistance::Features features;
    features.label = call.Output(*this->GetOutput());
    if (m_ComputeDistance)
      features.distance = call.Output(*GetDistanceMap());
    if (m_ComputeIndex)
    {
      CheckIndicesAreExact();
      features.index = call.IntegerOutput(*GetIndexMap());
    }
    if (m_ComputeOffset)
      features.offset = call.IntegerOutput(*GetOffsetMap());
    const auto start = this->GetInput()->GetLargestPossibleRegion().GetIndex();
    features.startIndex.assign(start.begin(), start.end());
    const auto report = gpudistance::FeatureTransform(input, features, { options, m_DistanceTo }, call.GetContext());
    call.FinishIntegerOutputs();
    return report;
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "DistanceTo: " << m_DistanceTo << '\n';
    os << indent << "ComputeDistance: " << (m_ComputeDistance ? "On" : "Off") << '\n';
    os << indent << "ComputeIndex: " << (m_ComputeIndex ? "On" : "Off") << '\n';
    os << indent << "ComputeOffset: " << (m_ComputeOffset ? "On" : "Off") << '\n';
  }

private:
  /** Throws if the index map has floating-point components that would round an index. Offsets need no such check, since
   * no side of an image is longer than 2^24. */
  void
  CheckIndicesAreExact() const
  {
    using Component = gpudistance_detail::ComponentOf<typename TIndexImage::PixelType>;
    if constexpr (std::is_floating_point_v<Component>)
    {
      constexpr std::int64_t limit = std::int64_t{ 1 } << std::numeric_limits<Component>::digits;
      const auto & region = this->GetInput()->GetLargestPossibleRegion();
      for (unsigned int axis = 0; axis < Superclass::ImageDimension; ++axis)
        if (region.GetIndex(axis) <= -limit || region.GetUpperIndex()[axis] > limit)
        {
          itkExceptionMacro(<< "the image's indices along axis " << axis << " reach beyond " << limit
                            << " from 0, where the index map's components would round them; use the offset map");
        }
    }
  }

  static constexpr unsigned int DistanceOutput = 1;
  static constexpr unsigned int IndexOutput = 2;
  static constexpr unsigned int OffsetOutput = 3;

  TargetEnum m_DistanceTo{ TargetEnum::Foreground };
  bool m_ComputeDistance{ false };
  bool m_ComputeIndex{ false };
  bool m_ComputeOffset{ false };
};
} // namespace itk

#endif
