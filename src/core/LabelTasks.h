// The steps that turn the passes into per-label distances. Along each axis, a voxel's kind flips wherever the value
// changes. The nearest voxel of the other kind is then the nearest of another value, which is what a `between` map
// measures to.
#ifndef gpudistance_core_LabelTasks_h
#define gpudistance_core_LabelTasks_h

#include "core/Items.h"
#include "core/PassTask.h"
#include "core/Values.h"

#include <cstring>

namespace gpudistance
{
/** Sets the bit of each voxel whose value is not that of the one before it on an axis. An item is a word. */
struct MarkChangesTask
{
  static constexpr int Lanes = 1;

  LabelImage input;
  Rows rows;
  int axis;
  /** How many voxels lie between neighbours on that axis in a dense image. */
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
    // Most words have no change, which the library finds with vectors.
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

/** Turns those bits into kinds: whether the changes so far on the axis are odd. An item is a line of words. */
struct FlipKindsTask
{
  static constexpr int Lanes = 1;

  Rows rows;
  bool alongRows;
  /** Counted in words. */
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

/** Clears the background, and may limit the rest by the distance out of the image. An item is a word. */
struct FinishLabelsTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  const std::uint32_t * foreground;
  /** Dense, and Float32 or Float64. */
  void * values;
  PixelType type;
  bool blackBorder;
  bool squared;
  double spacing[MaximumRank];

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    if (type == PixelType::Float32)
      Write<float>(item, lane);
    else
      Write<double>(item, lane);
  }

  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE T
  ToOutside(int axis, int position) const
  {
    if (!rows.measured[axis] || rows.size[axis] == 1)
      return NoSite<T>();
    const double steps = Min(position + 1, rows.size[axis] - position);
    const Finish<T> finish{
      static_cast<T>(squared ? spacing[axis] * spacing[axis] : spacing[axis]), NoSite<T>(), 0, 0
    };
    return squared ? finish.template Magnitude<true>(steps * steps) : finish.template Magnitude<false>(steps * steps);
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Write(std::int64_t item, Lane lane) const
  {
    const WordOfRow word(rows, item);
    const std::uint32_t kept = foreground[item];
    T * const value = static_cast<T *>(values) + word.voxel;
    if (kept == 0)
    {
      for (int k = lane.first; k < word.count; k += lane.step)
        value[k] = 0;
      return;
    }
    T across = NoSite<T>();
    if (blackBorder)
    {
      int position[MaximumRank];
      rows.Locate(word.row, position);
      for (int axis = 0; axis < rows.rank; ++axis)
        if (axis != rows.axis)
          across = Min(across, ToOutside<T>(axis, position[axis]));
    }
    for (int k = lane.first; k < word.count; k += lane.step)
      if ((kept >> k & 1) == 0)
        value[k] = 0;
      else if (blackBorder)
        value[k] = Min(value[k], Min(across, ToOutside<T>(rows.axis, word.x + k)));
  }
};
} // namespace gpudistance

#endif
