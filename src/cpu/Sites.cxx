// Turns the selected bits into linked site bits (see steps/SiteBits.h), one row at a time.
#include "cpu/Kernels.h"

#include <algorithm>
#include <numeric>

namespace gpudistance::cpu
{
void
FindRowSites(const SiteBits & bits, std::int64_t row)
{
  if (bits.region.SkipsRow(row))
    return;
  const int words = bits.rows.words;
  std::uint32_t * const eroded = bits.eroded + row * words;
  const std::uint32_t * const selected = bits.selected + row * words;
  // Most rows of a segmentation are empty.
  if (bits.wanted == nullptr && std::reduce(selected, selected + words, 0U, std::bit_or()) == 0)
  {
    std::fill_n(bits.sites + row * words, words, 0);
    std::fill_n(bits.links + row * words, words, Links{ -Nowhere, Nowhere });
    return;
  }
  if (bits.rule == SiteRule::Contour)
  {
    std::copy_n(selected, words, eroded);
    ForEachRowAround(bits,
                     row,
                     [&](const std::uint32_t * other)
                     { std::transform(eroded, eroded + words, other, eroded, std::bit_and()); });
  }
  MarkSites(bits, row, 0, words);
  LinkSites(bits, row, 0, words, { -Nowhere, Nowhere });
}
} // namespace gpudistance::cpu
