// Buffers on a GPU. Each buffer has one event, which completes after all the work that has been queued on it.
#include "cuda/Device.h"
#include "run/Backends.h"

#include <mutex>

namespace gpudistance::cuda
{
namespace
{
class DeviceBuffer final : public Buffer
{
public:
  /** `device` must be current. Without a `pool`, the memory is the caller's. */
  DeviceBuffer(void * data, std::size_t bytes, int device, const cuda::Device * pool, std::shared_ptr<void> owner)
    : Buffer(data, bytes, device, pool == nullptr)
    , m_Pool(pool)
    , m_Owner(std::move(owner))
  {
    Check(cudaEventCreateWithFlags(&m_Work, cudaEventDisableTiming), "making an event");
  }

  ~DeviceBuffer() override
  {
    if (!HasStarted()) // in a forked child
      return;
    try
    {
      const DeviceScope scope(*Device());
      // Errors are ignored here, so that the memory is freed even if a call fails.
      if (m_OnDefaultStream && cudaStreamWaitEvent(nullptr, m_Work) == cudaSuccess)
        cudaEventRecord(m_Work, nullptr);
      if (m_Pool != nullptr)
        m_Pool->FreeAfter(Data(), m_Work);
      else
        cudaEventSynchronize(m_Work);
      cudaEventDestroy(m_Work);
    }
    catch (const std::exception &) // NOLINT(bugprone-empty-catch)
    {
      // The process is ending, and CUDA has already shut down and freed the memory.
    }
  }

  void
  OrderWith(void * stream) const override
  {
    RequireDriver();
    const DeviceScope scope(*Device());
    Order(static_cast<cudaStream_t>(stream));
  }

  void
  Wait() const override
  {
    RequireDriver();
    const DeviceScope scope(*Device());
    if (m_OnDefaultStream)
      Order(nullptr);
    Check(cudaEventSynchronize(m_Work), "waiting for the GPU");
  }

private:
  void
  Order(cudaStream_t stream) const
  {
    const std::lock_guard lock(m_Mutex);
    Check(cudaStreamWaitEvent(stream, m_Work), "ordering a stream");
    Check(cudaEventRecord(m_Work, stream), "ordering a stream");
    m_OnDefaultStream = stream == nullptr;
  }

  const cuda::Device * m_Pool;
  std::shared_ptr<void> m_Owner;
  cudaEvent_t m_Work = nullptr;
  /** Whether the last stream was the default one. If so, later work there is waited for even without OrderWith(). */
  mutable std::atomic<bool> m_OnDefaultStream{ false };
  mutable std::mutex m_Mutex;
};
} // namespace

std::shared_ptr<Buffer>
AllocateBuffer(std::size_t bytes, int device, void * stream, bool zeroed)
{
  const DeviceScope scope(device);
  const Device & pool = Device::Current();
  auto * const queue = static_cast<cudaStream_t>(stream);
  const auto free = [&](void * data) { pool.Free(data, queue); };
  std::unique_ptr<void, decltype(free)> data(pool.Allocate(bytes, queue), free);

  auto buffer = std::make_shared<DeviceBuffer>(data.get(), bytes, device, &pool, nullptr);
  void * const pixels = data.release();
  if (zeroed)
    Check(cudaMemsetAsync(pixels, 0, bytes, queue), "filling memory");
  buffer->OrderWith(stream);
  return buffer;
}

std::shared_ptr<Buffer>
WrapBuffer(void * data, std::size_t bytes, void * stream, const std::shared_ptr<void> & owner)
{
  RequireDriver();
  const int device = StartDevice(DeviceOf(data, "memory to wrap"));
  const DeviceScope scope(device);
  auto buffer = std::make_shared<DeviceBuffer>(data, bytes, device, nullptr, owner);
  buffer->OrderWith(stream);
  return buffer;
}
} // namespace gpudistance::cuda
