// Copies between two images with any strides. A block owns a tile that spans the axis along which the source is stored
// and that along which the target is. It reads the tile into shared memory along the one, and writes it along the
// other, so the accesses of a warp are neighbours on both sides. A tile is a square, unless one of its axes is short.
#include "base/AxisOrder.h"
#include "cpu/Copy.h"
#include "cuda/Launch.cuh"

#include <algorithm>

namespace gpudistance::cuda
{
namespace
{
/** The pixels in a tile are 2 to this power. A larger tile has more loads in flight, and takes more shared memory. */
template <typename T>
constexpr int TileShift = sizeof(T) <= 2   ? 13
                          : sizeof(T) == 4 ? 12
                                           : 11;

constexpr int BlockShift = 8;
static_assert(1 << BlockShift == BlockThreads);

/** A tile's rows of at least this many pixels are padded, which keeps a column out of a single bank. */
constexpr int FewestPadded = 8;

template <typename T>
constexpr int Padding = CeilDivide(4, sizeof(T));

struct TileAxis
{
  std::int64_t size;
  /** In the source, and in the target. */
  std::int64_t stride[2];
  /** A tile's side along this axis is 2 to the power of `shift`, and the axis has `tiles` of them. */
  int shift;
  std::uint32_t tiles;
};

/** A tile spans the first two axes. The source is stored along axis 0, and the target along `writtenAxis`. */
struct Tiling
{
  int rank;
  int writtenAxis;
  TileAxis axes[Layout::Capacity];
};

/** One thread's pixels of a tile, which lie at equal steps. */
struct Walk
{
  /** The steps that stay inside the image. */
  int count;
  int slot;
  int slotStep;
  std::int64_t offset;
  std::int64_t offsetStep;
};

/** `image` is 0 for the source and 1 for the target. The part of the tile inside the image is `width` by `height`. */
template <typename T>
__device__ Walk
PlanWalk(const Tiling & tiling, int image, int width, int height)
{
  // Neighbouring threads differ along the image's stored axis. They step along the other, unless that one is short.
  const TileAxis &a = tiling.axes[0], &b = tiling.axes[1];
  const bool isAcross = image == 1 && tiling.writtenAxis == 1;
  const int storedShift = isAcross ? b.shift : a.shift;
  const bool stepsAlongStored = storedShift > BlockShift;
  const int shift = stepsAlongStored ? BlockShift - (TileShift<T> - storedShift) : storedShift;
  const int stepShift = stepsAlongStored ? shift : BlockShift - shift;
  const int along = static_cast<int>(threadIdx.x) & ((1 << shift) - 1), other = static_cast<int>(threadIdx.x) >> shift;
  const int i = isAcross ? other : along, j = isAcross ? along : other;

  const bool stepsAlongA = stepsAlongStored != isAcross;
  const int pitch = (1 << a.shift) + (1 << a.shift >= FewestPadded ? Padding<T> : 0);
  return { i < width && j < height ? (((stepsAlongA ? width - i : height - j) - 1) >> stepShift) + 1 : 0,
           j * pitch + i,
           (stepsAlongA ? 1 : pitch) << stepShift,
           i * a.stride[image] + j * b.stride[image],
           (stepsAlongA ? a.stride[image] : b.stride[image]) * (1 << stepShift) };
}

template <typename T>
__global__ void
CopyKernel(const T * __restrict__ from, T * __restrict__ to, const __grid_constant__ Tiling tiling)
{
  constexpr int pixels = 1 << TileShift<T>, each = pixels / BlockThreads;
  __shared__ T tile[pixels + pixels / FewestPadded * Padding<T>];

  std::uint32_t rest = blockIdx.x;
  const auto advance = [&](const TileAxis & axis)
  {
    const std::int64_t first = std::int64_t{ rest % axis.tiles } << axis.shift;
    rest /= axis.tiles;
    from += first * axis.stride[0];
    to += first * axis.stride[1];
    return static_cast<int>(Min<std::int64_t>(axis.size - first, 1 << axis.shift));
  };
  const int width = advance(tiling.axes[0]), height = advance(tiling.axes[1]);
#pragma unroll 1
  for (int axis = 2; axis < tiling.rank; ++axis)
    advance(tiling.axes[axis]);

  const Walk read = PlanWalk<T>(tiling, 0, width, height);
  T values[each];
  from += read.offset;
#pragma unroll
  for (int k = 0; k < each; ++k, from += read.offsetStep)
    values[k] = k < read.count ? *from : T{};
#pragma unroll
  for (int k = 0; k < each; ++k)
    tile[read.slot + k * read.slotStep] = values[k];
  __syncthreads();

  const Walk write = PlanWalk<T>(tiling, 1, width, height);
  to += write.offset;
#pragma unroll
  for (int k = 0; k < each; ++k, to += write.offsetStep)
    if (const T value = tile[write.slot + k * write.slotStep]; k < write.count)
      *to = value;
}

/** Lists the source's stored axis, and then the others in the target's order. Axes that follow each other in both
 * images become one, so that a tile of a few channels can be longer than a row. */
Tiling
ListAxes(const Layout & from, const Layout & to)
{
  const int read = AxisOrder(from)[0];
  const AxisOrder written(to);
  Tiling tiling{ 1, written[0] == read ? 0 : 1, { { to.size[read], { from.stride[read], to.stride[read] }, 0, 0 } } };
  for (int place = 0; place < to.rank; ++place)
  {
    if (written[place] == read)
      continue;
    const int axis = written[place];
    const auto precedes = [&](const TileAxis & other)
    { return other.size * other.stride[0] == from.stride[axis] && other.size * other.stride[1] == to.stride[axis]; };
    TileAxis * const found = std::find_if(tiling.axes, tiling.axes + tiling.rank, precedes);
    if (found == tiling.axes + tiling.rank)
      tiling.axes[tiling.rank++] = { 1, { from.stride[axis], to.stride[axis] }, 0, 0 };
    found->size *= to.size[axis];
  }
  if (tiling.rank == 1)
    tiling.axes[tiling.rank++].size = 1;
  return tiling;
}

template <typename T>
void
CopyInTiles(const Layout & from, const Layout & to, cudaStream_t stream)
{
  // Double the shorter side, unless it covers its axis already. If one axis is both read and written, it comes first.
  Tiling tiling = ListAxes(from, to);
  TileAxis &a = tiling.axes[0], &b = tiling.axes[1];
  const auto covers = [](const TileAxis & axis) { return std::int64_t{ 1 } << axis.shift >= axis.size; };
  while (a.shift + b.shift < TileShift<T>)
    ++(!covers(a) && (covers(b) || a.shift <= b.shift || tiling.writtenAxis == 0) ? a : b).shift;

  std::int64_t blocks = 1;
  for (int axis = 0; axis < tiling.rank; ++axis)
  {
    TileAxis & own = tiling.axes[axis];
    own.tiles = static_cast<std::uint32_t>(CeilDivide(own.size, 1 << own.shift));
    blocks *= own.tiles;
  }
  const T * const source = static_cast<const T *>(from.data);
  Launch(CopyKernel<T>, blocks, BlockThreads, 0, stream, source, static_cast<T *>(to.data), tiling);
}
} // namespace

void
Copy(const Layout & from, const Layout & to, cudaStream_t stream)
{
  if (from.dense && to.dense)
    return Check(cudaMemcpyAsync(to.data, from.data, to.DenseBytes(), cudaMemcpyDeviceToDevice, stream), "copying");
  if (to.count > 0)
    cpu::VisitCopiedType(to.type, [&](auto zero) { CopyInTiles<decltype(zero)>(from, to, stream); });
}
} // namespace gpudistance::cuda
