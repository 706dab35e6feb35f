#ifndef itkGPUFeatureTransformImageFilter_h
#define itkGPUFeatureTransformImageFilter_h

#include "itkGPUDistanceImageFilterBase.h"

namespace itk
{
/** \class GPUFeatureTransformImageFilter
 * \brief Each voxel's nearest foreground, or background, voxel: its label and, if asked, its index, offset and
 * distance.
 *
 * GetOutput() is the nearest site's label, which makes it a Voronoi map. With equal spacing, ties go to the site with
 * the lowest linear index. Without any site the label is the background value, the index is one before the first
 * voxel on every axis, the offset points there, and the distance is infinite.
 *
 * The index and offset images can have any pixel of one 32- or 64-bit signed integer an axis, such as Vector<int, 3>.
 * Float and double components work too, for the cost of a cast. An index that they would round is an error.
 *
 * \sa GPUDistanceImageFilterBase for the settings that all the distance filters share.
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

  /** Whether the sites are the Foreground (the default) or the Background. */
  itkSetMacro(DistanceTo, TargetEnum);
  itkGetConstMacro(DistanceTo, TargetEnum);

  /** Also compute GetDistanceMap(). Off by default. */
  itkSetMacro(ComputeDistance, bool);
  itkGetConstMacro(ComputeDistance, bool);
  itkBooleanMacro(ComputeDistance);

  /** Also compute GetIndexMap(). Off by default. */
  itkSetMacro(ComputeIndex, bool);
  itkGetConstMacro(ComputeIndex, bool);
  itkBooleanMacro(ComputeIndex);

  /** Also compute GetOffsetMap(). Off by default. */
  itkSetMacro(ComputeOffset, bool);
  itkGetConstMacro(ComputeOffset, bool);
  itkBooleanMacro(ComputeOffset);

  /** The distance to the nearest site. Throws unless ComputeDistance is on. */
  DistanceImageType *
  GetDistanceMap()
  {
    return this->template GetCheckedOutput<TDistanceImage>(DistanceOutput);
  }

  /** The nearest site's index, which includes the image's start index. Throws unless ComputeIndex is on. */
  IndexImageType *
  GetIndexMap()
  {
    return this->template GetCheckedOutput<TIndexImage>(IndexOutput);
  }

  /** The nearest site's index minus the voxel's. Throws unless ComputeOffset is on. */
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
  SwitchNeededFor(std::size_t output) const override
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
  /** Offsets need no such check, since no side is longer than 2^24. */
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
