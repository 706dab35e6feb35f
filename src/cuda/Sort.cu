// Sorts many lists at once, whatever their lengths. Each key is paired with the number of its list. One radix sort
// orders all the pairs by key, and a second orders them by list, which keeps the keys of each list in order.
#include "cuda/Launch.cuh"
#include "run/Workspace.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/version.cuh>

namespace gpudistance::cuda
{
namespace
{
#if CUB_VERSION >= 101600
using SortCount = std::int64_t;
#else
using SortCount = int;
#endif

__global__ void
NumberKeys(Lists lists, std::uint32_t * numbers)
{
  if (const std::int64_t key = ThreadNumber(); key < lists.total)
    numbers[key] = static_cast<std::uint32_t>(lists.ListOf(key));
}
} // namespace

void
SortLists(const SortTask & task, Executor & executor, cudaStream_t stream)
{
  const std::int64_t total = task.lists.total;
  if (total > std::numeric_limits<SortCount>::max() || task.lists.count > UINT32_MAX)
    throw OutOfMemory(Message("this build cannot sort ", total, " points on the GPU; use the cpu back end"));
  Workspace workspace(executor);
  cub::DoubleBuffer<std::uint64_t> keys(task.keys, workspace.Keep<std::uint64_t>(total));
  cub::DoubleBuffer<std::uint32_t> numbers(workspace.Keep<std::uint32_t>(total), workspace.Keep<std::uint32_t>(total));
  LaunchThreads(NumberKeys, total, stream, task.lists, numbers.Current());

  const auto sort = [&](auto & by, auto & others, int lowBit, int endBit)
  {
    std::size_t bytes = 0;
    const auto run = [&](void * scratch)
    {
      Check(cub::DeviceRadixSort::SortPairs(
              scratch, bytes, by, others, static_cast<SortCount>(total), lowBit, endBit, stream),
            "sorting");
    };
    if (lowBit == endBit)
      return;
    run(nullptr);
    run(executor.Allocate(bytes).get());
  };
  sort(keys, numbers, task.lowBit, task.endBit);
  sort(numbers, keys, 0, BitsIn(task.lists.count - 1));
  if (keys.Current() != task.keys)
    Check(cudaMemcpyAsync(task.keys, keys.Current(), total * sizeof(*task.keys), cudaMemcpyDeviceToDevice, stream),
          "sorting");
}
} // namespace gpudistance::cuda
