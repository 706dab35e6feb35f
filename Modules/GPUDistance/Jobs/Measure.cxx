#include "Jobs/Measure.h"

#include "Jobs/MeasureLabels.h"

#include "core/Scratch.h"
#include "itkGPUDistanceMapImageFilter.h"
#include "itkGPUFeatureTransformImageFilter.h"
#include "itkGPUSignedDistanceMapImageFilter.h"

#include <cstring>

// Every filter costs compile time. So all images are 3-D here, and signed integers are handed over as the unsigned ones
// with the same bits: labels are only ever compared and copied.

namespace gpudistance::app
{
namespace
{
template <typename TPixel>
using Image = itk::Image<TPixel, 3>;

using VectorImage = Image<itk::Vector<std::int32_t, 3>>;

void
SetGeometry(itk::ImageBase<3> & image, const Geometry & geometry)
{
  itk::Size<3> size{};
  itk::ImageBase<3>::DirectionType direction;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    size[axis] = geometry.size[axis];
    for (unsigned int component = 0; component < 3; ++component)
      direction(component, axis) = geometry.axes[axis][component];
  }
  image.SetRegions(size);
  image.SetSpacing(geometry.spacing.data());
  image.SetOrigin(geometry.origin.data());
  image.SetDirection(direction);
}

/** The image's pixels, which keep it alive. */
template <typename TImage>
std::shared_ptr<void>
PixelsOf(TImage * image)
{
  return { image->GetBufferPointer(), [owner = itk::DataObject::Pointer(image)](void *) {} };
}

/** Drops each vector's z, in place. */
void
KeepXAndY(const Volume & vectors)
{
  auto * values = static_cast<std::int32_t *>(vectors.pixels.get());
  for (std::size_t voxel = 0; voxel < VoxelCount(vectors.geometry); ++voxel)
    std::memmove(values + 2 * voxel, values + 3 * voxel, 2 * sizeof(std::int32_t));
}

void
Update(itk::ProcessObject & filter, unsigned int threads, Reporter & reporter)
{
  if (threads != 0)
  {
    filter.GetMultiThreader()->SetMaximumNumberOfThreads(threads);
    filter.SetNumberOfWorkUnits(threads);
  }
  filter.AddObserver(itk::ProgressEvent(),
                     [&](const itk::EventObject &) { reporter.Progress("measuring", filter.GetProgress()); });
  try
  {
    filter.Update();
  }
  catch (const itk::MemoryAllocationError & error)
  {
    // The engine names the way out itself. ITK's own allocator does not.
    if (error.GetLocation() == std::string(filter.GetNameOfClass()))
      throw;
    throw std::bad_alloc();
  }
}

/** Runs the filters on one volume, seen as pixels of one type. */
template <typename TPixel>
class Filters
{
public:
  template <typename TOwnPixel>
  Filters(const Volume & input,
          const TypedForeground<TOwnPixel> & foreground,
          const Measurement & measurement,
          Reporter & reporter)
    : m_Volume(input)
    , m_Background(static_cast<TPixel>(foreground.background))
    , m_Labels(foreground.labels.begin(), foreground.labels.end())
    , m_Measurement(measurement)
    , m_Reporter(reporter)
  {
  }

  [[nodiscard]] Measured
  Run(bool forPreview) const
  {
    if (m_Measurement.quantity != Quantity::Distance && m_Measurement.quantity != Quantity::SignedDistance)
      return Nearest(forPreview);
    return m_Measurement.distanceType == PixelType::Float64 ? Distance<double>() : Distance<float>();
  }

private:
  template <typename TReal>
  [[nodiscard]] Measured
  Distance() const
  {
    if (m_Measurement.quantity == Quantity::SignedDistance)
    {
      const auto filter = itk::GPUSignedDistanceMapImageFilter<Image<TPixel>, Image<TReal>>::New();
      filter->SetBoundary(m_Measurement.boundary);
      filter->SetInsideIsPositive(m_Measurement.insideIsPositive);
      return Apply(*filter);
    }
    const auto filter = itk::GPUDistanceMapImageFilter<Image<TPixel>, Image<TReal>>::New();
    filter->SetDistanceTo(m_Measurement.to);
    return Apply(*filter);
  }

