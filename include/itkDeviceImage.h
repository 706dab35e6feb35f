#ifndef itkDeviceImage_h
#define itkDeviceImage_h

#include "gpudistance/Buffer.h"
#include "itkImageBase.h"

namespace itk
{
/** \class DeviceImage
 * \brief An image whose pixels are in the memory of a GPU.
 *
 * Copying an image between the host and the GPU takes much longer than most filters do. Use a DeviceImage as the
 * output of one GPUDistance filter and the input of the next, and the pixels stay on the GPU.
 *
 * A DeviceImage has the regions, origin, spacing and direction of any ITK image. It keeps no second copy of its pixels
 * on the host, so passing it to one of ITK's own filters is a compile error. If there is no usable GPU, or if the
 * filter that makes the image has the CPU back end, the buffer is host memory instead. The same pipeline therefore
 * runs on any machine.
 *
 * Update() may return while the work that fills the image is still queued on the GPU. The GPUDistance filters wait for
 * each other, even on different CUDA streams. If you queue work of your own on the pixels, call
 * GetBuffer()->OrderWith(stream) before and after it. That is not needed if your work and all the filters use the
 * default stream.
 *
 * \code
 * using Mask = itk::Image<unsigned char, 3>;
 * using OnDevice = itk::DeviceImage<float, 3>;
 * auto distance = itk::GPUDistanceMapImageFilter<Mask, OnDevice>::New();
 * distance->SetInput(mask);
 * distance->Update();
 * const float * pixels = distance->GetOutput()->GetDevicePointer(); // Null without a GPU.
 * \endcode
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

  /** Allocates the buffered region on the current GPU. If `initializePixels` is true, the image gets a new buffer that
   * is filled with zeros. */
  void
  Allocate(bool initializePixels = false) override;

  /** Like Allocate(), but for the back end, GPU and stream that `context` names. Unless `initializePixels` is true, the
   * present buffer is kept if it is large enough and in the right memory. */
  void
  AllocateFor(const gpudistance::Context & context, bool initializePixels = false);

  /** Uses CUDA memory that the caller owns as the image's buffer, without copying it. Set the regions first, and call
   * Modified() whenever you write to the memory.
   *
   * \param pixels The buffered region's pixels, with x running fastest and no gaps. The memory must stay valid until
   * this image, and every image that it was grafted onto, has released the buffer.
   * \param stream The cudaStream_t on which the work that fills the pixels was queued.
   * \param owner An optional object that is kept alive for as long as the memory is in use. */
  void
  WrapDevicePointer(TPixel * pixels, void * stream = nullptr, const std::shared_ptr<void> & owner = nullptr);

  /** Returns the address of the pixels, or null if they are not on a GPU. */
  TPixel *
  GetDevicePointer();
  const TPixel *
  GetDevicePointer() const;

  /** Returns the buffer, which grafted images share. It is null while the image has no pixels. */
  const BufferPointer &
  GetBuffer() const
  {
    return m_Buffer;
  }

  /** Restores the image to its initial state, and releases its buffer. */
  void
  Initialize() override;

  /** Copies another image's geometry and regions, and shares its buffer. */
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
