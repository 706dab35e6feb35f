// A pass whose columns fit in shared memory. Band.cuh defines bands and solves them.
//
// A block owns a tile of up to 32 whole columns, one for each lane. Shared memory holds their f, each band's least f
// and the brackets, so the pass reads and writes each voxel once and can run in place. After loading, the threads find
// the best j at each band's first voxel, which gives every band its bracket. That search is exact: a band's least f
// bounds the band's least cost from both sides, and a band is skipped only if it must cost more than another j.
//
// The columns outside the transform's region are skipped (see steps/Region.h). In a slice whose sites lie in a few
// listed rows, each voxel simply tries them all.
#ifndef gpudistance_cuda_TilePass_cuh
#define gpudistance_cuda_TilePass_cuh

#include "cuda/ColumnWork.cuh"
#include "cuda/Launch.cuh"

namespace gpudistance::cuda
{
/** The threads that a multiprocessor runs at once. More threads hide latency better, and leave each fewer registers. */
template <typename T>
constexpr int ResidentThreads = sizeof(T) == 4 ? 1024 : 512;

/** With this many columns, a row of a tile still fills a 32-byte memory sector. */
constexpr int NarrowestTile = 8;

/** Returns the best j for the first voxel of `band`, which may be one past the last band. */
template <typename T, typename TPitch>
__device__ int
SearchTile(Column<T, TPitch> f, BandMinima<T, TPitch> minima, int bands, int band)
{
  const int i = band * Band;
  T bound = min(f[i], HighestCost<T>());
  if (__all_sync(__activemask(), bound < Band * Band))
    return Probe(f, minima, i, 0, bands * Band - 1);

  // Go outwards band by band, until the offset alone costs more than some j that has been passed.
  int reach = 0;
  for (Offset<T> near = 0; reach < max(band, bands - band) && Cost(near, T{}) <= bound; ++reach)
  {
    const T after = band + reach < bands ? minima.Of(band + reach) : NoSite<T>();
    const T before = band > reach ? minima.Of(band - reach - 1) : NoSite<T>();
    near += Band;
    bound = min(bound, Cost(near, min(before, after)));
  }

  // The bands that can win are listed first, so that the lanes scan theirs together even if they lie apart.
  BandScan<T, TPitch> scan(f, i);
  const int end = min(bands, band + reach);
  for (int first = max(0, band - reach); first < end; first += WordBits)
  {
    std::uint32_t open = 0;
    auto start = static_cast<Offset<T>>(first * Band - i);
    for (int b = first; b < min(end, first + WordBits); ++b, start += Band)
      if (Cost(max(start, -(Band - 1) - start), minima.Of(b)) <= bound)
        open |= 1U << (b - first);
    for (; open != 0; open &= open - 1)
      scan.Visit(first + TrailingZeros(open));
  }
  return scan.BestPosition();
}

/** Prefetches into the L2 cache what the tile at `column` will load. `threads` threads share this work. */
__device__ inline void
Prefetch(const PassTask & task, std::int64_t column, Span stored, int thread, int threads)
{
  constexpr int linksInLine = 16;
  const auto fetch = [](const void * data) { asm volatile("prefetch.global.L2 [%0];" ::"l"(data)); };
  if (task.source != nullptr)
  {
    const int bytes = task.cellType == PixelType::Float64 ? sizeof(double) : sizeof(float);
    const char * const cells = static_cast<const char *>(task.source) + task.columns.Start(column) * bytes;
    for (int j = stored.first + thread; j < stored.end; j += threads)
      fetch(cells + j * task.columns.step * bytes);
  }
  else if (thread * linksInLine < task.columns.length)
  {
    const RowDistances rows(task, column, thread * linksInLine);
    fetch(rows.sites);
    fetch(rows.links);
  }
}

/** threadIdx.x is the column in the tile, and y takes `span` bands at a time. z is the tile, because a block may hold
 * several tiles of short columns. Between a thread's own two bands, Probe() is cheaper than SearchTile(). The block
 * prefetches the tile that starts `ahead` columns later. */
template <typename T, int VColumns, Stores VStores, bool VInRegion>
__device__ __forceinline__ void
RunTile(const PassTask & task, WorkRows rows, int span, int ahead)
{
  extern __shared__ float4 tiles[];
  using Pitch = std::integral_constant<int, VColumns>;
  const std::int64_t column = (std::int64_t{ blockIdx.x } * blockDim.z + threadIdx.z) * VColumns + threadIdx.x;
  const bool runs = VInRegion ? task.Runs(column) : column < task.columns.count;
  // A block whose columns all lie in one word can leave without a vote.
  if (VInRegion && !runs && blockDim.z == 1 && task.bits.rows.length % WordBits == 0 &&
      task.bits.region.extent != nullptr)
    return;
  void * const tile = reinterpret_cast<char *>(tiles) + threadIdx.z * VColumns * rows.Bytes<T>();
  const ColumnWork<T, Pitch, VStores, VInRegion> work(task, column, rows, tile, threadIdx.x, Pitch());
  const int bands = rows.bands;
  const bool isListed = VInRegion && work.TrySolveListed(runs);
  // A thread that has nothing to search must still reach the barriers.
  const int first = runs && !isListed ? threadIdx.y : bands + 2 + blockDim.y;

  for (int band = first; band < bands; band += blockDim.y)
    work.LoadBand(band);
  __syncthreads();
  // For the narrowest tiles, prefetching costs more than it saves.
  if (const std::int64_t later = column - threadIdx.x + ahead;
      VColumns > NarrowestTile && (!VInRegion || first < bands) && later < task.columns.count)
    Prefetch(task,
             later,
             VInRegion ? task.StoredCells() : Span{ 0, task.columns.length },
             threadIdx.y * VColumns + threadIdx.x,
             blockDim.y * VColumns);
  for (int start = first * span; start < bands + span; start += blockDim.y * span)
  {
    const int band = min(start, bands);
    work.bracket[band] = bands > 1 ? SearchTile(work.f, work.minima, bands, band) : band * (task.columns.length - 1);
  }
  if (task.MeasuresToOtherKind() && first == blockDim.y / 2)
    work.Kinds().Link();
  __syncthreads();
  for (int start = first * span; start < bands; start += blockDim.y * span)
  {
    const int end = min(start + span, bands);
    if constexpr (VInRegion)
      if (const Span needed = task.NeededVoxels(); end * Band <= needed.first || start * Band >= needed.end)
        continue;
    for (int band = start, from = work.bracket[start]; band < end; ++band)
    {
      if (work.TrySolveNear(band))
        continue;
      const int to =
        band + 1 < end ? Probe(work.f, work.minima, (band + 1) * Band, from, work.bracket[end]) : work.bracket[end];
      work.SolveBand(band, from, to);
      from = to;
    }
  }
}

/** A region's checks take a twentieth of a pass in float, so such a pass also has code without them. */
template <typename T, int VColumns, Stores VStores>
__global__ void
__launch_bounds__(ResidentThreads<T>)
  TileKernel(const __grid_constant__ PassTask task, WorkRows rows, int span, int ahead)
{
  if constexpr (std::is_same_v<T, float> && VColumns > NarrowestTile)
    if (const Extent * const extent = task.bits.region.extent;
        extent == nullptr || (extent->isWhole && !(extent->hasFewRows && task.source == nullptr)))
      return RunTile<T, VColumns, VStores, false>(task, rows, span, ahead);
  RunTile<T, VColumns, VStores, true>(task, rows, span, ahead);
}

template <typename T, int VColumns>
auto
TileKernelFor(const PassTask & task)
{
  if (task.nearest != nullptr)
    return TileKernel<T, VColumns, Stores::Nearest>;
  if constexpr (std::is_same_v<T, float>)
    if (task.cellType == PixelType::Float32)
    {
      if (!task.finishes)
        return TileKernel<T, VColumns, Stores::FloatCells>;
      if (task.resultType == PixelType::Float32 && !task.squared)
        return TileKernel<T, VColumns, Stores::FloatRoots>;
    }
  return TileKernel<T, VColumns, Stores::Anything>;
}

/** Launches the pass with the widest tiles that let a multiprocessor run several blocks. Returns false if none fits. */
template <typename T, int VColumns = WarpSize>
bool
TryTilePass(const PassTask & task, TileLimits limits, cudaStream_t stream)
{
  // While one block waits for memory or at a barrier, another works.
  constexpr int fewestBlocks = 2;
  // Beyond this many blocks, the threads are better spent on finishing a tile in one round.
  constexpr int enoughBlocks = 4;
  // CUDA itself reserves up to this much shared memory for each block.
  constexpr int reservedBytes = 1024;
  // Prefetch only this fraction of the cache ahead, or the results that pass through would evict the data too soon.
  constexpr int cacheDivisor = 6;

  const WorkRows rows = WorkRows::For(task);
  const std::int64_t tileBytes = std::int64_t{ rows.Bytes<T>() } * VColumns;
  const auto blocks = static_cast<int>(limits.perMultiprocessor / (tileBytes + reservedBytes));
  if constexpr (VColumns > NarrowestTile)
    if (blocks < fewestBlocks)
      return TryTilePass<T, VColumns / 2>(task, limits, stream);
  if (tileBytes > min(limits.perBlock, limits.perMultiprocessor) || task.columns.step > INT_MAX)
    return false;

  // Choose whole warps, for as few rounds over the bands as the threads allow.
  constexpr int bandsInWarp = WarpSize / VColumns;
  const int mostWarps = ResidentThreads<T> / WarpSize / max(1, min(blocks, enoughBlocks));
  const int span = rows.bands >= mostWarps * bandsInWarp ? 2 : 1;
  // If each thread has two bands, the search at the column's end gets a thread of its own.
  const int warpsForAll = CeilDivide(CeilDivide(rows.bands, span) + span - 1, bandsInWarp);
  const int warps = CeilDivide(warpsForAll, CeilDivide(warpsForAll, mostWarps));
  const int tiles = max(1, min(4 / warps, blocks / 4));

  const auto kernel = TileKernelFor<T, VColumns>(task);
  // This is always set to the device's limit, so that a call on another thread cannot lower it before the launch.
  Check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, limits.perBlock), "sizing a kernel");
  Launch(kernel,
         CeilDivide(task.columns.count, VColumns * tiles),
         dim3(VColumns, warps * bandsInWarp, tiles),
         tileBytes * tiles,
         stream,
         task,
         rows,
         span,
         static_cast<int>(limits.cacheBytes / cacheDivisor / tileBytes) * VColumns);
  return true;
}
} // namespace gpudistance::cuda

#endif
