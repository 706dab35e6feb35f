// A pass whose columns are too long for shared memory. The working arrays lie in global scratch instead, for a batch of
// columns at a time. A thread owns one band (see Band.cuh) of one column, and each phase of the tile kernel is a kernel
// of its own. A pyramid of minima over the bands keeps a search short on an axis of any length. The search is exact
// because it skips a node only if no j under that node can reach the least cost.
#ifndef gpudistance_cuda_LongPass_cuh
#define gpudistance_cuda_LongPass_cuh

#include "cuda/ColumnWork.cuh"
#include "cuda/Launch.cuh"

namespace gpudistance::cuda
{
/** Level 0 has each band's least f, and each higher node the least of eight below. `first` is each level's start. */
struct Pyramid
{
  static constexpr int FanOutBits = 3;
  static constexpr int FanOut = 1 << FanOutBits;
  static constexpr int MostLevels = 8;
  static_assert(std::int64_t{ Band } << FanOutBits * (MostLevels - 1) >= MaximumSide);

  int top;
  int first[MostLevels + 1];

  static Pyramid
  Over(int bands)
  {
    Pyramid pyramid{ 0, { 0, bands } };
    for (int & top = pyramid.top; pyramid.Nodes(top) > 1; ++top)
      pyramid.first[top + 2] = pyramid.first[top + 1] + CeilDivide(pyramid.Nodes(top), FanOut);
    return pyramid;
  }

  __host__ __device__ int
  Nodes(int level) const
  {
    return first[level + 1] - first[level];
  }
};

struct Batch
{
  PassTask task;
  WorkRows rows;
  Pyramid pyramid;
  void * arrays;
  std::int64_t firstColumn;
  int width;
};

/** A thread's column in the batch (`lane`), and its band or pyramid node in that column (`item`). */
template <typename T, Stores VStores = Stores::Anything>
struct BatchThread
{
  __device__ explicit BatchThread(const Batch & batch)
    : item(static_cast<int>(ThreadNumber() / batch.width))
    , lane(static_cast<int>(ThreadNumber() - std::int64_t{ item } * batch.width))
    , work(batch.task, batch.firstColumn + lane, batch.rows, batch.arrays, lane, batch.width)
  {
    // A column that the region skips gets an item past all the others.
    item = batch.task.Runs(batch.firstColumn + lane) ? item : INT_MAX;
  }

