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
 *
 * \sa GPUDistanceImageFilterBase for the settings that all the distance filters share.
 * \ingroup GPUDistance
 */
template <typename TInputImage,
          typename TOutputImage = Image<typename TInputImage::PixelType, TInputImage::ImageDimension>,
          typename TDistanceImage = Image<float, TInputImage::ImageDimension>,
          typename TIndexImage = Image<Index<TInputImage::ImageDimension>, TInputImage::ImageDimension>,
          typename TOffsetImage = Image<Offset<TInputImage::ImageDimension>, TInputImage::ImageDimension>>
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
    return GetOptionalOutput<TDistanceImage>(DistanceOutput, m_ComputeDistance, "ComputeDistanceOn");
  }

  /** The nearest site's index, which includes the image's start index. Throws unless ComputeIndex is on. */
  IndexImageType *
  GetIndexMap()
  {
    return GetOptionalOutput<TIndexImage>(IndexOutput, m_ComputeIndex, "ComputeIndexOn");
  }

  /** The nearest site's index minus the voxel's. Throws unless ComputeOffset is on. */
  OffsetImageType *
  GetOffsetMap()
  {
    return GetOptionalOutput<TOffsetImage>(OffsetOutput, m_ComputeOffset, "ComputeOffsetOn");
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

  gpudistance::Report
  Measure(const gpudistance::ConstView &  input,
          const gpudistance::MapOptions & options,
          const gpudistance::Context &    context) override
  {
    // ITK keeps an output's buffer between updates. One that is now switched off must not keep stale pixels.
    for (const unsigned int output : { DistanceOutput, IndexOutput, OffsetOutput })
      this->ProcessObject::GetOutput(output)->Initialize();

    gpudistance::Features features;
    features.label = gpudistance_detail::AllocateOutputView(*this->GetOutput());
    if (m_ComputeDistance)
      features.distance = gpudistance_detail::AllocateOutputView(*GetDistanceMap());
    if (m_ComputeIndex)
      features.index = gpudistance_detail::AllocateOutputView(*GetIndexMap());
    if (m_ComputeOffset)
      features.offset = gpudistance_detail::AllocateOutputView(*GetOffsetMap());
    const auto start = this->GetInput()->GetLargestPossibleRegion().GetIndex();
    features.startIndex.assign(start.begin(), start.end());
    return gpudistance::FeatureTransform(input, features, { options, m_DistanceTo }, context);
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
  static constexpr unsigned int DistanceOutput = 1;
  static constexpr unsigned int IndexOutput = 2;
  static constexpr unsigned int OffsetOutput = 3;

  template <typename TImage>
  TImage *
  GetOptionalOutput(unsigned int output, bool computed, const char * setter)
  {
    if (!computed)
    {
      itkExceptionMacro(<< "this output is not computed; call " << setter << "() first");
    }
    return static_cast<TImage *>(this->ProcessObject::GetOutput(output));
  }

  TargetEnum m_DistanceTo{ TargetEnum::Foreground };
  bool       m_ComputeDistance{ false };
  bool       m_ComputeIndex{ false };
  bool       m_ComputeOffset{ false };
};
} // namespace itk

#endif
