// Moves 32 bytes of pixels between memory and registers, in the widest loads and stores that the address allows.
#ifndef gpudistance_base_PixelBlock_h
#define gpudistance_base_PixelBlock_h

#include "base/HostDevice.h"

#include <cstring>

namespace gpudistance
{
struct PixelBlock
{
  static constexpr int Parts = 4;
  /** Load() may read this many bytes past the block, which must still lie inside the image. */
  static constexpr int Slack = 3;

  template <typename T>
  static constexpr int Pixels = Parts * sizeof(std::uint64_t) / sizeof(T);

  std::uint64_t parts[Parts];

  GPUDISTANCE_SHARED_INLINE static PixelBlock
  Load(const void * from)
  {
    PixelBlock block;
#ifdef __CUDA_ARCH__
    const auto skew = static_cast<unsigned int>(reinterpret_cast<std::uintptr_t>(from) % sizeof(uint4));
    if (skew == 0)
    {
      const uint4 halves[2] = { static_cast<const uint4 *>(from)[0], static_cast<const uint4 *>(from)[1] };
      memcpy(&block, halves, sizeof(block));
      return block;
    }
    const auto * const aligned = reinterpret_cast<const std::uint32_t *>(static_cast<const char *>(from) - skew % 4);
    std::uint32_t words[2 * Parts + 1];
#  pragma unroll
    for (int k = 0; k <= 2 * Parts; ++k)
      words[k] = k < 2 * Parts || skew % 4 != 0 ? aligned[k] : 0;
#  pragma unroll
    for (int k = 0; k < 2 * Parts; ++k)
      words[k] = __funnelshift_r(words[k], words[k + 1], skew % 4 * 8);
    memcpy(&block, words, sizeof(block));
#else
    std::memcpy(&block, from, sizeof(block));
#endif
    return block;
  }

  /** Returns the block that begins one pixel earlier. `first` is that pixel, in the image. */
  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE PixelBlock
  After(const T & first) const
  {
#ifdef __CUDA_ARCH__
    constexpr int bits = 8 * sizeof(T);
    PixelBlock block;
#  pragma unroll
    for (int k = 0; k < Parts; ++k)
      block.parts[k] = parts[k] << (bits - 1) << 1 | (k > 0 ? parts[k - 1] >> (64 - bits) : first);
    return block;
#else
    return Load(&first);
#endif
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Store(T * to) const
  {
#ifdef __CUDA_ARCH__
    if (reinterpret_cast<std::uintptr_t>(to) % sizeof(uint4) == 0)
    {
      uint4 halves[2];
      memcpy(halves, parts, sizeof(parts));
      reinterpret_cast<uint4 *>(to)[0] = halves[0];
      reinterpret_cast<uint4 *>(to)[1] = halves[1];
      return;
    }
#  pragma unroll
    for (int k = 0; k < Pixels<T>; ++k)
      to[k] = static_cast<T>(parts[k * sizeof(T) / 8] >> k * sizeof(T) % 8 * 8);
#else
    std::memcpy(to, parts, sizeof(parts));
#endif
  }
};

/** Works on all the pixels in 64 bits at once. A mask has all the bits of some pixels set, and none of the others. */
template <typename T>
struct PackedPixels
{
  static constexpr int Count = 8 / sizeof(T);
  static constexpr std::uint64_t Highest = static_cast<T>(~T{});
  static constexpr std::uint64_t Ones = UINT64_MAX / Highest;

  GPUDISTANCE_SHARED_INLINE static std::uint64_t
  MaskOfNonzero(std::uint64_t pixels)
  {
    constexpr std::uint64_t lowBits = Ones * (Highest >> 1);
    return ((((pixels & lowBits) + lowBits) | pixels) >> (8 * sizeof(T) - 1) & Ones) * Highest;
  }

  /** The k-th pixel in memory is in the mask if bit k is set. Higher bits are ignored. */
  GPUDISTANCE_SHARED_INLINE static std::uint64_t
  MaskOfBits(std::uint32_t bits)
  {
    return MaskOfNonzero((bits & ((1U << Count) - 1)) * Ones & OwnBits());
  }

  /** The reverse of MaskOfBits(). The product adds up all the pixels in the highest one. */
  GPUDISTANCE_SHARED_INLINE static std::uint32_t
  BitsOfMask(std::uint64_t mask)
  {
    return static_cast<std::uint32_t>((mask & OwnBits()) * Ones >> (64 - 8 * sizeof(T)));
  }

private:
  GPUDISTANCE_SHARED_INLINE static std::uint64_t
  OwnBits()
  {
    T own[Count];
    for (int k = 0; k < Count; ++k)
      own[k] = static_cast<T>(1ULL << k);
    std::uint64_t packed = 0;
    memcpy(&packed, own, sizeof(packed));
    return packed;
  }
};
} // namespace gpudistance

#endif
