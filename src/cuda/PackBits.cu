// Packs an image into one bit for each voxel, which says whether the voxel is selected. A thread makes one word.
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
} // namespace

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
} // namespace gpudistance::cuda
