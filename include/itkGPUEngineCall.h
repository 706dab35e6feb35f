#ifndef itkGPUEngineCall_h
#define itkGPUEngineCall_h

#include "gpudistance/Grid.h"
#include "gpudistance/Pointwise.h"
#include "itkDeviceImage.h"
#include "itkImage.h"
#include "itkImageRegionConstIterator.h"
#include "itkMultiThreaderBase.h"
#include "itkProcessObject.h"

#include <algorithm>
#include <type_traits>

/** Not part of the public interface. */
namespace itk::gpudistance_detail
{
template <typename TImage>
constexpr bool IsDeviceImage =
  std::is_base_of_v<DeviceImage<typename TImage::PixelType, TImage::ImageDimension>, TImage>;

/** A filter's default output: a DeviceImage for a DeviceImage, and else an Image. */
template <typename TImage, typename TPixel = typename TImage::PixelType>
using ImageLike = std::conditional_t<IsDeviceImage<TImage>,
                                     DeviceImage<TPixel, TImage::ImageDimension>,
                                     Image<TPixel, TImage::ImageDimension>>;

template <typename TPixel>
using ComponentOf = std::remove_reference_t<decltype(std::declval<TPixel &>()[0])>;

/** Where the image lies, from the voxel at its start index. */
template <unsigned int VDimension>
gpudistance::Placement
PlacementOf(const ImageBase<VDimension> & image)
{
  typename ImageBase<VDimension>::PointType origin;
  image.TransformIndexToPhysicalPoint(image.GetLargestPossibleRegion().GetIndex(), origin);
  gpudistance::Placement placement;
  placement.origin.assign(origin.Begin(), origin.End());
  placement.directions.resize(VDimension);
  for (unsigned int axis = 0; axis < VDimension; ++axis)
    for (unsigned int row = 0; row < VDimension; ++row)
      placement.directions[axis].push_back(image.GetDirection()(row, axis));
  return placement;
}

/** A context with the filter's thread limits, progress events and AbortGenerateData, and the names of our setters. */
inline gpudistance::Context
ContextOf(ProcessObject & filter)
{
  gpudistance::Context context;
  context.threads = std::min({ filter.GetNumberOfWorkUnits(),
                               filter.GetMultiThreader()->GetMaximumNumberOfThreads(),
                               MultiThreaderBase::GetGlobalMaximumNumberOfThreads() });
  context.names.chooseAxes = "extract one volume at a time, or else call AllAxesAreSpatialOn()";
  context.names.ignoreGeometry = "IgnoreGeometryOn()";
  context.names.pairs = "SetPairs()";
  context.names.tolerance = "SetTolerance()";
  context.progress = [&filter](double done)
  {
    filter.UpdateProgress(static_cast<float>(done));
    return !filter.GetAbortGenerateData();
  };
  return context;
}

/** One call of the engine from a filter. It makes views of ITK's images, keeps their pixels alive, and orders the
 * stream with the other work on their buffers. Take the inputs first: the outputs go to the same GPU. */
class EngineCall
{
public:
  explicit EngineCall(gpudistance::Context context)
    : m_Context(std::move(context))
  {
  }

  EngineCall(const EngineCall &) = delete;
  EngineCall &
  operator=(const EngineCall &) = delete;

  /** Also after an error, since some of the work may have been queued. */
  ~EngineCall()
  {
    try
    {
      for (const auto & buffer : m_Buffers)
        buffer->OrderWith(m_Context.stream);
    }
    catch (const std::exception &) // NOLINT(bugprone-empty-catch)
    {
      // It worked before the call, so CUDA has failed for good, and the next call will say so.
    }
  }

  [[nodiscard]] const gpudistance::Context &
  GetContext() const
  {
    return m_Context;
  }

  template <typename TImage>
  gpudistance::ConstView
  Input(const TImage & image)
  {
    using Pixel = typename TImage::PixelType;
    using HostImage = Image<Pixel, TImage::ImageDimension>;
    const auto & region = image.GetLargestPossibleRegion();
    if (image.GetBufferedRegion() != region || StoredPixels(image) < region.GetNumberOfPixels())
      throw gpudistance::InvalidArgument(
        "the input's buffer does not hold all its pixels; allocate or update it whole");

    if constexpr (IsDeviceImage<TImage>)
    {
      if (image.GetBuffer() && !m_Context.device)
        m_Context.device = image.GetBuffer()->Device();
      return Use(image);
    }
    else if constexpr (std::is_base_of_v<HostImage, TImage>)
    {
      return ViewOf(image, const_cast<Pixel *>(image.GetBufferPointer()));
    }
    else
    {
      // An adaptor's buffer does not hold its pixels, so they are copied through its accessor.
      const auto copy = HostImage::New();
      copy->SetRegions(region);
      copy->Allocate();
      Pixel * pixel = copy->GetBufferPointer();
      for (ImageRegionConstIterator<TImage> it(&image, region); !it.IsAtEnd(); ++it)
        *pixel++ = it.Get();
      m_Copies.emplace_back(copy);
      return Input(*copy);
    }
  }

