#ifndef gpudistance_Buffer_h
#define gpudistance_Buffer_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/View.h"

#include <memory>

namespace gpudistance
{
/** Memory that outlives a call, on a GPU or on the host. A buffer keeps track of the queued work that uses it, so
 * several streams can share the buffer, and its memory is not freed until their work is done.
 *
 * \code
 * const auto buffer = Buffer::Allocate(64 * 64 * sizeof(float));
 * const View image(static_cast<float *>(buffer->Data()), { 64, 64 }, buffer->Device() ? Memory::Device : Memory::Host);
 * \endcode */
class GPUDISTANCE_EXPORT Buffer
{
public:
  /** Allocates memory on the context's GPU. The memory is on the host instead if the back end is CPU, or if it is Auto
   * and no GPU can be used.
   * \param bytes The size of the buffer.
   * \param context Chooses the back end and the GPU. Work that is queued on its stream may use the memory at once.
   * \param zeroed Whether to fill the memory with zeros.
   * \throws OutOfMemory If there is too little free memory.
   * \throws BackendError If the back end is CUDA and cannot be used. */
  static std::shared_ptr<Buffer>
  Allocate(std::size_t bytes, const Context & context = {}, bool zeroed = false);

  /** Keeps a buffer if it is large enough and lies where Allocate() would put it, and otherwise allocates a new one.
   * The contents are not copied. A buffer from Wrap() is never replaced.
   * \param buffer The buffer to keep or replace. It may be null.
   * \param bytes The size that is needed.
   * \param context As for Allocate().
   * \throws InvalidArgument If `buffer` came from Wrap() and is too small. */
  static void
  Reserve(std::shared_ptr<Buffer> & buffer, std::size_t bytes, const Context & context = {});

  /** Makes a buffer for CUDA memory that the caller owns. The buffer's destructor waits for the work on the memory, but
   * does not free it.
   * \param data A pointer to device or managed memory.
   * \param bytes The size of the memory.
   * \param stream The cudaStream_t on which the work that writes the pixels was queued.
   * \param owner An object that the buffer keeps alive, such as the one that frees the memory.
   * \throws InvalidArgument If `data` is not a GPU's memory. */
  static std::shared_ptr<Buffer>
  Wrap(void * data, std::size_t bytes, void * stream = nullptr, const std::shared_ptr<void> & owner = nullptr);

  virtual ~Buffer() = default;
  Buffer(const Buffer &) = delete;
  Buffer &
  operator=(const Buffer &) = delete;

  /** Returns the address of the memory. */
  [[nodiscard]] void *
  Data() const
  {
    return m_Data;
  }

  /** Returns the size of the memory. */
  [[nodiscard]] std::size_t
  Bytes() const
  {
    return m_Bytes;
  }

  /** Returns the number of the GPU that holds the memory, or nothing if the memory is on the host. */
  [[nodiscard]] std::optional<int>
  Device() const
  {
    return m_Device;
  }

  /** Makes a stream wait for all earlier work on the buffer, and makes later work on the buffer wait for the stream.
   * Call this function before and after you queue work on the memory. The host does not wait.
   * \param stream A cudaStream_t. */
  virtual void
  OrderWith(void * stream) const = 0;

  /** Blocks the calling thread until all work on the buffer is done. */
  virtual void
  Wait() const = 0;

protected:
  /** Only the engine derives classes from Buffer. */
  Buffer(void * data, std::size_t bytes, std::optional<int> device, bool wrapped)
    : m_Data(data)
    , m_Bytes(bytes)
    , m_Device(device)
    , m_Wrapped(wrapped)
  {
  }

private:
  void * m_Data;
  std::size_t m_Bytes;
  std::optional<int> m_Device;
  bool m_Wrapped;
};
} // namespace gpudistance

#endif
