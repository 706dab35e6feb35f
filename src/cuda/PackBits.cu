// Packs an image into one bit for each voxel, which says whether the voxel is selected. A thread makes one word.
// A few keys are an argument of the kernel, which compares each voxel with each key. Many keys become a sorted table in
// the GPU's memory, which a thread searches only when it meets a new value.
#include "cuda/Items.cuh"
#include "steps/PackingTasks.h"

#include <algorithm>

namespace gpudistance::cuda
{
namespace
{
/** Keys that are passed by value, as a kernel's argument. */
template <int VCapacity>
struct KeyList
{
  KeyList(const std::vector<std::uint64_t> & all, std::size_t first)
    : count(static_cast<int>(Min<std::size_t>(VCapacity, all.size() - first)))
  {
    std::copy_n(all.data() + first, count, key);
  }

  std::uint64_t key[VCapacity] = {};
  int count;
};

/** Comparing with more keys than these takes longer than searching them. */
constexpr int MostComparedKeys = 8;
using Keys = KeyList<MostComparedKeys>;

/** A kernel's arguments can have 4 KB in all. */
constexpr int KeysInLaunch = 504;

struct KeyTable
{
  const std::uint64_t * key;
  std::uint32_t count;
};

/** A table travels in kernels' arguments. Unlike a copy from the host, they do not wait, and a graph keeps them. */
__global__ void
StoreKeysKernel(const __grid_constant__ KeyList<KeysInLaunch> keys, std::uint64_t * table)
{
  if (ThreadNumber() < keys.count)
    table[ThreadNumber()] = keys.key[ThreadNumber()];
}

/** The voxels of a word, in registers. */
template <typename T>
struct Word
{
  /** Reads aligned voxels in 16-byte loads. */
  __device__ explicit Word(const T * voxels)
  {
#pragma unroll
    for (int k = 0; k < Loads; ++k)
      raw[k] = reinterpret_cast<const uint4 *>(voxels)[k];
  }

  [[nodiscard]] __device__ std::uint32_t
  Equal(T key) const
  {
    std::uint32_t word = 0;
    if constexpr (sizeof(T) == 1)
    {
      std::uint32_t quads[WordBits / 4];
      memcpy(quads, raw, sizeof(raw));
      // The product brings the four bytes' flags together in its top four bits.
#pragma unroll
      for (int q = 0; q < WordBits / 4; ++q)
        word |= (__vseteq4(quads[q], key * 0x01010101U) * 0x10204080U >> 28) << 4 * q;
    }
    else
    {
      T values[WordBits];
      memcpy(values, raw, sizeof(raw));
#pragma unroll
      for (int bit = 0; bit < WordBits; ++bit)
        word |= values[bit] == key ? 1U << bit : 0;
    }
    return word;
  }

