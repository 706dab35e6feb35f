// Finds the extent of a transform's region (see steps/RegionTasks.h). In SurveyKernel, a block owns a piece of a slice,
// and a thread reads one word in every few rows. In ExtentKernel, a single block joins the boxes of all the pieces.
#include "cuda/Launch.cuh"
#include "steps/RegionTasks.h"

namespace gpudistance
{
namespace
{
/** A thread reads this many words before it uses any, which hides the latency of memory. */
constexpr int Batch = 16;

enum class Extreme
{
  Least,
  Largest
};

/** Gives every lane the least or the largest of the warp's values. */
template <Extreme Which>
__device__ int
InWarp(int value)
{
#if __CUDA_ARCH__ >= 800
  return Which == Extreme::Least ? __reduce_min_sync(~0U, value) : __reduce_max_sync(~0U, value);
#else
  for (int apart = cuda::WarpSize / 2; apart > 0; apart /= 2)
  {
    const int other = __shfl_xor_sync(~0U, value, apart);
    value = Which == Extreme::Least ? min(value, other) : max(value, other);
  }
  return value;
#endif
}

/** Joins the boxes of all the block's threads. Only the first thread gets the result. */
__device__ void
JoinInBlock(Boxes & boxes)
{
  constexpr int warps = cuda::BlockThreads / cuda::WarpSize;
  __shared__ alignas(Boxes) std::byte storage[warps * sizeof(Boxes)];
  auto * const ofWarps = reinterpret_cast<Boxes *>(storage);
  const auto joinInWarp = [&]
  {
    for (auto & box : boxes.spans)
      for (Span & span : box)
        span = { InWarp<Extreme::Least>(span.first), InWarp<Extreme::Largest>(span.end) };
    boxes.hasFewRows = InWarp<Extreme::Largest>(boxes.hasFewRows);
  };
  joinInWarp();
  if (threadIdx.x % cuda::WarpSize == 0)
    ofWarps[threadIdx.x / cuda::WarpSize] = boxes;
  __syncthreads();
  if (threadIdx.x >= cuda::WarpSize)
    return;
  boxes = ofWarps[threadIdx.x % warps];
  joinInWarp();
}

__global__ void
SurveyKernel(const __grid_constant__ SurveyTask task)
{
  __shared__ FewRows list;
  if (threadIdx.x == 0)
    list.count = 0;
  __syncthreads();

  const int words = task.rows.words;
  const unsigned int slice = blockIdx.x / task.PiecesInSlice();
  const int firstRow = static_cast<int>(blockIdx.x % task.PiecesInSlice()) * task.rowsInPiece;
  const int endRow = min(task.size[1], firstRow + task.rowsInPiece);
  const int across = min(words, cuda::BlockThreads), rowStep = cuda::BlockThreads / across;
  const int ownRow = firstRow + static_cast<int>(threadIdx.x) / across;
  Boxes boxes;
  for (int w = static_cast<int>(threadIdx.x) % across; w < words && ownRow < firstRow + rowStep; w += across)
  {
    const std::uint32_t * const column = task.selected + std::int64_t{ slice } * task.size[1] * words + w;
    const std::uint32_t valid = task.rows.Valid(w);
    Span y[2] = { { Nowhere, 0 }, { Nowhere, 0 } };
    int withSites = 0;
    for (int first = ownRow; first < endRow; first += Batch * rowStep)
    {
      std::uint32_t loaded[Batch];
#pragma unroll
      for (int k = 0; k < Batch; ++k)
        loaded[k] = __ldg(column + std::int64_t{ min(first + k * rowStep, endRow - 1) } * words);
#pragma unroll
      for (int k = 0; k < Batch; ++k)
      {
        const int row = first + k * rowStep;
        const bool hasSite = row < endRow && loaded[k] != 0, hasOther = row < endRow && loaded[k] != valid;
        withSites += hasSite ? 1 : 0;
        y[0] = hasSite ? Span{ min(y[0].first, row), row + 1 } : y[0];
        y[1] = hasOther ? Span{ min(y[1].first, row), row + 1 } : y[1];
      }
    }
#pragma unroll
    for (int box = 0; box < 2; ++box)
      if (y[box].end > 0)
        boxes.Add(box, { w, w + 1 }, y[box], static_cast<int>(slice % task.size[2]));
    if (task.fewRows == nullptr || withSites == 0)
      continue;
    int place = atomicAdd(&list.count, withSites);
    if (place + withSites <= FewRows::Capacity)
      for (int row = y[0].first; row < y[0].end; row += rowStep)
        if (__ldg(column + std::int64_t{ row } * words) != 0)
          list.rows[place++] = row;
  }
  JoinInBlock(boxes);
  if (threadIdx.x > 0)
    return;
  boxes.hasFewRows = list.count > 0 && list.count <= FewRows::Capacity ? 1 : 0;
  task.pieces[blockIdx.x] = boxes;
  if (task.fewRows != nullptr)
    task.fewRows[slice] = list;
}

__global__ void
ExtentKernel(const __grid_constant__ ExtentTask task)
{
  Boxes boxes;
#pragma unroll 4
  for (std::int64_t piece = threadIdx.x; piece < task.count; piece += cuda::BlockThreads)
    boxes.Add(task.pieces[piece]);
  JoinInBlock(boxes);
  if (threadIdx.x == 0)
    task.Write(boxes);
}
} // namespace

template <>
void
LaunchItems<SurveyTask>(const void * task, std::int64_t count, void * stream)
{
  const auto & typed = *static_cast<const SurveyTask *>(task);
  cuda::Launch(SurveyKernel, count, cuda::BlockThreads, 0, static_cast<cudaStream_t>(stream), typed);
}

template <>
void
LaunchItems<ExtentTask>(const void * task, std::int64_t count, void * stream)
{
  const auto & typed = *static_cast<const ExtentTask *>(task);
  cuda::Launch(ExtentKernel, count, cuda::BlockThreads, 0, static_cast<cudaStream_t>(stream), typed);
}
} // namespace gpudistance