  int item;
  int lane;
  ColumnWork<T, int, VStores> work;
};

/** Returns the best j for voxel `i`. It walks depth first, in ascending order, into nodes that can meet the bound. */
template <typename T>
__device__ __noinline__ int
SearchPyramid(Column<T, int> f, Column<T, int> minima, const Pyramid & pyramid, int i)
{
  const int last = pyramid.Nodes(0) * Band - 1;
  const auto cost = [&](int level, int node, bool farthest)
  {
    const int span = Band << Pyramid::FanOutBits * level;
    const int low = node * span - i, high = min(low + span - 1, last - i);
    return Cost(static_cast<Offset<T>>(farthest ? max(-low, high) : abs(min(max(0, low), high))),
                minima[pyramid.first[level] + node]);
  };

  BandScan<T, int> scan(f, i);
  T bound = min(f[i], HighestCost<T>());
  int level = pyramid.top, node = 0;
  do
  {
    if (node < pyramid.Nodes(level) && cost(level, node, false) <= bound)
    {
      if (level > 0)
      {
        --level;
        node *= Pyramid::FanOut;
        for (int child = node; child < min(node + Pyramid::FanOut, pyramid.Nodes(level)); ++child)
          bound = min(bound, cost(level, child, true));
        continue;
      }
      scan.Visit(node);
      bound = min(bound, scan.BestCost());
    }
    for (; node % Pyramid::FanOut == Pyramid::FanOut - 1; ++level)
      node /= Pyramid::FanOut;
    ++node;
  } while (level < pyramid.top);
  return scan.BestPosition();
}

template <typename T>
__global__ void
LongLoadKernel(const __grid_constant__ Batch batch)
{
  const BatchThread<T> thread(batch);
  if (thread.item < batch.rows.bands)
    thread.work.LoadBand(thread.item);
}

template <typename T>
__global__ void
PyramidKernel(const __grid_constant__ Batch batch, int level)
{
  const BatchThread<T> thread(batch);
  const Pyramid & pyramid = batch.pyramid;
  if (thread.item >= pyramid.Nodes(level))
    return;
  const int first = pyramid.first[level - 1] + thread.item * Pyramid::FanOut;
  T least = NoSite<T>();
  for (int child = first; child < min(first + Pyramid::FanOut, pyramid.first[level]); ++child)
    least = min(least, thread.work.minima[child]);
  thread.work.minima[pyramid.first[level] + thread.item] = least;
}

template <typename T>
__global__ void
LongSearchKernel(const __grid_constant__ Batch batch)
{
  const BatchThread<T> thread(batch);
  const auto & work = thread.work;
  const int band = thread.item;
  if (band <= batch.rows.bands)
    work.bracket[band] = SearchPyramid(work.f, work.minima, batch.pyramid, band * Band);
  if (band == 0 && batch.task.MeasuresToOtherKind())
    work.Kinds().Link();
}

template <typename T, Stores VStores>
__global__ void
LongSolveKernel(const __grid_constant__ Batch batch)
{
  // Where the best j jumps further than this inside a band, a search for each voxel is quicker than skipping the gap.
  constexpr int widestBracket = 16384;

  const BatchThread<T, VStores> thread(batch);
  const auto & work = thread.work;
  const int band = thread.item;
  if (band >= batch.rows.bands)
    return;
  const int from = work.bracket[band], to = work.bracket[band + 1];
  if (to - from <= widestBracket)
    return work.SolveBand(band, from, to);
  work.StoreBand(band,
                 [&](int i, Solved<T> & solved)
                 {
#pragma unroll
                   for (int k = 0; k < Eight; ++k)
                   {
                     solved.at[k] = SearchPyramid(work.f, work.minima, batch.pyramid, i + k);
                     solved.g[k] = Cost(static_cast<Offset<T>>(solved.at[k] - i - k), work.f[solved.at[k]]);
                   }
                   return true;
                 });
}

template <typename T>
void
LongPass(const PassTask & task, Executor & executor, cudaStream_t stream)
{
  // Larger batches need fewer launches and more scratch. With the site bits, this size keeps the scratch under a byte a
  // voxel. The upper limit keeps the arrays' indices within an int.
  constexpr double bytesPerVoxel = 0.45;
  constexpr double fewestBytes = 2 << 20;
  constexpr double mostBytes = 1 << 30;
  // An image of few columns exceeds that budget anyway, and single columns would waste most of each memory sector.
  const double fewestColumns = task.columns.count <= 16 ? 8 : 1;

  Batch batch{ task, WorkRows::For(task), {}, nullptr, 0, 0 };
  batch.pyramid = Pyramid::Over(batch.rows.bands);
  batch.rows.minima = batch.pyramid.first[batch.pyramid.top + 1];

  const std::int64_t columnBytes = batch.rows.Bytes<T>();
  const double budget =
    Max(Max(fewestBytes, fewestColumns * columnBytes), bytesPerVoxel * task.columns.length * task.columns.count);
  std::int64_t width =
    Max<std::int64_t>(1, static_cast<std::int64_t>(Min(budget, Min<double>(mostBytes, executor.Room())) / columnBytes));
  width = Min(task.columns.count, width < WarpSize ? width : width / WarpSize * WarpSize);
  const Executor::Scratch arrays = executor.Allocate(width * columnBytes);
  batch.arrays = arrays.get();

  for (; batch.firstColumn < task.columns.count; batch.firstColumn += width)
  {
    batch.width = static_cast<int>(Min(width, task.columns.count - batch.firstColumn));
    const auto threads = [&](int items) { return std::int64_t{ items } * batch.width; };
    LaunchThreads(LongLoadKernel<T>, threads(batch.rows.bands), stream, batch);
    for (int level = 1; level <= batch.pyramid.top; ++level)
      LaunchThreads(PyramidKernel<T>, threads(batch.pyramid.Nodes(level)), stream, batch, level);
    LaunchThreads(LongSearchKernel<T>, threads(batch.rows.bands + 1), stream, batch);
    LaunchThreads(task.nearest != nullptr ? LongSolveKernel<T, Stores::Nearest> : LongSolveKernel<T, Stores::Anything>,
                  threads(batch.rows.bands),
                  stream,
                  batch);
  }
}
} // namespace gpudistance::cuda

#endif
