// The kernels that turn the selected bits into linked site bits (see steps/SiteBits.h). For a contour, ErodeKernel
// combines neighbouring rows. In SitesKernel, a block owns whole rows, and a thread owns a stretch of consecutive
// words. The threads exchange each stretch's first and last site through shared memory, so that every word is linked to
// the nearest sites in its whole row.
#include "cuda/Launch.cuh"

namespace gpudistance::cuda
{
namespace
{
/** Finding a row's neighbours takes longer than reading a word of each, so a thread erodes several words. */
constexpr int WordsToErode = 4;

__global__ void
ErodeKernel(const __grid_constant__ SiteBits bits)
{
  const int words = bits.rows.words, threads = CeilDivide(words, WordsToErode);
  const std::int64_t row = ThreadNumber() / threads;
  if (row >= bits.rows.count || bits.region.SkipsRow(row))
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
    if (bits.wanted != nullptr)
#pragma unroll
      for (int k = 0; k < WordsInStretch; ++k)
        m_Sites[k] |= ~read(bits.wanted + row * bits.rows.words, k) & bits.rows.Valid(min(begin + k, end - 1));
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
  const bool works = number < bits.rows.count && !bits.region.SkipsRow(row);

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
