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
  /** If not null, a change may be left out unless one of its two voxels is set here. */
  const std::uint32_t * wanted;
  std::uint32_t * bits;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  IsWanted(std::int64_t word, int w) const
  {
    const std::int64_t back = axis != rows.axis ? rowStride * rows.words : Min(w, 1);
    return wanted == nullptr || (wanted[word] | wanted[word - back]) != 0;
  }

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
                       const std::uint32_t compared = rows.Valid(w) & (axis == rows.axis && w == 0 ? ~1U : ~0U);
                       const std::int64_t voxel = stretch.row * rows.length + std::int64_t{ w } * WordBits;
                       const std::int64_t word = stretch.row * rows.words + w;
                       bits[word] =
                         atStart || !IsWanted(word, w) ? 0 : this->template Changes<decltype(zero)>(voxel, compared);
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
  Changes(std::int64_t voxel, std::uint32_t compared) const
  {
    using Packed = PackedPixels<T>;
    const std::int64_t back = input.pixels.stride[axis];
    std::uint32_t changes = 0;
    if (voxel < back || voxel + WordBits + PixelBlock::Slack > input.pixels.count)
    {
      for (std::uint32_t left = compared; left != 0; left &= left - 1)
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
    return changes & compared;
  }
};

/** Turns changes along the rows into kinds: a kind is 1 after an odd number of changes. An item is a row. */
struct FlipInRowsTask
{
  static constexpr int Lanes = 1;

  Rows rows;
  std::uint32_t * bits;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    std::uint32_t * const words = bits + item * rows.words;
    std::uint32_t kinds = 0;
    for (int w = 0; w < rows.words; ++w)
    {
      std::uint32_t flips = words[w];
      if (flips == 0 && kinds >> (WordBits - 1) == 0) // The kinds are 0 already.
        continue;
      for (int shift = 1; shift < WordBits; shift *= 2)
        flips ^= flips << shift;
      words[w] = kinds = (flips ^ (0U - (kinds >> (WordBits - 1)))) & rows.Valid(w);
    }
  }
};

/** The same along another axis. An item is a bundle of neighbouring lines of words. */
struct FlipAcrossRowsTask
{
  static constexpr int Lanes = WordBits;

  /** The lines along the axis, with their length and step counted in words. */
  Columns lines;
  std::uint32_t * bits;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  BundlesInStep() const
  {
    return CeilDivide(lines.step, Lanes);
  }

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const std::int64_t block = item / BundlesInStep(), first = (item - block * BundlesInStep()) * Lanes;
    const auto count = static_cast<int>(Min<std::int64_t>(Lanes, lines.step - first));
    std::uint32_t * words = bits + block * lines.step * lines.length + first + lane.first;
#ifdef __CUDA_ARCH__
    // A batch of words is read before any is written, which hides the latency of memory.
    constexpr int batch = 32;
    std::uint32_t kinds = 0;
    for (int left = lane.first < count ? lines.length : 0; left > 0; left -= batch, words += batch * lines.step)
    {
      std::uint32_t flips[batch];
#  pragma unroll
      for (int k = 0; k < batch; ++k)
        flips[k] = k < left ? words[k * lines.step] : 0;
#  pragma unroll
      for (int k = 0; k < batch; ++k)
        if (k < left)
          words[k * lines.step] = kinds ^= flips[k];
    }
#else
    for (int j = 1; j < lines.length; ++j, words += lines.step)
      for (int k = 0; k < count; ++k)
        words[lines.step + k] ^= words[k];
#endif
  }
};
} // namespace gpudistance

#endif
