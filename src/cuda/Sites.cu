// The kernels that turn an image into linked site bits (see steps/SiteBits.h). In PackKernel, a thread makes one word
// of selected bits. For a contour, ErodeKernel combines neighbouring rows. In SitesKernel, a block owns whole rows, and
// a thread owns a stretch of consecutive words. The threads exchange each stretch's first and last site through shared
// memory, so that every word is linked to the nearest sites in its whole row.
#include "cuda/Launch.cuh"
#include "steps/Items.h"

#include <algorithm>

namespace gpudistance::cuda
{
namespace
{
/** A batch of a selection's keys, which is small enough to be a kernel's argument. */
struct Keys
{
  static constexpr int Capacity = 64;

  std::uint64_t key[Capacity];
  int count;
  /** Whether an earlier batch of keys has left its matches in the words. */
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

/** For strided or unaligned images: the warp reads each thread's word in turn, one voxel in each lane, and votes. */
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

/** For dense, aligned images whose rows are not whole words. The warp matches aligned runs of 32 voxels, and each
 * thread then shifts its own word out of two such runs. */
template <typename T>
__device__ std::uint32_t
MatchShifted(const Layout & input, std::int64_t first, int count, const Keys & keys)
{
  const std::int64_t base = __shfl_sync(~0U, first, 0) / WordBits * WordBits;
  const std::int64_t end = __shfl_sync(~0U, first + count, WarpSize - 1);
  std::uint32_t aligned[2] = {};
#pragma unroll
  for (int k = 0; k < 2; ++k)
  {
    const std::int64_t begin = base + (k == 0 ? threadIdx.x % WarpSize : WarpSize) * WordBits;
    const T * const voxels = static_cast<const T *>(input.data) + begin;
    if (begin < end && begin + WordBits <= input.count)
      aligned[k] = MatchOwnWord(voxels, keys);
    else
      for (int bit = 0; begin + bit < end; ++bit)
        for (int key = 0; key < keys.count; ++key)
          aligned[k] |= voxels[bit] == static_cast<T>(keys.key[key]) ? 1U << bit : 0;
  }
  const auto place = static_cast<int>(first - base), owner = place / WordBits;
  const std::uint32_t low = __shfl_sync(~0U, aligned[0], owner), next = __shfl_sync(~0U, aligned[0], owner + 1);
  return __funnelshift_r(low, owner + 1 < WarpSize ? next : aligned[1], place);
}

enum class Matching : std::uint8_t
{
  OwnWord,
  Shifted,
  ByVote
};

template <typename T, Matching VMatching>
__global__ void
PackKernel(const __grid_constant__ Layout input,
           const __grid_constant__ Keys keys,
           const __grid_constant__ Rows rows,
           std::uint32_t * selected)
{
  // Threads past the end repeat the last word, since every lane has to take part.
  const std::int64_t words = rows.count * rows.words;
  const std::int64_t number = Min(ThreadNumber(), words - 1);
  const T * const voxels = static_cast<const T *>(input.data);
  std::uint32_t word = 0, valid = ~0U;
  if constexpr (VMatching == Matching::OwnWord)
    word = MatchOwnWord(voxels + number * WordBits, keys);
  else
  {
    const WordOfRow own(rows, number);
    valid = rows.Valid(own.x / WordBits);
    if constexpr (VMatching == Matching::Shifted)
      word = MatchShifted<T>(input, own.voxel, own.count, keys);
    else
      word = MatchByVote(voxels, input.Offset(own.voxel), own.count, input.stride[rows.axis], keys);
  }
  if (ThreadNumber() < words)
    selected[number] = ((word | (keys.adds ? selected[number] : 0)) ^ keys.flip) & valid;
}

/** Finding a row's neighbours takes longer than reading a word of each, so a thread erodes several words. */
constexpr int WordsToErode = 4;

__global__ void
ErodeKernel(const __grid_constant__ SiteBits bits)
{
  const int words = bits.rows.words, threads = CeilDivide(words, WordsToErode);
  const std::int64_t row = ThreadNumber() / threads;
  if (row >= bits.rows.count)
    return;
  int w[WordsToErode];
  std::uint32_t eroded[WordsToErode];
#pragma unroll
  for (int k = 0; k < WordsToErode; ++k)
  {
    w[k] = static_cast<int>(ThreadNumber() - row * threads) + k * threads;
    eroded[k] = ~0U;
  }
  ForEachRowAround(bits,
                   row,
                   [&](const std::uint32_t * other)
                   {
#pragma unroll
                     for (int k = 0; k < WordsToErode; ++k)
                       eroded[k] &= __ldg(other + min(w[k], words - 1));
                   });
#pragma unroll
  for (int k = 0; k < WordsToErode; ++k)
    if (w[k] < words)
      bits.eroded[row * words + w[k]] = eroded[k];
}

/** Shorter stretches give more threads to an image of few long rows. Longer stretches leave less to exchange. */
constexpr int WordsInStretch = 8;
constexpr int LargestBlock = 1024;

/** Does MarkSites() and LinkSites() for a stretch that fits in registers, and issues all its reads at once. */
class ShortStretch
{
public:
  __device__ Links
  Mark(const SiteBits & bits, std::int64_t row, int begin, int end)
  {
    const auto read = [&](const std::uint32_t * words, int k)
    { return __ldg(words + max(0, min(begin + k, bits.rows.words - 1))); };
#pragma unroll
    for (int k = 0; k < WordsInStretch; ++k)
      m_Sites[k] = read(bits.selected + row * bits.rows.words, k);
    if (bits.rule != SiteRule::Selected)
    {
      std::uint32_t around[WordsInStretch + 2];
#pragma unroll
      for (int k = 0; k < WordsInStretch + 2; ++k)
        around[k] = read(WordsAround(bits, row), k - 1);
#pragma unroll
      for (int k = 0; k < WordsInStretch; ++k)
        m_Sites[k] = SiteWord(bits, min(begin + k, end - 1), m_Sites[k], around[k], around[k + 1], around[k + 2]);
    }
    Links offered{ -Nowhere, Nowhere };
#pragma unroll
    for (int k = 0; k < WordsInStretch; ++k)
    {
      m_Sites[k] = begin + k < end ? m_Sites[k] : 0;
      m_Before[k] = offered.before;
      offered = OfferLinks(offered, begin + k, m_Sites[k]);
    }
    return offered;
  }

