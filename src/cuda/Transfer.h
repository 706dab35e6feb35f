// Copies between the host and the GPU at the speed of the bus. A plain copy from pageable memory runs on one thread,
// which also takes every page fault of a new output. Here each thread has a small pinned buffer and a stream of its
// own, so some threads keep the bus busy while others fill or drain their buffers.
#ifndef gpudistance_cuda_Transfer_h
#define gpudistance_cuda_Transfer_h

#include "cuda/Device.h"
#include "gpudistance/Runtime.h"
#include "run/ThreadPool.h"

namespace gpudistance::cuda
{
/** Fills or drains `chunk`, which holds the elements `begin` to `end`. Called from several threads at once. */
using ChunkWork = std::function<void(std::int64_t begin, std::int64_t end, void * chunk)>;

/** The device must be current. Upload() and Download() wait for the stream first, and are complete when they return. */
class Transfer
{
public:
  Transfer(int device, cudaStream_t stream, ThreadPool & pool)
    : m_Device(device)
    , m_Stream(stream)
    , m_Pool(pool)
  {
  }

  /** `effort` is the time that `fill` takes for one element, in units of the time for copying one. */
  void
  Upload(void * to, std::int64_t count, std::size_t elementBytes, int effort, const ChunkWork & fill) const;

  void
  Download(const void * from, std::int64_t count, std::size_t elementBytes, const ChunkWork & drain) const;

  static Transfers
  Count();

  /** Frees the pinned buffers that are not in use. */
  static void
  ReleaseBuffers();

private:
  void
  Run(cudaMemcpyKind direction,
      void * data,
      std::int64_t count,
      std::size_t elementBytes,
      int effort,
      const ChunkWork & work) const;

  int m_Device;
  cudaStream_t m_Stream;
  ThreadPool & m_Pool;
};
} // namespace gpudistance::cuda

#endif
