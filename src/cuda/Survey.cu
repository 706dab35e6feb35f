// Surveys the selected bits (see steps/Region.h). A block owns a piece of a slice, and its threads read the piece's
// words in turn. They combine their boxes in shared memory, so that a block updates the survey only once.
#include "cuda/Launch.cuh"
#include "steps/RegionTasks.h"

namespace gpudistance
{
namespace
{
/** Calls `visit(word, w, row)` for the thread's words of a piece that begins at `words`, and has the rows `span`. */
template <typename TVisit>
__device__ void
ForOwnWords(const std::uint32_t * words, int wordsInRow, Span span, TVisit visit)
{
  const int count = (span.end - span.first) * wordsInRow;
  const int rowStep = cuda::BlockThreads / wordsInRow, wordStep = cuda::BlockThreads % wordsInRow;
  int row = span.first + static_cast<int>(threadIdx.x) / wordsInRow, w = static_cast<int>(threadIdx.x) % wordsInRow;
  constexpr int batch = 8;
  for (int first = threadIdx.x; first < count; first += batch * cuda::BlockThreads)
  {
    std::uint32_t loaded[batch];
#pragma unroll
    for (int k = 0; k < batch; ++k)
      loaded[k] = __ldg(words + min(count - 1, first + k * cuda::BlockThreads));
#pragma unroll
    for (int k = 0; k < batch; ++k)
    {
      if (row < span.end)
        visit(loaded[k], w, row);
      w += wordStep;
      row += w < wordsInRow ? rowStep : rowStep + 1;
      w -= w < wordsInRow ? 0 : wordsInRow;
    }
  }
}

__global__ void
SurveyKernel(const __grid_constant__ SurveyTask task)
{
  // For both boxes and for x and y, the same two numbers as in the survey.
  __shared__ int ends[8];
  __shared__ int wordsWithSites;
  if (threadIdx.x < 8)
    ends[threadIdx.x] = 0;
  if (threadIdx.x == 0)
    wordsWithSites = 0;
  __syncthreads();

  const Rows & rows = task.rows;
  const std::int64_t slice = blockIdx.x / task.PiecesInSlice();
  const int firstRow = static_cast<int>(blockIdx.x % task.PiecesInSlice()) * task.RowsInPiece();
  const Span span{ firstRow, min(task.size[1], firstRow + task.RowsInPiece()) };
  const std::uint32_t * const words = task.selected + (slice * task.size[1] + firstRow) * rows.words;
  int own[8] = {}, count = 0;
  ForOwnWords(words,
              rows.words,
              span,
              [&](std::uint32_t word, int w, int row)
              {
                count += word != 0 ? 1 : 0;
                const int place[4] = { rows.words - w, w + 1, task.size[1] - row, row + 1 };
#pragma unroll
                for (int k = 0; k < 8; ++k)
                  if (word != (k < 4 ? 0 : rows.Valid(w)))
                    own[k] = max(own[k], place[k % 4]);
              });
  for (int apart = cuda::WarpSize / 2; apart > 0; apart /= 2)
  {
    count += __shfl_xor_sync(~0U, count, apart);
#pragma unroll
    for (int k = 0; k < 8; ++k)
      own[k] = max(own[k], __shfl_xor_sync(~0U, own[k], apart));
  }
  if (threadIdx.x % cuda::WarpSize == 0)
  {
    atomicAdd(&wordsWithSites, count);
#pragma unroll
    for (int k = 0; k < 8; ++k)
      atomicMax(ends + k, own[k]);
  }
  __syncthreads();

  if (const int box = threadIdx.x / 6, k = threadIdx.x % 6; box < 2 && ends[4 * box] > 0)
  {
    const auto z = static_cast<int>(slice % task.size[2]);
    AtomicRaise(task.survey->boxes[box][k / 2][k % 2], k < 4 ? ends[4 * box + k] : k == 4 ? task.size[2] - z : z + 1);
  }
  if (task.fewRows == nullptr || wordsWithSites == 0)
    return;
  FewRows & list = task.fewRows[slice];
  if (wordsWithSites <= FewRows::Capacity)
    ForOwnWords(words,
                rows.words,
                span,
                [&](std::uint32_t word, int /*w*/, int row)
                {
                  if (word != 0)
                    if (const int place = atomicAdd(&list.count, 1); place < FewRows::Capacity)
                      list.rows[place] = row;
                });
  else if (threadIdx.x == 0)
    atomicMax(&list.count, FewRows::Capacity + 1);
}
} // namespace

template <>
void
LaunchItems<SurveyTask>(const void * task, std::int64_t count, void * stream)
{
  const auto & typed = *static_cast<const SurveyTask *>(task);
  cuda::Launch(SurveyKernel, count, cuda::BlockThreads, 0, static_cast<cudaStream_t>(stream), typed);
}
} // namespace gpudistance
