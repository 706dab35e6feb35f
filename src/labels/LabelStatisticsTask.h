// Finds an image's labels in one sweep. A hash table collects each label's voxels, surface voxels and bounding box.
#ifndef gpudistance_labels_LabelStatisticsTask_h
#define gpudistance_labels_LabelStatisticsTask_h

#include "labels/LabelImage.h"
#include "labels/LabelTable.h"

namespace gpudistance
{
/** A label image with two bits a voxel, in rows along x. */
struct LabelImageWithBits : LabelImage
{
  Rows rows;
  std::uint32_t * foreground;
  /** The foreground voxels that share a face with another value or with the outside of the image. */
  std::uint32_t * surface;
};

/** Fills the table and writes the surface bits. An item is a word, and each run of one label updates the table once. */
struct LabelStatisticsTask
{
  static constexpr int Lanes = 1;

  LabelImageWithBits image;
  std::uint64_t background;
  LabelTable table;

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
    AtomicAdd(slot[LabelTable::Voxels], voxels);
    if (onSurface == 0) // Then the run is inside the box too.
      return;
    AtomicAdd(slot[LabelTable::SurfaceVoxels], onSurface);
    for (int axis = 0; axis < table.rank; ++axis)
    {
      const int first = axis == 0 ? last[0] + 1 - voxels : last[axis];
      AtomicRaise(slot[LabelTable::Box + 2 * axis], image.rows.size[axis] - first);
      AtomicRaise(slot[LabelTable::Box + 2 * axis + 1], last[axis] + 1);
    }
  }
};
} // namespace gpudistance

#endif
