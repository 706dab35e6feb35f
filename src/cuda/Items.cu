// The tasks over items, with a thread for each lane of each item; and the sort of the surfaces' samples.
#include "core/ItemTask.h"
#include "cuda/Launch.cuh"

#include <cub/device/device_merge_sort.cuh>

namespace gpudistance::cuda
{
namespace
{
template <typename TTask>
__global__ void
ItemKernel(const __grid_constant__ TTask task, std::int64_t count)
{
  const std::int64_t item = ThreadNumber() / TTask::Lanes;
  if (item < count)
    task(item, { static_cast<int>(threadIdx.x % TTask::Lanes), TTask::Lanes });
}

template <typename TTask>
void
LaunchItems(const TTask & task, std::int64_t count, cudaStream_t stream)
{
  LaunchThreads(ItemKernel<TTask>, count * TTask::Lanes, stream, task, count);
}

struct ByListAndDistance
{
  __device__ bool
  operator()(const Sample & a, const Sample & b) const
  {
    return a.list != b.list ? a.list < b.list : a.distance < b.distance;
  }
};
} // namespace

void
ForEach(const ItemTask & task, std::int64_t count, cudaStream_t stream)
{
  if (count > 0)
    std::visit([&](const auto * one) { LaunchItems(*one, count, stream); }, task.task);
}

void
SortSamples(Sample * samples, std::int64_t count, Executor & executor, cudaStream_t stream)
{
  std::size_t bytes = 0;
  const auto sort = [&](void * scratch)
  { Check(cub::DeviceMergeSort::SortKeys(scratch, bytes, samples, count, ByListAndDistance(), stream), "sorting"); };
  sort(nullptr);
  sort(executor.Allocate(bytes).get());
}
} // namespace gpudistance::cuda
