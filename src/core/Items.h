// The light steps around the passes are written once, as tasks over independent items, often a word of 32 voxels.
// A task is called with an item and the lanes that share it: on a GPU up to `Lanes` threads, on the CPU one.
#ifndef gpudistance_core_Items_h
#define gpudistance_core_Items_h

#include "core/Layout.h"
#include "core/SiteBits.h"

namespace gpudistance
{
struct Lane
{
  int first;
  int step;
};

/** The voxels of one word of bits. */
struct WordOfRow
{
  GPUDISTANCE_SHARED_INLINE
  WordOfRow(const Rows & rows, std::int64_t word)
    : row(word / rows.words)
    , x(static_cast<int>(word - row * rows.words) * WordBits)
    , count(Min(WordBits, rows.length - x))
    , voxel(row * rows.length + x)
  {
  }

  std::int64_t row;
  /** The first voxel's place in the row, how many there are, and its linear index. */
  int x;
  int count;
  std::int64_t voxel;
};

/** An image whose pixels are only compared and copied. */
struct LabelImage
{
  Layout pixels;
  /** The bits of a float's -0, which counts as 0. For an integer, 0. */
  std::uint64_t minusZero;

  /** `T` is the unsigned type of the pixel's size, and `offset` is in pixels. */
  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE T
  Key(std::int64_t offset) const
  {
    const T bits = static_cast<const T *>(pixels.data)[offset];
    if constexpr (sizeof(T) == 1)
      return pixels.isBool && bits != 0 ? T{ 1 } : bits;
    else
      return bits == static_cast<T>(minusZero) ? T{} : bits;
  }
};
} // namespace gpudistance

#endif