  [[nodiscard]] Measured
  Nearest(bool forPreview) const
  {
    const Quantity quantity = m_Measurement.quantity;
    const auto filter =
      itk::GPUFeatureTransformImageFilter<Image<TPixel>, Image<TPixel>, Image<float>, VectorImage, VectorImage>::New();
    filter->SetDistanceTo(m_Measurement.to);
    filter->SetComputeIndex(quantity == Quantity::NearestIndex);
    filter->SetComputeOffset(quantity == Quantity::NearestOffset);
    filter->SetComputeDistance(forPreview && HasVectors(quantity));
    Measured measured = Apply(*filter);
    if (HasVectors(quantity))
    {
      measured.result.pixels = PixelsOf(filter->GetComputeIndex() ? filter->GetIndexMap() : filter->GetOffsetMap());
      if (measured.result.components == 2)
        KeepXAndY(measured.result);
      measured.shown = {
        m_Volume.geometry, PixelType::Float32, 1, forPreview ? PixelsOf(filter->GetDistanceMap()) : nullptr
      };
    }
    return measured;
  }

  /** Makes the settings that the filters share, and returns the main output. */
  template <typename TOutputImage>
  Measured
  Apply(itk::GPUDistanceImageFilterBase<Image<TPixel>, TOutputImage> & filter) const
  {
    const auto image = Image<TPixel>::New();
    SetGeometry(*image, m_Volume.geometry);
    image->GetPixelContainer()->SetImportPointer(static_cast<TPixel *>(m_Volume.pixels.get()),
                                                 VoxelCount(m_Volume.geometry));
    filter.SetInput(image);
    filter.SetBackgroundValue(m_Background);
    filter.SetLabels(m_Labels);
    filter.SetSampling(itk::Vector<double, 3>(SamplingOf(m_Volume.geometry, m_Measurement).data()));
    filter.SetSquaredDistance(m_Measurement.squared);
    filter.SetMaximumDistance(m_Measurement.maximumDistance);
    if (m_Measurement.emptyValue)
      filter.SetEmptyValue(*m_Measurement.emptyValue);
    if (m_Measurement.backend)
      filter.SetBackend(*m_Measurement.backend);
    filter.SetGPUMemory(m_Measurement.gpuMemory);
    filter.SetDevice(m_Measurement.device.value_or(-1));
    Update(filter, m_Measurement.threads, m_Reporter);

    Volume result = ResultHeader(m_Volume, m_Measurement);
    result.pixels = PixelsOf(filter.GetOutput());
    return { result, result, filter.GetBackendUsed() };
  }

  const Volume & m_Volume;
  TPixel m_Background;
  std::vector<TPixel> m_Labels;
  const Measurement & m_Measurement;
  Reporter & m_Reporter;
};

/** 0 for an image that the engine refuses. The lack of memory, or the job itself, then says why. */
std::size_t
ScratchBytes(const Volume & input, const Measurement & measurement, bool forPreview)
{
  const Quantity quantity = measurement.quantity;
  const View view = SampledViewOf(input, measurement);
  try
  {
    if (quantity == Quantity::Margin)
      return detail::ScratchForMargin(view, MarginOptionsOf(input.geometry, measurement));
    if (HasVectors(quantity) && forPreview)
      return detail::ScratchForMap(view, PixelType::Float32, true);
    if (HasVectors(quantity) || HasLabels(quantity))
      return detail::ScratchForMap(view, std::nullopt, true);
    return detail::ScratchForMap(view, measurement.distanceType, false);
  }
  catch (const InvalidArgument &)
  {
    return 0;
  }
}
} // namespace

Volume
ResultHeader(const Volume & input, const Measurement & measurement)
{
  if (HasVectors(measurement.quantity))
    return { input.geometry, PixelType::Int32, input.geometry.dimension, nullptr };
  const PixelType type = HasLabels(measurement.quantity) ? input.type : measurement.distanceType;
  return { input.geometry, type, 1, nullptr };
}

double
BytesToMeasure(const Volume & input, const Measurement & measurement, bool forPreview)
{
  // The filter always gives the nearest label, and its vectors have three components.
  const double outputs =
    HasVectors(measurement.quantity)
      ? PixelBytes(input) + PixelBytes({ input.geometry, PixelType::Int32, forPreview ? 4U : 3U, nullptr })
      : PixelBytes(ResultHeader(input, measurement));
  return PixelBytes(input) + outputs + static_cast<double>(ScratchBytes(input, measurement, forPreview));
}

Measured
Measure(const Volume & input, const Measurement & measurement, bool forPreview, Reporter & reporter)
{
  if (IsPerLabel(measurement.quantity))
    return MeasureLabels(input, measurement, reporter);
  return WithPixelType(input.type,
                       [&](auto zero)
                       {
                         using Own = decltype(zero);
                         using Seen =
                           std::conditional_t<std::is_integral_v<Own>, std::make_unsigned<Own>, std::common_type<Own>>;
                         const TypedForeground<Own> foreground(measurement.foreground);
                         return Filters<typename Seen::type>(input, foreground, measurement, reporter).Run(forPreview);
                       });
}
} // namespace gpudistance::app
