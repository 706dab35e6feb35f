// The kernel for a task over items, with one thread for each lane of each item. A job's Tasks.cu includes this file,
// and names each of its tasks with GPUDISTANCE_COMPILE_TASK.
#ifndef gpudistance_cuda_Items_cuh
#define gpudistance_cuda_Items_cuh

#include "cuda/Launch.cuh"

namespace gpudistance
{
template <typename TTask>
__global__ void
ItemKernel(const __grid_constant__ TTask task, std::int64_t count)
{
  const std::int64_t item = cuda::ThreadNumber() / TTask::Lanes;
  if (item < count)
    task(item, { static_cast<int>(threadIdx.x % TTask::Lanes), TTask::Lanes });
}

template <typename TTask>
void
LaunchItems(const void * task, std::int64_t count, void * stream)
{
  static_assert(sizeof(TTask) + sizeof(count) <= 4096, "older CUDA versions limit a kernel's arguments");
  const TTask & typed = *static_cast<const TTask *>(task);
  cuda::LaunchThreads(ItemKernel<TTask>, count * TTask::Lanes, static_cast<cudaStream_t>(stream), typed, count);
}
} // namespace gpudistance

#define GPUDISTANCE_COMPILE_TASK(name) \
  template void gpudistance::LaunchItems<gpudistance::name>(const void *, std::int64_t, void *)

#endif
