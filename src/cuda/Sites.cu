// From the input to linked site bits. A thread makes one word of selected bits; then a thread marks and links a stretch
// of one row, with the row's other stretches in the same block.
#include "cuda/Launch.cuh"

#include <algorithm>

namespace gpudistance::cuda
{
namespace
{
/** A selection's keys, a few at a time, so that they travel as a kernel's argument. */
struct Keys
{
  static constexpr int Capacity = 64;

  std::uint64_t key[Capacity];
  int count;
  /** Whether earlier keys have left their matches in the words. */
  bool adds;
  std::uint32_t flip;
};

/** For dense images whose rows are whole, aligned words: each thread reads its voxels in 16-byte loads. */
template <typename T>
__device__ std::uint32_t
MatchOwnWord(const T * voxels, const Keys & keys)
{
  constexpr int loads = WordBits * sizeof(T) / sizeof(uint4);
  uint4 raw[loads];
#pragma unroll
  for (int k = 0; k < loads; ++k)
    raw[k] = reinterpret_cast<const uint4 *>(voxels)[k];

  std::uint32_t word = 0;
  for (int k = 0; k < keys.count; ++k)
    if constexpr (sizeof(T) == 1)
    {
      std::uint32_t quads[WordBits / 4];
      memcpy(quads, raw, sizeof(raw));
      const std::uint32_t key = static_cast<T>(keys.key[k]) * 0x01010101U;
      // The product brings the four bytes' flags together in its top four bits.
#pragma unroll
      for (int q = 0; q < WordBits / 4; ++q)
        word |= (__vseteq4(quads[q], key) * 0x10204080U >> 28) << 4 * q;
    }
    else
    {
      T values[WordBits];
      memcpy(values, raw, sizeof(raw));
#pragma unroll
      for (int bit = 0; bit < WordBits; ++bit)
        word |= values[bit] == static_cast<T>(keys.key[k]) ? 1U << bit : 0;
    }
  return word;
}

/** For all other images: the warp reads its threads' words in turn, a voxel a lane, and votes. */
template <typename T>
__device__ std::uint32_t
MatchByVote(const T * voxels, std::int64_t first, int count, std::int64_t stride, const Keys & keys)
{
  const int lane = threadIdx.x % WarpSize;
  T values[WarpSize];
#pragma unroll
  for (int owner = 0; owner < WarpSize; ++owner)
    values[owner] = voxels[__shfl_sync(~0U, first, owner) + min(lane, __shfl_sync(~0U, count, owner) - 1) * stride];

  std::uint32_t word = 0;
  for (int k = 0; k < keys.count; ++k)
#pragma unroll
    for (int owner = 0; owner < WarpSize; ++owner)
    {
      const std::uint32_t votes = __ballot_sync(~0U, values[owner] == static_cast<T>(keys.key[k]));
      word |= lane == owner ? votes : 0;
    }
  return word;
}

template <typename T, bool VWholeWords>
__global__ void
PackKernel(const __grid_constant__ Layout input,
           const __grid_constant__ Keys keys,
           const __grid_constant__ Rows rows,
           std::uint32_t * selected)
{
  // Threads past the end repeat the last word, since every lane has to vote.
  const std::int64_t words = rows.count * rows.words;
  const std::int64_t number = Min(ThreadNumber(), words - 1);
  const T * const voxels = static_cast<const T *>(input.data);
  std::uint32_t word = 0, valid = ~0U;
  if constexpr (VWholeWords)
    word = MatchOwnWord(voxels + number * WordBits, keys);
  else
  {
    const std::int64_t row = number / rows.words;
    const auto w = static_cast<int>(number - row * rows.words);
    const std::int64_t stride = input.stride[rows.axis];
    valid = rows.Valid(w);
    word = MatchByVote(voxels, input.Offset(row * rows.length) + w * WordBits * stride, __popc(valid), stride, keys);
  }
  if (ThreadNumber() < words)
    selected[number] = ((word | (keys.adds ? selected[number] : 0)) ^ keys.flip) & valid;
}

__global__ void
ErodeKernel(const __grid_constant__ SiteBits bits)
{
  const std::int64_t number = ThreadNumber(), row = number / bits.rows.words;
  if (row >= bits.rows.count)
    return;
  const auto w = static_cast<int>(number - row * bits.rows.words);
  std::uint32_t word = ~0U;
  ForEachRowAround(bits, row, [&](const std::uint32_t * other) { word &= other[w]; });
  bits.eroded[number] = word;
}

/** Shorter stretches give few long rows more threads; longer ones have less to exchange. */
constexpr int WordsInStretch = 8;
constexpr int LargestBlock = 1024;

__global__ void
__launch_bounds__(LargestBlock) SitesKernel(const __grid_constant__ SiteBits bits, int stretchWords)
{
  __shared__ Links offered[LargestBlock];
  // The lanes take the rows whose words lie side by side.
  const std::int64_t number = std::int64_t{ blockIdx.x } * blockDim.x + threadIdx.x;
  const std::int64_t bundle = number / bits.interleave;
  const std::int64_t block = bundle / bits.rowStep;
  const std::int64_t row =
    (block * bits.interleave + number - bundle * bits.interleave) * bits.rowStep + bundle - block * bits.rowStep;
  const int begin = min(static_cast<int>(threadIdx.y) * stretchWords, bits.rows.words);
  const int end = min(begin + stretchWords, bits.rows.words);
  const bool works = number < bits.rows.count;

  if (works)
    offered[threadIdx.y * blockDim.x + threadIdx.x] = MarkSites(bits, row, begin, end);
  __syncthreads();
  if (!works)
    return;
  Links outside{ -Nowhere, Nowhere };
  for (unsigned int stretch = 0; stretch < blockDim.y; ++stretch)
  {
    const Links links = offered[stretch * blockDim.x + threadIdx.x];
    if (stretch < threadIdx.y)
      outside.before = max(outside.before, links.before);
    if (stretch > threadIdx.y)
      outside.after = min(outside.after, links.after);
  }
  LinkSites(bits, row, begin, end, outside);
}
} // namespace

cudaError_t
ProbeKernels()
{
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, SitesKernel);
}

