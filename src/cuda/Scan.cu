// Prefix sums. Along x, a block owns whole rows or one segment: each thread adds a few neighbours, and CUB's block scan
// combines the threads in shared memory. Along other axes, a thread owns a segment. No block waits for another, so the
// order of additions is fixed. A float sum that is carried further along a line is carried in double.
#include "cuda/Launch.cuh"

#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>

namespace gpudistance::cuda
{
namespace
{
/** The number of voxels that a thread loads at once. More voxels hide latency better, and need more registers. */
template <typename T>
constexpr int Items = 64 / sizeof(T);

/** The sum since the last start of a row. */
template <typename T>
struct RowSum
{
  T sum;
  bool restarts;
};

struct AddRowSums
{
  template <typename T>
  __device__ RowSum<T>
  operator()(RowSum<T> before, RowSum<T> after) const
  {
    return { after.restarts ? after.sum : before.sum + after.sum, before.restarts || after.restarts };
  }
};

/** Scans lines along x. A tile is what the block loads at once: several whole rows, or a part of one segment. */
template <typename T>
__global__ void
__launch_bounds__(BlockThreads) RowKernel(const __grid_constant__ ScanTask task, int runsInBlock)
{
  using Load = cub::BlockLoad<T, BlockThreads, Items<T>, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Store = cub::BlockStore<T, BlockThreads, Items<T>, cub::BLOCK_STORE_WARP_TRANSPOSE>;
  using BlockScan = cub::BlockScan<RowSum<T>, BlockThreads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ union
  {
    typename Load::TempStorage load;
    typename Store::TempStorage store;
  } exchange;
  __shared__ typename BlockScan::TempStorage scan;

  const std::int64_t run = std::int64_t{ blockIdx.x } * runsInBlock;
  const std::int64_t begin = task.Begin(run);
  const auto length = static_cast<int>(task.Length(run));
  const auto count = static_cast<int>(Min<std::int64_t>(runsInBlock, task.segments * task.lines.outer - run)) * length;
  T * const ends = task.Ends<T>(run);
  Carry<T> carry = task.starts != nullptr ? static_cast<const T *>(task.starts)[run] : 0;
  for (int done = 0; done < count; done += BlockThreads * Items<T>)
  {
    T items[Items<T>];
    Load(exchange.load).Load(static_cast<const T *>(task.source) + begin + done, items, count - done, T{});

    // The thread's own inclusive sums. A bit marks each item that ends a row.
    const int first = done + static_cast<int>(threadIdx.x) * Items<T>;
    int row = first / length;
    int left = (row + 1) * length - first;
    std::uint32_t lasts = 0;
    RowSum<T> own{};
#pragma unroll
    for (int k = 0; k < Items<T>; ++k)
    {
      own.sum = items[k] += own.sum;
      if (--left == 0)
      {
        own = { T{}, true };
        lasts |= 1U << k;
        left = length;
      }
    }

    RowSum<T> before, tile;
    BlockScan(scan).ExclusiveScan(own, before, RowSum<T>{}, AddRowSums(), tile);
    T base = static_cast<T>(carry) + before.sum;
    T previous = base;
    carry += tile.sum;
#pragma unroll
    for (int k = 0; k < Items<T>; ++k)
    {
      const T sum = base + items[k];
      items[k] = task.exclusive ? previous : sum;
      previous = sum;
      if ((lasts >> k & 1) != 0)
      {
        if (ends != nullptr && first + k < count)
          ends[row++] = sum;
        base = previous = T{};
      }
    }

    __syncthreads();
    if (task.target != nullptr)
      Store(exchange.store).Store(static_cast<T *>(task.target) + begin + done, items, count - done);
    __syncthreads();
  }
}

/** Scans lines along the other axes. Neighbouring threads own neighbouring lines, so their accesses coalesce. */
template <typename T>
__global__ void
__launch_bounds__(BlockThreads, 4) ColumnKernel(const __grid_constant__ ScanTask task)
{
  const std::int64_t step = task.lines.inner;
  const std::int64_t run = ThreadNumber() / step;
  const std::int64_t column = ThreadNumber() - run * step;
  if (run >= task.segments * task.lines.outer)
    return;
  const T * source = static_cast<const T *>(task.source) + task.Begin(run) + column;
  T * target = task.target != nullptr ? static_cast<T *>(task.target) + task.Begin(run) + column : nullptr;
  Carry<T> carry = task.starts != nullptr ? static_cast<const T *>(task.starts)[ThreadNumber()] : 0;
  T sum{};
  for (auto left = static_cast<int>(task.Length(run)); left > 0; left -= Items<T>)
  {
    T items[Items<T>];
#pragma unroll
    for (int k = 0; k < Items<T>; ++k, source += step)
      items[k] = k < left ? *source : T{};

    const auto base = static_cast<T>(carry);
    T own{};
    sum = base;
#pragma unroll
    for (int k = 0; k < Items<T>; ++k, target += step)
    {
      const T previous = sum;
      own += items[k];
      sum = base + own;
      if (task.target != nullptr && k < left)
        *target = task.exclusive ? previous : sum;
    }
    carry += own;
  }
  if (T * const ends = task.Ends<T>(run))
    ends[column] = sum;
}
} // namespace

std::int64_t
SegmentLength(const Lines & lines)
{
  // Whole lines are read once, and segments twice. So lines stay whole where they are enough to fill a GPU.
  constexpr std::int64_t enoughRows = 512, enoughColumns = 1 << 15;
  constexpr std::int64_t rowSegment = 1 << 14, columnSegment = 128;
  // Positions in a segment are ints.
  constexpr std::int64_t longestSegment = 1 << 28;
  if (lines.inner == 1)
    return lines.outer >= enoughRows ? longestSegment : rowSegment;
  return lines.inner * lines.outer >= enoughColumns ? longestSegment : columnSegment;
}

void
RunScan(const ScanTask & task, cudaStream_t stream)
{
  const std::int64_t runs = task.segments * task.lines.outer;
  VisitSumType(task.type,
               [&](auto zero)
               {
                 using T = decltype(zero);
                 if (task.lines.inner > 1)
                   return LaunchThreads(ColumnKernel<T>, runs * task.lines.inner, stream, task);
                 const auto runsInBlock =
                   static_cast<int>(Max<std::int64_t>(1, BlockThreads * Items<T> / task.segmentLength));
                 Launch(RowKernel<T>, CeilDivide(runs, runsInBlock), BlockThreads, 0, stream, task, runsInBlock);
               });
}
} // namespace gpudistance::cuda
