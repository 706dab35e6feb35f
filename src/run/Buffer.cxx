// Chooses where a Buffer is allocated, and implements buffers on the host.
#include "gpudistance/Buffer.h"
#include "base/Message.h"
#include "base/System.h"
#include "run/Backends.h"

#include <cstring>

namespace gpudistance
{
namespace
{
class HostBuffer final : public Buffer
{
public:
  explicit HostBuffer(std::size_t bytes)
    : Buffer(AllocateOnHost(bytes), bytes, std::nullopt, false)
  {
  }

  ~HostBuffer() override
  {
    FreeOnHost(Data());
  }

  // Work on the host is finished when its call returns.
  void
  OrderWith(void * /*stream*/) const override
  {
  }

  void
  Wait() const override
  {
  }
};

/** Returns the GPU that a context's buffers go to, or nothing if they go to the host. */
std::optional<int>
PlaceFor(const Context & context)
{
  const Backend backend = context.backend ? *context.backend : DefaultBackend();
  try
  {
    if (backend != Backend::CPU)
      return cuda::StartDevice(context.device);
  }
  catch (const BackendError &)
  {
    if (backend == Backend::CUDA)
      throw;
  }
  return std::nullopt;
}
} // namespace

std::shared_ptr<Buffer>
Buffer::Allocate(std::size_t bytes, const Context & context, bool zeroed)
{
  if (const std::optional<int> device = PlaceFor(context))
    return cuda::AllocateBuffer(bytes, *device, context.stream, zeroed);
  auto buffer = std::make_shared<HostBuffer>(bytes);
  if (zeroed)
    std::memset(buffer->Data(), 0, bytes);
  return buffer;
}

std::shared_ptr<Buffer>
Buffer::Wrap(void * data, std::size_t bytes, void * stream, const std::shared_ptr<void> & owner)
{
  return cuda::WrapBuffer(data, bytes, stream, owner);
}

void
Buffer::Reserve(std::shared_ptr<Buffer> & buffer, std::size_t bytes, const Context & context)
{
  if (buffer && buffer->m_Wrapped && buffer->m_Bytes < bytes)
    throw InvalidArgument(Message("the wrapped memory has ", buffer->m_Bytes, " bytes, and the image needs ", bytes));
  if (buffer && (buffer->m_Wrapped || (buffer->m_Bytes >= bytes && buffer->m_Device == PlaceFor(context))))
    return;
  // The old buffer goes first, so that the two need not fit at once.
  buffer = nullptr;
  buffer = Allocate(bytes, context);
}
} // namespace gpudistance
