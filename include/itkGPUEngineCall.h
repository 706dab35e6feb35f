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

/** Helpers that the filters share. They are not part of the public API. */
namespace itk::gpudistance_detail
{
template <typename TImage>
constexpr bool IsDeviceImage =
  std::is_base_of_v<DeviceImage<typename TImage::PixelType, TImage::ImageDimension>, TImage>;

/** The default output type of a filter: a DeviceImage if the input is one, and otherwise an Image. */
template <typename TImage, typename TPixel = typename TImage::PixelType>
using ImageLike = std::conditional_t<IsDeviceImage<TImage>,
                                     DeviceImage<TPixel, TImage::ImageDimension>,
                                     Image<TPixel, TImage::ImageDimension>>;

/** The type of one component of a pixel such as a Vector, an Index or an Offset. */
template <typename TPixel>
using ComponentOf = std::remove_reference_t<decltype(std::declval<TPixel &>()[0])>;

/** Assigns a filter's setting, and marks the filter as modified if the value has changed. */
template <typename T>
void
SetIfChanged(const Object & filter, T & setting, const T & value)
{
  if (setting != value)
  {
    setting = value;
    filter.Modified();
  }
}

/** Returns the directions of the image's axes, and the physical point of the voxel at its start index. */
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

/** Returns an engine context that obeys the filter's thread limits and AbortGenerateData, and sends its progress
 * events. The engine's messages then recommend the filters' setters, rather than the engine's own options. */
inline gpudistance::Context
ContextOf(ProcessObject & filter)
{
  gpudistance::Context context;
  context.threads = std::min({ filter.GetNumberOfWorkUnits(),
                               filter.GetMultiThreader()->GetMaximumNumberOfThreads(),
                               MultiThreaderBase::GetGlobalMaximumNumberOfThreads() });
  context.names.chooseAxes = "extract one volume at a time";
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

/** One call from a filter to the engine. It makes views of ITK's images, keeps their pixels alive, and orders the
 * filter's stream with the other work on their buffers.
 *
 * Call Input() before Output(), because the outputs are allocated on the GPU that holds the inputs. */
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

  /** Makes later work on the buffers wait for this call. That is needed after an error too, since some of the work may
   * have been queued. */
  ~EngineCall()
  {
    try
    {
      for (const auto & buffer : m_Buffers)
        buffer->OrderWith(m_Context.stream);
    }
    catch (const std::exception &) // NOLINT(bugprone-empty-catch)
    {
      // OrderWith() succeeded before the call, so CUDA has failed for good. The next call will report that.
    }
  }

  [[nodiscard]] const gpudistance::Context &
  GetContext() const
  {
    return m_Context;
  }

  /** Lets the engine's messages recommend AllAxesAreSpatialOn(), for a filter that has it. */
  void
  OfferAllAxes()
  {
    m_Context.names.chooseAxes = "extract one volume at a time, or else call AllAxesAreSpatialOn()";
  }

  /** Returns a view of an Image, a DeviceImage or an ImageAdaptor. Throws unless the whole image is buffered. */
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
      return ViewOfDeviceImage(image);
    }
    else if constexpr (std::is_base_of_v<HostImage, TImage>)
    {
      return ViewOf(image, const_cast<Pixel *>(image.GetBufferPointer()));
    }
    else
    {
      // An adaptor computes its pixels from another image's buffer, so they are copied through its accessor.
      const auto copy = HostImage::New();
      copy->SetRegions(region);
      copy->Allocate();
      Pixel * pixel = copy->GetBufferPointer();
      for (ImageRegionConstIterator<TImage> it(&image, region); !it.IsAtEnd(); ++it)
        *pixel++ = it.Get();
      m_TemporaryImages.emplace_back(copy);
      return Input(*copy);
    }
  }

  /** Allocates the whole image without filling it, and returns a view of it. */
  template <typename TImage>
  gpudistance::View
  Output(TImage & image)
  {
    image.SetBufferedRegion(image.GetLargestPossibleRegion());
    if constexpr (IsDeviceImage<TImage>)
    {
      image.AllocateFor(m_Context);
      return ViewOfDeviceImage(image);
    }
    else
    {
      static_assert(std::is_base_of_v<Image<typename TImage::PixelType, TImage::ImageDimension>, TImage>,
                    "an output is an Image or a DeviceImage");
      image.Allocate();
      return ViewOf(image, image.GetBufferPointer());
    }
  }

  /** Like Output(), for an image of indices or offsets, which the engine writes as integers. If the image has float or
   * double components, the view is of a temporary integer image, which FinishIntegerOutputs() casts. */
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
      m_TemporaryImages.emplace_back(integers);
      return m_PendingCasts.emplace_back(Output(*integers), Output(image)).first;
    }
    else
    {
      return Output(image);
    }
  }

  /** Casts the temporary images of IntegerOutput() into the real outputs. Call this after the engine has run. */
  void
  FinishIntegerOutputs() const
  {
    for (const auto & [integers, output] : m_PendingCasts)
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

  /** Returns a view of `pixels`. The components of a pixel, if it has any, become an extra first axis. */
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
  ViewOfDeviceImage(const TImage & image)
  {
    const auto & buffer = image.GetBuffer();
    gpudistance::View view =
      ViewOf(image, static_cast<typename TImage::PixelType *>(buffer ? buffer->Data() : nullptr));
    if (!buffer || !buffer->Device())
      return view;
    view.memory = gpudistance::Memory::Device;
    // A buffer on another GPU cannot be ordered with this stream. The engine refuses it, with a clearer message.
    if (m_Context.device.value_or(*buffer->Device()) == *buffer->Device())
    {
      buffer->OrderWith(m_Context.stream);
      m_Buffers.push_back(buffer);
    }
    return view;
  }

  gpudistance::Context m_Context;
  std::vector<std::shared_ptr<gpudistance::Buffer>> m_Buffers;
  std::vector<DataObject::Pointer> m_TemporaryImages;
  std::vector<std::pair<gpudistance::View, gpudistance::View>> m_PendingCasts;
};
} // namespace itk::gpudistance_detail

#endif