void
PackBits(const Layout & input,
         const Selection & selection,
         const Rows & rows,
         std::uint32_t * selected,
         cudaStream_t stream)
{
  const bool wholeWords =
    input.dense && rows.length % WordBits == 0 && reinterpret_cast<std::uintptr_t>(input.data) % sizeof(uint4) == 0;
  for (auto next = selection.keys.begin(); next != selection.keys.end();)
  {
    Keys keys{};
    keys.adds = next != selection.keys.begin();
    keys.count = static_cast<int>(std::min<std::ptrdiff_t>(Keys::Capacity, selection.keys.end() - next));
    std::copy_n(next, keys.count, keys.key);
    next += keys.count;
    keys.flip = selection.inverted && next == selection.keys.end() ? ~0U : 0;
    VisitPixelBits(input.type,
                   [&](auto zero)
                   {
                     using T = decltype(zero);
                     LaunchThreads(wholeWords ? PackKernel<T, true> : PackKernel<T, false>,
                                   rows.count * rows.words,
                                   stream,
                                   input,
                                   keys,
                                   rows,
                                   selected);
                   });
  }
}

void
FindSites(const SiteBits & bits, cudaStream_t stream)
{
  if (bits.rule == SiteRule::Contour)
    LaunchThreads(ErodeKernel, bits.rows.count * bits.rows.words, stream, bits);
  // Eight rows a block fill whole sectors. But very long rows are few, and need all the threads that they can get.
  const bool isLong = bits.rows.words >= WordsInStretch * LargestBlock;
  const int mostStretches =
    isLong ? LargestBlock : PlainBlock / static_cast<int>(Min<std::int64_t>(8, bits.rows.count));
  const int stretches = Min(mostStretches, CeilDivide(bits.rows.words, WordsInStretch));
  const unsigned int rowsInBlock = Max(1, PlainBlock / stretches);
  Launch(SitesKernel,
         CeilDivide(bits.rows.count, rowsInBlock),
         dim3(rowsInBlock, stretches),
         0,
         stream,
         bits,
         CeilDivide(bits.rows.words, stretches));
}
} // namespace gpudistance::cuda
