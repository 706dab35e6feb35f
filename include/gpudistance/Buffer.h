#ifndef gpudistance_Buffer_h
#define gpudistance_Buffer_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/View.h"

#include <memory>

namespace gpudistance
{
/** Memory that outlives a call: on a GPU, or on the host where there is none. It keeps track of the queued work that
 * uses it, so that several streams can share it, and so that it is not freed under them. */
class GPUDISTANCE_EXPORT Buffer
{
public:
  /** On the context's GPU, ready in the order of its stream. On the host if the back end is CPU, or is Auto without a
   * usable GPU. */
  static std::shared_ptr<Buffer>
  Allocate(std::size_t bytes, const Context & context = {}, bool zeroed = false);

  /** Replaces `buffer`, which may be null, unless it is large enough and where Allocate() would put it. Wrapped
   * memory is always kept, and is an error if it is too small. */
  static void
  Reserve(std::shared_ptr<Buffer> & buffer, std::size_t bytes, const Context & context = {});

  /** CUDA memory that the caller owns, and whose pixels are ready in the order of `stream`. The buffer holds `owner`,
   * and at its end waits for the work on it. */
  static std::shared_ptr<Buffer>
  Wrap(void * data, std::size_t bytes, void * stream = nullptr, const std::shared_ptr<void> & owner = nullptr);

  virtual ~Buffer() = default;
  Buffer(const Buffer &) = delete;
  Buffer &
  operator=(const Buffer &) = delete;

  [[nodiscard]] void *
  Data() const
  {
    return m_Data;
  }

  [[nodiscard]] std::size_t
  Bytes() const
  {
    return m_Bytes;
  }

  /** The GPU's number, or nothing on the host. */
  [[nodiscard]] std::optional<int>
  Device() const
  {
    return m_Device;
  }

  /** Call it before and after queueing work on this memory. The stream waits for all earlier work on the buffer, and
   * later work waits for the stream. The host does not wait. */
  virtual void
  OrderWith(void * stream) const = 0;

  /** Waits for all work on the buffer. */
  virtual void
  Wait() const = 0;

protected:
  /** For the engine's own kinds of buffer. */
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
