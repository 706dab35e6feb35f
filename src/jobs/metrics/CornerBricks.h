// Finds the points of the metrics by area, which are the corners whose cell holds a label and also something else.
// Corner `c` lies between the voxels `c - 1` and `c`, so there is one more corner than voxels along each axis. The
// corners are cut into bricks as the voxels are. One mask for each of a cell's voxels then describes all the cells of a
// brick, and these masks are shifted copies of each other, but for the brick's low faces, edges and corner.
#ifndef gpudistance_jobs_metrics_CornerBricks_h
#define gpudistance_jobs_metrics_CornerBricks_h

#include "jobs/metrics/CornerAreas.h"
#include "jobs/metrics/SweepTasks.h"

// The loops over a cell are unrolled. But on a GPU, eight copies of the code that reads pixels would take all the
// registers.
#ifdef __CUDA_ARCH__
#  define GPUDISTANCE_CELL_LOOP _Pragma("unroll")
#  define GPUDISTANCE_READING_LOOP _Pragma("unroll 1")
#elif defined(__GNUC__) && !defined(__CUDACC__)
#  define GPUDISTANCE_CELL_LOOP _Pragma("GCC unroll 8")
#  define GPUDISTANCE_READING_LOOP GPUDISTANCE_CELL_LOOP
#else
#  define GPUDISTANCE_CELL_LOOP
#  define GPUDISTANCE_READING_LOOP
#endif

namespace gpudistance
{
/** A mask for each voxel of a cell. The voxel with number `n` lies before the corner along the axes that are set in
 * `n`, and after it along the others. */
using CellMasks = BrickMask[CellVoxels];

/** An image's bricks of corners. */
struct CornerBricks
{
  CornerBricks(const MarkedBricks & voxels, Members theirMembers)
    : image(voxels)
    , members(theirMembers)
  {
    for (int axis = 0; axis < MostAreaAxes; ++axis)
    {
      along[axis] = axis < image.rank ? (image.axes[axis].size >> image.axes[axis].sideBits) + 1 : 1;
      count *= along[axis];
    }
  }

  [[nodiscard]] std::int64_t
  Items() const
  {
    return CeilDivide(count, BricksInItem);
  }

  /** Sets only the corner of a brick. */
  GPUDISTANCE_SHARED_INLINE void
  Locate(std::int64_t index, PlacedBrick & brick) const
  {
    const std::int64_t row = index / along[0], slice = row / along[1];
    brick.corner[0] = static_cast<int>(index - row * along[0]) << image.axes[0].sideBits;
    brick.corner[1] = static_cast<int>(row - slice * along[1]) << image.axes[1].sideBits;
    brick.corner[2] = static_cast<int>(slice) << image.axes[2].sideBits;
  }

  /** Returns whether the brick's cells reach into a brick of voxels that a surface crosses. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  IsNearSurface(const PlacedBrick & brick) const
  {
    int at[MostAreaAxes], counts[MostAreaAxes];
    for (int axis = 0; axis < MostAreaAxes; ++axis)
    {
      at[axis] = brick.corner[axis] >> image.axes[axis].sideBits;
      counts[axis] = axis < image.rank ? image.axes[axis].BrickCount() : 1;
    }
    std::uint32_t crossed = 0;
    for (int z = Max(at[2] - 1, 0); z <= Min(at[2], counts[2] - 1); ++z)
      for (int y = Max(at[1] - 1, 0); y <= Min(at[1], counts[1] - 1); ++y)
        for (int x = Max(at[0] - 1, 0); x <= Min(at[0], counts[0] - 1); ++x)
        {
          const auto other = static_cast<std::uint64_t>((std::int64_t{ z } * counts[1] + y) * counts[0] + x);
          crossed |= image.crossed[other / BricksInItem] >> other % BricksInItem;
        }
    return (crossed & 1) != 0;
  }

  /** Calls `visit(found, corners, cells)` for each label in the brick's cells that has members and points there. */
  template <typename T, typename TVisit>
  GPUDISTANCE_SHARED_INLINE void
  ForEachLabel(PlacedBrick & brick, const TVisit & visit) const
  {
    // Each voxel is read for one place in the cells only: on the low faces of all the axes that it lies before.
    CellMasks faces, left;
    std::int64_t shifts[CellVoxels];
    image.Place(brick);
    FindParts(brick, faces, left, shifts);

    const auto take = [&](std::uint64_t key, CellMasks & cells)
    {
      GPUDISTANCE_READING_LOOP
      for (int voxel = 0; voxel < CellVoxels; ++voxel)
      {
        cells[voxel] = left[voxel] != 0 ? image.Match<T>(brick, key, left[voxel], shifts[voxel], faces[voxel]) : 0;
        left[voxel] &= ~cells[voxel];
      }
    };
    BrickMask allowed = WholeBrick;
    for (bool isIgnored = image.hasIgnored;; isIgnored = false)
    {
      std::uint64_t key = image.ignored;
      if (!isIgnored && !FindKey<T>(brick, left, shifts, key))
        return;
      CellMasks cells;
      take(key, cells);
      const Members found = members.WithKey(key);
      if (found.begin == found.end && !isIgnored)
        continue;
      BrickMask any = 0, all = WholeBrick;
      Spread(cells, any, all);
      if (isIgnored)
        allowed = ~any;
      else if (const BrickMask corners = any & ~all & allowed)
        visit(found, corners, cells);
    }
  }

