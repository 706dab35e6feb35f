// The steps that turn the passes into per-label distances. Before each pass, every voxel gets a bit, its kind, which
// flips along the pass's axis wherever the value changes. In a column, the nearest voxel of the other kind is then the
// nearest voxel of another value, and SiteRule::OtherKind measures to that voxel.
#ifndef gpudistance_labels_PerLabelTasks_h
#define gpudistance_labels_PerLabelTasks_h

#include "labels/LabelImage.h"
#include "steps/Items.h"
#include "steps/PassTask.h"

#include <cstring>

namespace gpudistance
{
/** Sets the bit of each voxel whose value differs from the previous voxel's on an axis. An item is a word. */
struct MarkChangesTask
{
  static constexpr int Lanes = 1;

  LabelImage input;
  Rows rows;
  int axis;
  /** The stride of `axis` in a dense image. */
  std::int64_t step;
  std::uint32_t * bits;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const WordOfRow word(rows, item);
    const bool atStart = word.voxel / step % rows.size[axis] == 0;
    const int first = !atStart ? 0 : axis == rows.axis ? 1 : word.count;
    const std::int64_t offset = input.pixels.Offset(word.voxel);
    VisitPixelBits(input.pixels.type,
                   [&](auto zero) { bits[item] = this->template Changes<decltype(zero)>(offset, first, word.count); });
  }

  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  Changes(std::int64_t offset, int first, int count) const
  {
    const std::int64_t along = input.pixels.stride[rows.axis], back = input.pixels.stride[axis];
#ifndef __CUDA_ARCH__
    // Most words have no change, and memcmp finds that out with vector instructions.
    const T * const own = static_cast<const T *>(input.pixels.data) + offset + first;
    if (along == 1 && first < count && std::memcmp(own, own - back, (count - first) * sizeof(T)) == 0)
      return 0;
#endif
    std::uint32_t changes = 0;
    for (int k = first; k < count; ++k)
      changes |= std::uint32_t{ input.Key<T>(offset + k * along) != input.Key<T>(offset + k * along - back) } << k;
    return changes;
  }
};

/** Turns changes into kinds: a kind is 1 after an odd number of changes on the axis. An item is a line of words. */
struct FlipKindsTask
{
  static constexpr int Lanes = 1;

  Rows rows;
  bool alongRows;
  /** The lines along the axis, with their length and step counted in words. */
  Columns lines;
  std::uint32_t * bits;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    std::uint32_t * word = bits + lines.Start(item);
    std::uint32_t kinds = 0;
    for (int k = 0; k < lines.length; ++k, word += lines.step)
    {
      std::uint32_t flips = *word;
      if (alongRows)
      {
        for (int shift = 1; shift < WordBits; shift *= 2)
          flips ^= flips << shift;
        kinds = (flips ^ (0U - (kinds >> (WordBits - 1)))) & rows.Valid(k);
      }
      else
        kinds ^= flips;
      *word = kinds;
    }
  }
};
} // namespace gpudistance

#endif
