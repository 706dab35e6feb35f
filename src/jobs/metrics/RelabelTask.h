#ifndef gpudistance_jobs_metrics_RelabelTask_h
#define gpudistance_jobs_metrics_RelabelTask_h

#include "jobs/metrics/SweepTasks.h"

namespace gpudistance
{
/** Writes each member's `pair` to another image, wherever this one has the member's label. An item is a word of
 * bricks. */
struct RelabelTask
{
  static constexpr int Lanes = BricksInItem;

  MarkedBricks image;
  Members members;
  /** The other image, with the same size, order of axes and shape of bricks. */
  LabelBricks target;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    if (image.occupied[item] != 0)
      VisitPixelBits(image.type, [&](auto zero) { this->template Relabel<decltype(zero)>(item, lane); });
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Relabel(std::int64_t item, Lane lane) const
  {
    const auto relabelBrick = [&](const PlacedBrick & brick)
    {
      const auto relabel = [&](std::uint64_t key, BrickMask own)
      {
        if (const Members found = members.WithKey(key); found.begin < found.end)
          VisitPixelBits(target.type,
                         [&](auto zero) { Write(brick, own, static_cast<decltype(zero)>(found.begin->pair)); });
      };
      image.ForEachLabel<T>(brick, image.background, relabel);
      return false;
    };
    ForEachBrick(image, item, lane, image.occupied[item], relabelBrick);
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Write(const PlacedBrick & brick, BrickMask voxels, T value) const
  {
    T * first = static_cast<T *>(const_cast<void *>(target.pixels));
    for (int axis = 0; axis < target.rank; ++axis)
      first += brick.corner[axis] * target.axes[axis].stride;
    for (BrickMask left = voxels; left != 0; left &= left - 1)
      first[target.offsets[FirstVoxel(left)]] = value;
  }
};
} // namespace gpudistance

#endif