  static constexpr int Loads = WordBits * sizeof(T) / sizeof(uint4);
  uint4 raw[Loads];
};

/** For dense images whose rows are whole, aligned words. */
template <typename T>
__device__ std::uint32_t
MatchOwnWord(const T * voxels, const Keys & keys)
{
  const Word<T> own(voxels);
  std::uint32_t word = 0;
  for (int k = 0; k < keys.count; ++k)
    word |= own.Equal(static_cast<T>(keys.key[k]));
  return word;
}

template <typename T>
__device__ std::uint32_t
MatchOwnWord(const T * voxels, const KeyTable & table)
{
  const Word<T> own(voxels);
  std::uint32_t word = 0;
  for (std::uint32_t left = ~0U; left != 0;)
  {
    const T value = voxels[TrailingZeros(left)];
    const std::uint32_t same = own.Equal(value);
    word |= IsAmong(value, table.key, table.count) ? same : 0;
    left &= ~same;
  }
  return word;
}

template <typename T>
__device__ std::uint32_t
Vote(const T (&values)[WarpSize], const Keys & keys)
{
  std::uint32_t word = 0;
  for (int k = 0; k < keys.count; ++k)
#pragma unroll
    for (int owner = 0; owner < WarpSize; ++owner)
    {
      const std::uint32_t votes = __ballot_sync(~0U, values[owner] == static_cast<T>(keys.key[k]));
      word |= threadIdx.x % WarpSize == owner ? votes : 0;
    }
  return word;
}

template <typename T>
__device__ std::uint32_t
Vote(const T (&values)[WarpSize], const KeyTable & table)
{
  std::uint32_t word = 0;
  bool isKey = false;
#pragma unroll
  for (int owner = 0; owner < WarpSize; ++owner)
  {
    if (owner == 0 || values[owner] != values[Max(0, owner - 1)])
      isKey = IsAmong(values[owner], table.key, table.count);
    const std::uint32_t votes = __ballot_sync(~0U, isKey);
    word |= threadIdx.x % WarpSize == owner ? votes : 0;
  }
  return word;
}

/** For strided or unaligned images: the warp reads each thread's word in turn, one voxel in each lane, and votes. */
template <typename T, typename TKeys>
__device__ std::uint32_t
MatchByVote(const T * voxels, std::int64_t first, int count, std::int64_t stride, const TKeys & keys)
{
  const int lane = threadIdx.x % WarpSize;
  T values[WarpSize];
#pragma unroll
  for (int owner = 0; owner < WarpSize; ++owner)
    values[owner] = voxels[__shfl_sync(~0U, first, owner) + min(lane, __shfl_sync(~0U, count, owner) - 1) * stride];
  return Vote(values, keys);
}

/** For dense, aligned images whose rows are not whole words. The warp matches aligned runs of 32 voxels, and each
 * thread then shifts its own word out of two such runs. */
template <typename T, typename TKeys>
__device__ std::uint32_t
MatchShifted(const Layout & input, std::int64_t first, int count, const TKeys & keys)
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
        aligned[k] |= IsAmong(voxels[bit], keys.key, keys.count) ? 1U << bit : 0;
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

template <typename T, Matching VMatching, typename TKeys>
__global__ void
PackKernel(const __grid_constant__ Layout input,
           const __grid_constant__ TKeys keys,
           std::uint32_t flip,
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
    selected[number] = (word ^ flip) & valid;
}

template <typename TKeys>
void
Pack(const Layout & input,
     const TKeys & keys,
     bool inverted,
     const Rows & rows,
     std::uint32_t * selected,
     cudaStream_t stream)
{
  const bool isAligned = input.dense && reinterpret_cast<std::uintptr_t>(input.data) % sizeof(uint4) == 0;
  VisitPixelBits(input.type,
                 [&](auto zero)
                 {
                   using T = decltype(zero);
                   LaunchThreads(!isAligned                    ? PackKernel<T, Matching::ByVote, TKeys>
                                 : rows.length % WordBits != 0 ? PackKernel<T, Matching::Shifted, TKeys>
                                                               : PackKernel<T, Matching::OwnWord, TKeys>,
                                 rows.count * rows.words,
                                 stream,
                                 input,
                                 keys,
                                 inverted ? ~0U : 0,
                                 rows,
                                 selected);
                 });
}
} // namespace

void
PackBits(const Layout & input,
         const Selection & selection,
         const Rows & rows,
         std::uint32_t * selected,
         cudaStream_t stream)
{
  const std::vector<std::uint64_t> & keys = selection.keys;
  if (keys.size() <= MostComparedKeys)
    return Pack(input, Keys(keys, 0), selection.inverted, rows, selected, stream);

  const Device & device = Device::Current();
  const Executor::Scratch scratch(device.Allocate(keys.size() * sizeof(keys[0]), stream),
                                  [&](void * data) { device.Free(data, stream); });
  auto * const stored = static_cast<std::uint64_t *>(scratch.get());
  for (std::size_t first = 0; first < keys.size(); first += KeysInLaunch)
    LaunchThreads(StoreKeysKernel, KeysInLaunch, stream, KeyList<KeysInLaunch>(keys, first), stored + first);
  Pack(input, KeyTable{ stored, static_cast<std::uint32_t>(keys.size()) }, selection.inverted, rows, selected, stream);
}
} // namespace gpudistance::cuda

GPUDISTANCE_COMPILE_TASK(TransposeBitsTask);
GPUDISTANCE_COMPILE_TASK(GatherBitsTask);
