// Finds an image's labels, in one sweep: each one's voxels, surface voxels and bounding box, in a hash table.
#ifndef gpudistance_core_CensusTask_h
#define gpudistance_core_CensusTask_h

#include "core/Atomic.h"
#include "core/Items.h"

namespace gpudistance
{
/** A label image with two bits a voxel, in rows along x. */
struct SurveyedImage : LabelImage
{
  Rows rows;
  std::uint32_t * foreground;
  /** The foreground voxels that have another value, or the outside, across a face. */
  std::uint32_t * surface;
};

/** It starts as zeros. */
struct CensusTable
{
  /** A slot's counters. The key is the label's bits xor the background's, so 0 is free. On each axis the box has how
   * far its first voxel is from the image's end, and its own end; both only grow. */
  enum Field : std::uint8_t
  {
    Key,
    Voxels,
    SurfaceVoxels,
    Box
  };

  /** The first says that some label found no slot. */
  Counter * counters;
  int rank;
  int slotBits;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  Start(std::int64_t slot) const
  {
    return 1 + slot * (Box + 2 * rank);
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  IsFull() const
  {
    return AtomicLoad(counters[0]) != 0;
  }

  /** Null if the table is too full. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Counter *
  Find(Counter key) const
  {
    constexpr int mostProbes = 64;
    constexpr Counter goldenRatio = 0x9E3779B97F4A7C15;
    const Counter home = key * goldenRatio >> (64 - slotBits);
    for (int probe = 0; probe < mostProbes; ++probe)
    {
      Counter * const slot = counters + Start(static_cast<std::int64_t>((home + probe) & ((1ULL << slotBits) - 1)));
      Counter seen = AtomicLoad(slot[Key]);
      if (seen == 0)
        seen = AtomicReplace(slot[Key], 0, key);
      if (seen == 0 || seen == key)
        return slot;
    }
    AtomicRaise(counters[0], 1);
    return nullptr;
  }
};

/** An item is a word, in which each run of one label is counted at once. Also writes the surface bits. */
struct CensusTask
{
  static constexpr int Lanes = 1;

  SurveyedImage image;
  std::uint64_t background;
  CensusTable table;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    image.surface[item] = 0;
    if (image.foreground[item] != 0 && !table.IsFull())
      VisitPixelBits(image.pixels.type, [&](auto zero) { this->template Count<decltype(zero)>(item); });
  }

  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  IsOnSurface(std::int64_t offset, const int * position, T key) const
  {
    for (int axis = 0; axis < image.rows.rank; ++axis)
      if (position[axis] == 0 || position[axis] + 1 == image.rows.size[axis] ||
          image.Key<T>(offset - image.pixels.stride[axis]) != key ||
          image.Key<T>(offset + image.pixels.stride[axis]) != key)
        return true;
    return false;
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Count(std::int64_t item) const
  {
    const WordOfRow word(image.rows, item);
    const std::int64_t offset = image.pixels.Offset(word.voxel), along = image.pixels.stride[0];
    int position[MaximumRank];
    image.rows.Locate(word.row, position);
    std::uint32_t surface = 0;
    for (std::uint32_t left = image.foreground[item]; left != 0;)
    {
      const int first = TrailingZeros(left);
      const T key = image.Key<T>(offset + first * along);
      int end = first, onSurface = 0;
      do
      {
        position[0] = word.x + end;
        const bool isOnSurface = IsOnSurface(offset + end * along, position, key);
        surface |= std::uint32_t{ isOnSurface } << end;
        onSurface += isOnSurface ? 1 : 0;
        left &= left - 1;
        ++end;
      } while (end < word.count && image.Key<T>(offset + end * along) == key);
      Record(key, position, end - first, onSurface);
    }
    image.surface[item] = surface;
  }

  /** `last` is the position of the run's last voxel. */
  GPUDISTANCE_SHARED_INLINE void
  Record(std::uint64_t key, const int * last, int voxels, int onSurface) const
  {
    Counter * const slot = table.Find(key ^ background);
    if (slot == nullptr)
      return;
    AtomicAdd(slot[CensusTable::Voxels], voxels);
    if (onSurface == 0) // Then the run is inside the box too.
      return;
    AtomicAdd(slot[CensusTable::SurfaceVoxels], onSurface);
    for (int axis = 0; axis < table.rank; ++axis)
    {
      const int first = axis == 0 ? last[0] + 1 - voxels : last[axis];
      AtomicRaise(slot[CensusTable::Box + 2 * axis], image.rows.size[axis] - first);
      AtomicRaise(slot[CensusTable::Box + 2 * axis + 1], last[axis] + 1);
    }
  }
};
} // namespace gpudistance

#endif