  MarkedBricks image;
  Members members;
  int along[MostAreaAxes]{};
  std::int64_t count = 1;
  /** A bit for each brick of corners, which is set if the brick has a point. */
  std::uint32_t * used = nullptr;

private:
  /** `inside` gets those voxels of each face that lie in the image. */
  GPUDISTANCE_SHARED_INLINE void
  FindParts(const PlacedBrick & brick, CellMasks & faces, CellMasks & inside, std::int64_t * shifts) const
  {
    faces[0] = WholeBrick;
    inside[0] = image.voxels;
    shifts[0] = 0;
    GPUDISTANCE_CELL_LOOP
    for (int number = 0; number < MostAreaAxes; ++number)
    {
      const BrickAxis & axis = image.axes[number];
      BrickMask after = WholeBrick;
      if (number < image.rank)
        for (int k = axis.size - brick.corner[number]; k < axis.Side(); ++k)
          after &= ~axis.Layer(k);
      GPUDISTANCE_CELL_LOOP
      for (int voxel = 0; voxel < 1 << number; ++voxel)
      {
        const int before = voxel | 1 << number;
        faces[before] = faces[voxel] & axis.lowFace;
        inside[before] = brick.corner[number] > 0 ? inside[voxel] & axis.lowFace : 0;
        shifts[before] = shifts[voxel] - axis.stride;
        inside[voxel] &= after;
      }
    }
  }

  /** Reads the key of a voxel that is left. Returns false if there is none. */
  template <typename T>
  GPUDISTANCE_SHARED_INLINE bool
  FindKey(const PlacedBrick & brick, const CellMasks & left, const std::int64_t * shifts, std::uint64_t & key) const
  {
    GPUDISTANCE_CELL_LOOP
    for (int voxel = 0; voxel < CellVoxels; ++voxel)
      if (left[voxel] != 0)
      {
        key = image.KeyAt<T>(brick.offset + shifts[voxel] + image.offsets[FirstVoxel(left[voxel])]);
        return true;
      }
    return false;
  }

  /** Completes the masks, of which only the faces have been read. Then finds the cells that have the label in any of
   * their voxels, and in all. */
  GPUDISTANCE_SHARED_INLINE void
  Spread(CellMasks & cells, BrickMask & any, BrickMask & all) const
  {
    GPUDISTANCE_CELL_LOOP
    for (int voxel = 0; voxel < CellVoxels; ++voxel)
      if (voxel < 1 << image.rank)
      {
        GPUDISTANCE_CELL_LOOP
        for (int number = 0; number < MostAreaAxes; ++number)
          if (const BrickAxis & axis = image.axes[number]; (voxel >> number & 1) != 0)
            cells[voxel] |= cells[voxel ^ 1 << number] << (1 << axis.stepBits) & ~axis.lowFace & image.voxels;
        any |= cells[voxel];
        all &= cells[voxel];
      }
  }
};
} // namespace gpudistance

#endif