  /** Allocates the whole image, without filling it. */
  template <typename TImage>
  gpudistance::View
  Output(TImage & image)
  {
    image.SetBufferedRegion(image.GetLargestPossibleRegion());
    if constexpr (IsDeviceImage<TImage>)
    {
      image.AllocateFor(m_Context);
      return Use(image);
    }
    else
    {
      static_assert(std::is_base_of_v<Image<typename TImage::PixelType, TImage::ImageDimension>, TImage>,
                    "an output is an Image or a DeviceImage");
      image.Allocate();
      return ViewOf(image, image.GetBufferPointer());
    }
  }

  /** Output(), for pixels of one component an axis that the engine writes as integers. Real components get a stand-in,
   * which FinishIntegerOutputs() casts into them. */
  template <typename TImage>
  gpudistance::View
  IntegerOutput(TImage & image)
  {
    using Component = ComponentOf<typename TImage::PixelType>;
    if constexpr (std::is_floating_point_v<Component>)
    {
      using Integer = std::conditional_t<sizeof(Component) == 4, std::int32_t, std::int64_t>;
      const auto integers = ImageLike<TImage, Vector<Integer, TImage::ImageDimension>>::New();
      integers->SetRegions(image.GetLargestPossibleRegion());
      m_Copies.emplace_back(integers);
      return m_Casts.emplace_back(Output(*integers), Output(image)).first;
    }
    else
    {
      return Output(image);
    }
  }

  void
  FinishIntegerOutputs() const
  {
    for (const auto & [integers, output] : m_Casts)
    {
      gpudistance::Context context = m_Context;
      context.progress = nullptr;
      if (output.memory == gpudistance::Memory::Host)
        context.backend = gpudistance::Backend::CPU;
      gpudistance::Convert(integers, output, {}, context);
    }
  }

private:
  template <typename TImage>
  static std::size_t
  StoredPixels(const TImage & image)
  {
    if constexpr (IsDeviceImage<TImage>)
      return image.GetBuffer() ? image.GetBuffer()->Bytes() / sizeof(typename TImage::PixelType) : 0;
    else
      return image.GetPixelContainer()->Size();
  }

  /** A pixel with components gets a first axis for them. */
  template <unsigned int VDimension, typename TPixel>
  static gpudistance::View
  ViewOf(const ImageBase<VDimension> & image, TPixel * pixels)
  {
    const auto sides = image.GetBufferedRegion().GetSize();
    gpudistance::Extents size(sides.begin(), sides.end());
    if constexpr (gpudistance::IsPixelType<TPixel>)
    {
      return { pixels, size };
    }
    else
    {
      static_assert(std::is_trivially_destructible_v<TPixel>, "a pixel's components must lie in the pixel itself");
      using Component = ComponentOf<TPixel>;
      constexpr std::size_t componentBytes = sizeof(Component);
      size.insert(size.begin(), sizeof(TPixel) / componentBytes);
      return { reinterpret_cast<Component *>(pixels), size };
    }
  }

  template <typename TImage>
  gpudistance::View
  Use(const TImage & image)
  {
    const auto & buffer = image.GetBuffer();
    gpudistance::View view =
      ViewOf(image, static_cast<typename TImage::PixelType *>(buffer ? buffer->Data() : nullptr));
    if (!buffer || !buffer->Device())
      return view;
    view.memory = gpudistance::Memory::Device;
    // The stream is no use on another GPU, and the engine will refuse that by name.
    if (m_Context.device.value_or(*buffer->Device()) == *buffer->Device())
    {
      buffer->OrderWith(m_Context.stream);
      m_Buffers.push_back(buffer);
    }
    return view;
  }

  gpudistance::Context m_Context;
  std::vector<std::shared_ptr<gpudistance::Buffer>> m_Buffers;
  std::vector<DataObject::Pointer> m_Copies;
  std::vector<std::pair<gpudistance::View, gpudistance::View>> m_Casts;
};
} // namespace itk::gpudistance_detail

#endif
