// A voxel's kind is its selected bit. A pass reads the kinds along each column to give the results their sign, and
// under SiteRule::OtherKind to find each voxel's nearest voxel of the other kind.
#ifndef gpudistance_cuda_ColumnKinds_cuh
#define gpudistance_cuda_ColumnKinds_cuh

#include "cuda/Band.cuh"

namespace gpudistance::cuda
{
/** Transposes a warp's 32 x 32 bits: bit `u` of the result in `lane` is bit `lane` of the argument in lane `u`. */
__device__ inline std::uint32_t
TransposeBits(std::uint32_t bits, int lane)
{
  std::uint32_t low = 0xffff;
#pragma unroll
  for (int half = WordBits / 2; half > 0; half /= 2, low ^= low << half)
  {
    const std::uint32_t other = __shfl_xor_sync(~0U, bits, half);
    bits = (lane & half) != 0 ? (bits & ~low) | (other >> half & low) : (bits & low) | (other << half & ~low);
  }
  return bits;
}

/** Holds three values for each band: its kinds, and the nearest voxels of the other kind before and after the band. */
template <typename TPitch>
class ColumnKinds
{
public:
  __device__
  ColumnKinds(Column<int, TPitch> arrays, int bands)
    : m_Arrays(arrays)
    , m_Bands(bands)
  {
  }

  /** The band's kinds, as a bit that is set for each voxel whose result is negative. */
  __device__ int &
  Bits(int band) const
  {
    return m_Arrays[band];
  }

  /** Reads a band's kinds. The column begins at voxel `start`, and its last voxel is repeated past its end. */
  template <typename TStep>
  __device__ void
  Read(const PassTask & task, std::int64_t start, TStep voxelStep, int band) const
  {
    const Rows & rows = task.bits.rows;
    const std::int64_t row = start / rows.length;
    const auto x = static_cast<int>(start - row * rows.length);
    const auto step = voxelStep / rows.length * rows.words;
    const std::uint32_t * word =
      task.bits.selected + row * rows.words + x / WordBits + std::int64_t{ band * Band } * step;
    const int last = task.columns.length - 1 - band * Band;
    std::uint32_t kinds = 0;
    if (IsWarpWide<TPitch> && rows.length % WordBits == 0)
      kinds = TransposeBits(__ldg(word + std::int64_t{ min(x % WordBits, last) } * step), x % WordBits);
    else
#pragma unroll
      for (int u = 0; u < Band; word += u++ < last ? step : 0)
        kinds = __funnelshift_r(kinds, __ldg(word) >> x % WordBits, 1);
    Bits(band) = static_cast<int>(task.selectedIsNegative ? kinds : ~kinds);
  }

  /** Finds the other kind before and after each band. One thread calls this, after all of its column has been read. */
  __device__ void
  Link() const
  {
    int other = -Nowhere;
    for (int band = 0; band < m_Bands; ++band)
    {
      const std::uint32_t kinds = Bits(band);
      if (band > 0 && ((kinds ^ static_cast<std::uint32_t>(Bits(band - 1)) >> (Band - 1)) & 1) != 0)
        other = band * Band - 1;
      OtherBefore(band) = other;
      if (const std::uint32_t unlike = Unlike(kinds, Band - 1); unlike != 0)
        other = (band + 1) * Band - 1 - LeadingZeros(unlike);
    }
    other = Nowhere;
    for (int band = m_Bands - 1; band >= 0; --band)
    {
      const std::uint32_t kinds = Bits(band);
      if (band + 1 < m_Bands && ((kinds >> (Band - 1) ^ Bits(band + 1)) & 1) != 0)
        other = (band + 1) * Band;
      OtherAfter(band) = other;
      if (const std::uint32_t unlike = Unlike(kinds, 0); unlike != 0)
        other = band * Band + TrailingZeros(unlike);
    }
  }

  /** Limits the costs of voxels i to i + 7 to the cost of the other kind's nearest voxel. `kinds` is their band's. */
  template <typename T>
  __device__ void
  Limit(std::uint32_t kinds, int i, int length, T (&g)[Eight]) const
  {
    // Bit scans find the gaps of the first and the last voxel. The gaps of the other voxels are counted from there.
    const Links links{ OtherBefore(i / Band), OtherAfter(i / Band) };
    const int bit = i % Band;
    const std::uint32_t changes = (kinds ^ kinds >> 1) >> bit;
    const auto start = [&](int gap)
    {
      // The least gap whose square is at least the integer NoSite, 2^31.
      constexpr int pastNoSite = 46341;
      if constexpr (std::is_integral_v<T>)
        return min(gap, pastNoSite);
      else
        return gap <= length ? static_cast<T>(gap) : NoSite<T>();
    };
    Offset<T> before[Eight] = { start(GapsInWord(Unlike(kinds, bit), links, i).before) };
#pragma unroll
    for (int k = 1; k < Eight; ++k)
      before[k] = (changes >> (k - 1) & 1) != 0 ? 1 : before[k - 1] + 1;
    Offset<T> after = start(GapsInWord(Unlike(kinds, bit + Eight - 1), links, i + Eight - 1).after);
#pragma unroll
    for (int k = Eight - 1; k >= 0; --k)
    {
      if (k < Eight - 1)
        after = (changes >> k & 1) != 0 ? 1 : after + 1;
      g[k] = min(g[k], Cost(min(before[k], after), T{}));
    }
  }

private:
  __device__ int &
  OtherBefore(int band) const
  {
    return m_Arrays[m_Bands + band];
  }

  __device__ int &
  OtherAfter(int band) const
  {
    return m_Arrays[2 * m_Bands + band];
  }

  /** The voxels of a band whose kind is not that of voxel `bit`. */
  __device__ static std::uint32_t
  Unlike(std::uint32_t kinds, int bit)
  {
    return (kinds >> bit & 1) != 0 ? ~kinds : kinds;
  }

  Column<int, TPitch> m_Arrays;
  int m_Bands;
};
} // namespace gpudistance::cuda

#endif
