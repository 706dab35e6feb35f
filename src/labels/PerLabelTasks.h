// The steps that turn the passes into per-label distances. Before each pass, every voxel gets a bit, its kind, which
// flips along the pass's axis wherever the value changes. In a column, the nearest voxel of the other kind is then the
// nearest voxel of another value, and SiteRule::OtherKind measures to that voxel.
#ifndef gpudistance_labels_PerLabelTasks_h
#define gpudistance_labels_PerLabelTasks_h

#include "base/PixelBlock.h"
#include "labels/LabelImage.h"
#include "steps/Items.h"
#include "steps/PassTask.h"

namespace gpudistance
{
/** Sets the bit of each voxel whose value differs from the previous voxel's on an axis. An item is a stretch. */
struct MarkChangesTask
{
  static constexpr int Lanes = StretchOfRow::MostWords;

  /** The labels, which must be dense. */
  LabelImage input;
  Rows rows;
  int axis;
  /** How many rows apart two neighbours on `axis` are, unless it is the axis of the rows. */
  std::int64_t rowStride;
  std::uint32_t * bits;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const StretchOfRow stretch(rows, item);
    const bool atStart = axis != rows.axis && stretch.row / rowStride % rows.size[axis] == 0;
    VisitPixelBits(input.pixels.type,
                   [&](auto zero)
                   {
                     for (int w = stretch.first + lane.first; w < stretch.end; w += lane.step)
                     {
                       const std::uint32_t wanted = rows.Valid(w) & (axis == rows.axis && w == 0 ? ~1U : ~0U);
                       const std::int64_t voxel = stretch.row * rows.length + std::int64_t{ w } * WordBits;
                       bits[stretch.row * rows.words + w] =
                         atStart ? 0 : this->template Changes<decltype(zero)>(voxel, wanted);
                     }
                   });
  }

  /** Returns the pixels in 64 bits in the form that LabelImage::Key() gives to each. */
  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint64_t
  Keys(std::uint64_t pixels) const
  {
    using Packed = PackedPixels<T>;
    if constexpr (sizeof(T) == 1)
      return input.pixels.isBool ? Packed::MaskOfNonzero(pixels) : pixels;
    else
      return input.minusZero != 0 ? pixels & Packed::MaskOfNonzero(pixels ^ input.minusZero * Packed::Ones) : pixels;
  }

  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  Changes(std::int64_t voxel, std::uint32_t wanted) const
  {
    using Packed = PackedPixels<T>;
    const std::int64_t back = input.pixels.stride[axis];
    std::uint32_t changes = 0;
    if (voxel < back || voxel + WordBits + PixelBlock::Slack > input.pixels.count)
    {
      for (std::uint32_t left = wanted; left != 0; left &= left - 1)
        if (const int k = TrailingZeros(left); input.Key<T>(voxel + k) != input.Key<T>(voxel + k - back))
          changes |= 1U << k;
      return changes;
    }
    for (int first = 0; first < WordBits; first += PixelBlock::Pixels<T>)
    {
      const T * const pixels = static_cast<const T *>(input.pixels.data) + voxel + first;
      const PixelBlock own = PixelBlock::Load(pixels);
      const PixelBlock previous = back == 1 ? own.After(pixels[-1]) : PixelBlock::Load(pixels - back);
      // Most blocks have no change.
      std::uint64_t any = 0;
      for (int part = 0; part < PixelBlock::Parts; ++part)
        any |= own.parts[part] ^ previous.parts[part];
      if (any != 0)
        for (int part = 0; part < PixelBlock::Parts; ++part)
          changes |= Packed::BitsOfMask(Packed::MaskOfNonzero(Keys<T>(own.parts[part]) ^ Keys<T>(previous.parts[part])))
                     << (first + part * Packed::Count);
    }
    return changes & wanted;
  }
};

/** Turns changes into kinds: a kind is 1 after an odd number of changes on the axis. An item is a line of words. */
struct FlipKindsTask
{
  static constexpr int Lanes = 1;
  /** This many words are read before any is written, which hides the latency of memory. */
  static constexpr int Batch = 32;

  Rows rows;
  bool alongRows;
  /** The lines along the axis, with their length and step counted in words. */
  Columns lines;
  std::uint32_t * bits;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    std::uint32_t * const words = bits + lines.Start(item);
    std::uint32_t kinds = 0;
    for (int first = 0; first < lines.length; first += Batch)
    {
      std::uint32_t flips[Batch];
      for (int k = 0; k < Batch; ++k)
        flips[k] = words[Min(first + k, lines.length - 1) * lines.step];
      for (int k = 0; k < Batch; ++k)
        if (first + k < lines.length)
          words[(first + k) * lines.step] = kinds =
            alongRows ? FlipInRow(kinds, flips[k], first + k) : kinds ^ flips[k];
    }
  }

  /** Returns the kinds of word `w`, given those of the word before it. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  FlipInRow(std::uint32_t previous, std::uint32_t flips, int w) const
  {
    for (int shift = 1; shift < WordBits; shift *= 2)
      flips ^= flips << shift;
    return (flips ^ (0U - (previous >> (WordBits - 1)))) & rows.Valid(w);
  }
};
} // namespace gpudistance

#endif