  __device__ void
  Link(const SiteBits & bits, std::int64_t row, int begin, int end, Links outside) const
  {
    const std::int64_t first = bits.FirstWord(row);
#pragma unroll
    for (int k = WordsInStretch - 1; k >= 0; --k)
      if (begin + k < end)
      {
        const std::int64_t at = first + std::int64_t{ begin + k } * bits.interleave;
        bits.sites[at] = m_Sites[k];
        reinterpret_cast<int2 *>(bits.links)[at] = { max(m_Before[k], outside.before), outside.after };
        outside.after = OfferLinks(outside, begin + k, m_Sites[k]).after;
      }
  }

private:
  std::uint32_t m_Sites[WordsInStretch];
  int m_Before[WordsInStretch];
};

__global__ void
__launch_bounds__(LargestBlock) SitesKernel(const __grid_constant__ SiteBits bits, int stretchWords)
{
  __shared__ Links offered[LargestBlock];
  // Neighbouring lanes take the rows whose words are interleaved, so that their writes coalesce.
  const std::int64_t number = std::int64_t{ blockIdx.x } * blockDim.x + threadIdx.x;
  const std::int64_t bundle = number / bits.interleave;
  const std::int64_t block = bundle / bits.rowStep;
  const std::int64_t row =
    (block * bits.interleave + number - bundle * bits.interleave) * bits.rowStep + bundle - block * bits.rowStep;
  const int begin = min(static_cast<int>(threadIdx.y) * stretchWords, bits.rows.words);
  const int end = min(begin + stretchWords, bits.rows.words);
  const bool works = number < bits.rows.count;

  const bool isShort = stretchWords > 1 && stretchWords <= WordsInStretch;
  ShortStretch own;
  if (works)
    offered[threadIdx.y * blockDim.x + threadIdx.x] =
      isShort ? own.Mark(bits, row, begin, end) : MarkSites(bits, row, begin, end);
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
  isShort ? own.Link(bits, row, begin, end, outside) : LinkSites(bits, row, begin, end, outside);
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
  const bool isAligned = input.dense && reinterpret_cast<std::uintptr_t>(input.data) % sizeof(uint4) == 0;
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
                     LaunchThreads(!isAligned                    ? PackKernel<T, Matching::ByVote>
                                   : rows.length % WordBits != 0 ? PackKernel<T, Matching::Shifted>
                                                                 : PackKernel<T, Matching::OwnWord>,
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
    LaunchThreads(ErodeKernel, bits.rows.count * CeilDivide(bits.rows.words, WordsToErode), stream, bits);
  // Eight rows in a block fill whole memory sectors. But very long rows are few, so each gets a whole block.
  const bool isLong = bits.rows.words >= WordsInStretch * LargestBlock;
  const int mostStretches =
    isLong ? LargestBlock : BlockThreads / static_cast<int>(Min<std::int64_t>(8, bits.rows.count));
  const int stretches = Min(mostStretches, CeilDivide(bits.rows.words, WordsInStretch));
  const unsigned int rowsInBlock = Max(1, BlockThreads / stretches);
  Launch(SitesKernel,
         CeilDivide(bits.rows.count, rowsInBlock),
         dim3(rowsInBlock, stretches),
         0,
         stream,
         bits,
         CeilDivide(bits.rows.words, stretches));
}
} // namespace gpudistance::cuda
