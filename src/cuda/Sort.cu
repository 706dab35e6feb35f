// Sorts many lists of distances at once, as one merge sort by list and then by distance.
#include "cuda/Kernels.h"

#include <cub/device/device_merge_sort.cuh>

namespace gpudistance::cuda
{
namespace
{
struct ByListAndDistance
{
  __device__ bool
  operator()(const ListedDistance & a, const ListedDistance & b) const
  {
    return a.list != b.list ? a.list < b.list : a.distance < b.distance;
  }
};
} // namespace

void
SortLists(ListedDistance * entries, std::int64_t count, Executor & executor, cudaStream_t stream)
{
  std::size_t bytes = 0;
  const auto sort = [&](void * scratch)
  { Check(cub::DeviceMergeSort::SortKeys(scratch, bytes, entries, count, ByListAndDistance(), stream), "sorting"); };
  sort(nullptr);
  sort(executor.Allocate(bytes).get());
}
} // namespace gpudistance::cuda
