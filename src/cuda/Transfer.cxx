#include "cuda/Transfer.h"
#include "base/HostDevice.h"
#include "run/Backends.h"

#include <memory>

namespace gpudistance::cuda
{
namespace
{
/** Larger chunks hide the latency of a copy better; smaller ones are quicker to pin, and stay in the cache. */
constexpr std::size_t ChunkBytes = std::size_t{ 1 } << 20;

/** A thread takes up to this many chunks in a row, so that threads seldom fault on the same large page of an output. */
constexpr std::int64_t MostChunksInShare = 16;

/** Each copying thread has one buffer, and no more than this are kept between calls. */
constexpr std::size_t MostBuffers = MostCopyingThreads;

std::atomic<std::uint64_t> uploadCount{ 0 };
std::atomic<std::uint64_t> downloadCount{ 0 };

struct PinnedBuffer
{
  PinnedBuffer() = default;
  PinnedBuffer(const PinnedBuffer &) = delete;
  PinnedBuffer &
  operator=(const PinnedBuffer &) = delete;
  ~PinnedBuffer()
  {
    if (stream != nullptr)
    {
      cudaStreamSynchronize(stream); // After an error a copy may still be running.
      cudaStreamDestroy(stream);
    }
    cudaFreeHost(data);
  }

  int device = 0;
  void * data = nullptr;
  cudaStream_t stream = nullptr;
};

using BufferPointer = std::unique_ptr<PinnedBuffer>;

/** The buffers that are not in use. */
class PinnedBufferPool
{
public:
  static PinnedBufferPool &
  Get()
  {
    // Never destroyed: the CUDA runtime may be gone by then.
    static auto * const buffers = new PinnedBufferPool;
    return *buffers;
  }

  /** `device` must be current. */
  BufferPointer
  Take(int device)
  {
    {
      const std::lock_guard lock(m_Mutex);
      const auto found = std::find_if(
        m_Buffers.begin(), m_Buffers.end(), [&](const BufferPointer & kept) { return kept->device == device; });
      if (found != m_Buffers.end())
      {
        BufferPointer buffer = std::move(*found);
        m_Buffers.erase(found);
        return buffer;
      }
    }
    auto buffer = std::make_unique<PinnedBuffer>();
    buffer->device = device;
    Check(cudaMallocHost(&buffer->data, 2 * ChunkBytes), "pinning host memory");
    Check(cudaStreamCreateWithFlags(&buffer->stream, cudaStreamNonBlocking), "making a stream");
    return buffer;
  }

  /** Freeing pinned memory may wait for the GPU, so Return() and Clear() free it after they have unlocked the mutex. */
  void
  Return(BufferPointer buffer)
  {
    BufferPointer oldest;
    const std::lock_guard lock(m_Mutex);
    m_Buffers.push_back(std::move(buffer));
    if (m_Buffers.size() > MostBuffers)
    {
      oldest = std::move(m_Buffers.front());
      m_Buffers.erase(m_Buffers.begin());
    }
  }

  void
  Clear()
  {
    std::vector<BufferPointer> all;
    const std::lock_guard lock(m_Mutex);
    all.swap(m_Buffers);
  }

private:
  std::mutex m_Mutex;
  std::vector<BufferPointer> m_Buffers;
};
} // namespace

void
Transfer::Run(cudaMemcpyKind direction,
              void * data,
              std::int64_t count,
              std::size_t elementBytes,
              int effort,
              const ChunkWork & work) const
{
  Check(cudaStreamSynchronize(m_Stream), "running the kernels");
  const auto chunk = static_cast<std::int64_t>(ChunkBytes / elementBytes);
  // Each thread gets one equal share. Long shares are cut in four, which balances the threads better.
  const std::int64_t even = CeilDivide(count, m_Pool.Workers(MostBuffers, 1));
  const auto share = std::clamp<std::int64_t>(
    even > 8 * chunk / effort ? even / 4 : even, chunk / effort, chunk * MostChunksInShare / effort);
  m_Pool.Run(
    count,
    share,
    [&](std::int64_t begin, std::int64_t end, unsigned int /*worker*/)
    {
      // The pool's threads keep this GPU current, because restoring their default would start GPU 0 as well.
      Check(cudaSetDevice(m_Device), "starting the GPU");
      BufferPointer buffer = PinnedBufferPool::Get().Take(m_Device);
      const auto half = [&](std::int64_t at)
      { return static_cast<std::byte *>(buffer->data) + (at - begin) / chunk % 2 * ChunkBytes; };
      const auto stop = [&](std::int64_t at) { return std::min(end, at + chunk); };
      const bool uploads = direction == cudaMemcpyHostToDevice;
      const auto startCopy = [&](std::int64_t at)
      {
        void * const part = static_cast<std::byte *>(data) + at * elementBytes;
        Check(cudaMemcpyAsync(uploads ? part : half(at),
                              uploads ? half(at) : part,
                              (stop(at) - at) * elementBytes,
                              direction,
                              buffer->stream),
              "copying");
      };
      const auto finishCopy = [&] { Check(cudaStreamSynchronize(buffer->stream), "copying"); };

      // One half of the buffer is being copied while the thread works on the other half.
      if (!uploads)
        startCopy(begin);
      for (std::int64_t at = begin; at < end; at += chunk)
        if (uploads)
        {
          work(at, stop(at), half(at));
          finishCopy();
          startCopy(at);
        }
        else
        {
          finishCopy();
          if (stop(at) < end)
            startCopy(stop(at));
          work(at, stop(at), half(at));
        }
      finishCopy();
      PinnedBufferPool::Get().Return(std::move(buffer));
    },
    MostBuffers);
}

void
Transfer::Upload(void * to, std::int64_t count, std::size_t elementBytes, int effort, const ChunkWork & fill) const
{
  ++uploadCount;
  Run(cudaMemcpyHostToDevice, to, count, elementBytes, effort, fill);
}

void
Transfer::Download(const void * from, std::int64_t count, std::size_t elementBytes, const ChunkWork & drain) const
{
  ++downloadCount;
  Run(cudaMemcpyDeviceToHost, const_cast<void *>(from), count, elementBytes, 1, drain);
}

Transfers
Transfer::Count()
{
  return { uploadCount, downloadCount };
}

void
Transfer::ReleaseBuffers()
{
  PinnedBufferPool::Get().Clear();
}
} // namespace gpudistance::cuda
