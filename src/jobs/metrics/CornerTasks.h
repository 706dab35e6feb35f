// The sweeps over the corners of an image, for the metrics by area. An item is a word of bricks of corners.
#ifndef gpudistance_jobs_metrics_CornerTasks_h
#define gpudistance_jobs_metrics_CornerTasks_h

#include "jobs/metrics/CornerBricks.h"

namespace gpudistance
{
/** Adds each member's points and clusters to its counters, and marks the bricks that have any. */
struct CountCornersTask
{
  static constexpr int Lanes = BricksInItem;

  CornerBricks corners;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    std::uint32_t used = 0;
    VisitPixelBits(corners.image.type, [&](auto zero) { used = this->template Count<decltype(zero)>(item, lane); });
    if (lane.first == 0)
      corners.used[item] = used;
  }

  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  Count(std::int64_t item, Lane lane) const
  {
    PendingSum points, clusters;
    const auto countBrick = [&](PlacedBrick & brick)
    {
      bool isUsed = false;
      const auto countLabel = [&](Members found, BrickMask own, const CellMasks & /*cells*/)
      {
        for (Member * member = found.begin; member < found.end; ++member)
        {
          points.Add(member->nextPoint, CountVoxels(own));
          clusters.Add(member->nextCluster, 1);
        }
        isUsed = true;
      };
      if (corners.IsNearSurface(brick))
        corners.ForEachLabel<T>(brick, countLabel);
      return isUsed;
    };
    const auto count = static_cast<int>(Min<std::int64_t>(BricksInItem, corners.count - item * BricksInItem));
    return ForEachBrick(corners, item, lane, ~0U >> (BricksInItem - count), countBrick);
  }
};

/** Appends the corners in each brick to their pairs' sets, each with the pattern of its cell. */
struct ListCornersTask
{
  static constexpr int Lanes = BricksInItem;

  CornerBricks corners;
  PointWriter writer;
  /** For each voxel of a cell, its number where the axes have the order of the points' coordinates. */
  int numbers[CellVoxels];
  std::uint8_t * patterns;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    if (corners.used[item] != 0)
      VisitPixelBits(corners.image.type, [&](auto zero) { this->template List<decltype(zero)>(item, lane); });
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  List(std::int64_t item, Lane lane) const
  {
    const auto listBrick = [&](PlacedBrick & brick)
    {
      const std::uint64_t place = writer.PlaceOf(corners.image, brick);
      const auto listLabel = [&](Members found, BrickMask own, const CellMasks & cells)
      {
        for (Member * member = found.begin; member < found.end; ++member)
          WritePatterns(own, cells, patterns + writer.Append(corners.image, *member, brick, own, place));
      };
      corners.ForEachLabel<T>(brick, listLabel);
      return false;
    };
    ForEachBrick(corners, item, lane, corners.used[item], listBrick);
  }

  GPUDISTANCE_SHARED_INLINE void
  WritePatterns(BrickMask own, const CellMasks & cells, std::uint8_t * to) const
  {
    // Word `k` gets the patterns of every eighth corner from corner `k` on, with one in each byte.
    constexpr int bits = 8;
    constexpr BrickMask lowestBits = WholeBrick / UINT8_MAX;
    std::uint64_t words[bits] = {};
    for (int k = 0; k < bits; ++k)
    {
      GPUDISTANCE_CELL_LOOP
      for (int voxel = 0; voxel < CellVoxels; ++voxel)
        words[k] |= (cells[voxel] >> k & lowestBits) << numbers[voxel];
    }
    for (BrickMask left = own; left != 0; left &= left - 1)
      *to++ = static_cast<std::uint8_t>(words[FirstVoxel(left) % bits] >> FirstVoxel(left) / bits * bits);
  }
};
} // namespace gpudistance

#endif
