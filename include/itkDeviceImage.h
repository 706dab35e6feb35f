#ifndef itkDeviceImage_h
#define itkDeviceImage_h

#include "gpudistance/Buffer.h"
#include "itkImageBase.h"

namespace itk
{
/** \class DeviceImage
 * \brief An image whose pixels are on a GPU.
 *
 * It has geometry and a shared buffer, and no copy on the host. So it is never stale, and a stock filter that is handed
 * one does not compile. Without a GPU, or from a filter on the CPU back end, its buffer is host memory, and the same
 * pipeline runs anywhere.
 *
 * Update() only queues the work that fills it. Our filters order their streams by themselves. Around work of your own
 * on any but the default stream, call GetBuffer()->OrderWith().
 *
 * \sa ImageToDeviceImageFilter, DeviceImageToImageFilter
 * \ingroup GPUDistance
 */
template <typename TPixel, unsigned int VImageDimension = 2>
class ITK_TEMPLATE_EXPORT DeviceImage : public ImageBase<VImageDimension>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(DeviceImage);

  using Self = DeviceImage;
  using Superclass = ImageBase<VImageDimension>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using PixelType = TPixel;
  using ValueType = TPixel;
  using InternalPixelType = TPixel;
  using BufferPointer = std::shared_ptr<gpudistance::Buffer>;

  template <typename TOtherPixel, unsigned int VOtherDimension = VImageDimension>
  using RebindImageType = DeviceImage<TOtherPixel, VOtherDimension>;

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "DeviceImage";
  }

  /** Makes room for the buffered region on the current GPU: if asked, in a new buffer of zeros. */
  void
  Allocate(bool initializePixels = false) override;

  /** The same, for a context's back end, GPU and stream. Without zeros, a buffer that is large enough and suits them
   * is kept. */
  void
  AllocateFor(const gpudistance::Context & context, bool initializePixels = false);

  /** Takes CUDA memory of the caller's for the buffered region, x first and without gaps, and does not copy it. Its
   * pixels must be ready in the order of `stream`. It must last until the image, and any graft of it, lets go; for so
   * long they hold `owner`. Call Modified() after writing to it. */
  void
  WrapDevicePointer(TPixel * pixels, void * stream = nullptr, const std::shared_ptr<void> & owner = nullptr);

  /** Null unless the pixels are on a GPU. */
  TPixel *
  GetDevicePointer();
  const TPixel *
  GetDevicePointer() const;

  /** Null while there are no pixels. */
  const BufferPointer &
  GetBuffer() const
  {
    return m_Buffer;
  }

  /** Lets go of the buffer. */
  void
  Initialize() override;

  /** Takes another image's geometry, and shares its buffer. */
  virtual void
  Graft(const Self * image);

  unsigned int
  GetNumberOfComponentsPerPixel() const override;

protected:
  DeviceImage() = default;
  ~DeviceImage() override = default;

  using Superclass::Graft;
  void
  Graft(const DataObject * data) override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  std::size_t
  BufferedBytes() const;

  BufferPointer m_Buffer;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkDeviceImage.hxx"
#endif

#endif
