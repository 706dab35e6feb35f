// Computes the first pass's f, the squared distances along the rows, from the site bits (see steps/SiteBits.h).
#ifndef gpudistance_cuda_RowDistances_cuh
#define gpudistance_cuda_RowDistances_cuh

#include "cuda/Band.cuh"

namespace gpudistance::cuda
{
/** Reads the site words and links of one column from its voxel `first` on. They are consecutive in memory. */
class RowDistances
{
public:
  __device__
  RowDistances(const PassTask & task, std::int64_t column, int first)
    : m_Task(task)
  {
    const Rows & rows = task.bits.rows;
    const std::int64_t bundle = column / rows.length;
    m_X = static_cast<int>(column - bundle * rows.length);
    const std::int64_t word = (bundle * rows.words + m_X / WordBits) * task.columns.length + first;
    sites = task.bits.sites + word;
    links = reinterpret_cast<const int2 *>(task.bits.links + word);
  }

  const std::uint32_t * sites;
  const int2 * links;

  template <typename T>
  __device__ T
  At(int u) const
  {
    const int2 link = __ldg(links + u);
    const std::uint32_t word = __ldg(sites + u);
    const int bit = m_X % WordBits;
    // The bits after the voxel are mirrored onto the bits before it, so one bit scan serves both sides.
    const int gap = min(Gap(word << (WordBits - 1 - bit) | __brev(word) << bit, m_X - link.x), link.y - m_X);
    return FromRowDistance(gap + m_Task.bits.Bias(), m_Task.bits.Reach(), static_cast<T>(m_Task.scale));
  }

  /** Returns whether 32 neighbouring columns lie in one word of a measured row, which FillBand() needs. */
  [[nodiscard]] __device__ bool
  AreOneWord() const
  {
    return m_Task.bits.rows.length % WordBits == 0 && m_Task.bits.Reach() > 0;
  }

  /** A whole warp fills f and the minima for one band of 32 columns. Both pointers are to the lane's own column. A lane
   * takes four columns in eight rows. It scans the bits for the outer two columns, and counts for the inner two. */
  __device__ void
  FillBand(float * band, float * minima) const
  {
    constexpr int four = 4;
    const int lane = static_cast<unsigned int>(m_X) % WordBits, bit = lane % Eight * four, first = lane / Eight * Eight;
    const int x = m_X - lane + bit, bias = m_Task.bits.Bias();
    const auto unit = static_cast<float>(m_Task.scale), atSite = static_cast<float>(bias);
    std::uint32_t words[Eight];
    int2 link[Eight];
#pragma unroll
    for (int u = 0; u < Eight; ++u)
    {
      words[u] = __ldg(sites + first + u);
      link[u] = __ldg(links + first + u);
    }

    // Many bands of a segmentation have no site in any of their rows. Most other bands show that in their first rows.
    const auto areEmpty = [&](int count)
    {
      std::uint32_t any = 0;
#pragma unroll
      for (int u = 0; u < count; ++u)
        any |= words[u] | static_cast<std::uint32_t>(link[u].y - link[u].x - 2 * Nowhere);
      return __all_sync(~0U, any == 0);
    };
    if (areEmpty(1) && areEmpty(Eight))
    {
      constexpr float none = NoSite<float>();
#pragma unroll
      for (int u = 0; u < Eight; ++u)
        *reinterpret_cast<float4 *>(band + (first + u) * WordBits + bit - lane) = { none, none, none, none };
      *minima = none;
      return;
    }

    float least[four] = { NoSite<float>(), NoSite<float>(), NoSite<float>(), NoSite<float>() };
#pragma unroll
    for (int u = 0; u < Eight; ++u)
    {
      const std::uint32_t word = words[u];
      float g[four] = { static_cast<float>(Gap(word << (WordBits - 1 - bit), x - link[u].x) + bias) };
      g[1] = (word & 2U << bit) != 0 ? atSite : g[0] + 1;
      g[2] = (word & 4U << bit) != 0 ? atSite : g[1] + 1;
      g[3] = min(g[2] + 1, static_cast<float>(Gap(__brev(word) << (bit + 3), link[u].y - x - 3) + bias));
#pragma unroll
      for (int k = four - 2; k >= 0; --k)
        g[k] = min(g[k], g[k + 1] + 1);
      const float scale = g[0] <= MaximumSide ? unit : NoSite<float>();
#pragma unroll
      for (int k = 0; k < four; ++k)
      {
        g[k] = g[k] * g[k] * scale;
        least[k] = Min3(least[k], g[k], g[k]);
      }
      *reinterpret_cast<float4 *>(band + (first + u) * WordBits + bit - lane) = { g[0], g[1], g[2], g[3] };
    }

    // Two rounds of shuffles leave each lane with the minimum of one column.
    const bool isNear = __all_sync(~0U, max(max(least[0], least[1]), max(least[2], least[3])) <= NearCost);
    const auto exchange = [&](float low, float high, int apart)
    {
      const bool isHigh = (lane & apart) != 0;
      return min(isHigh ? high : low, __shfl_xor_sync(~0U, isHigh ? low : high, apart));
    };
    const float low = exchange(least[0], least[1], Eight), high = exchange(least[2], least[3], Eight);
    const float own = exchange(low, high, 2 * Eight);
    minima[bit + lane / Eight - lane] = isNear ? -own : own;
  }

private:
  /** Returns the number of leading zeros, or `link` if that is less or no bit is set. */
  __device__ static int
  Gap(std::uint32_t bits, int link)
  {
    std::uint32_t zeros;
    asm("bfind.shiftamt.u32 %0, %1;" : "=r"(zeros) : "r"(bits));
    return static_cast<int>(min(zeros, static_cast<std::uint32_t>(link)));
  }

  const PassTask & m_Task;
  int m_X;
};
} // namespace gpudistance::cuda

#endif
