// Lists the labels' crossings as points. A point's coordinates are twice its index, which makes them whole: they are
// odd along the axis on which the crossing lies between two voxels, and even along the others.
#ifndef gpudistance_jobs_metrics_clearance_CrossingTasks_h
#define gpudistance_jobs_metrics_clearance_CrossingTasks_h

#include "jobs/metrics/SweepTasks.h"

namespace gpudistance
{
/** A voxel's faces are numbered `2 * axis` for the low side, and `2 * axis + 1` for the high side. */
constexpr int VoxelFaces = 2 * UsualRank;

/** What touches each side of an image. A member is foreground too. */
struct TouchedSides
{
  static constexpr Counter ByForeground = 1;
  static constexpr Counter ByMember = 2;

  Counter faces[VoxelFaces];

  /** Returns a bit for each face that is touched in one of those ways. */
  [[nodiscard]] std::uint32_t
  Bits(Counter by) const
  {
    std::uint32_t bits = 0;
    for (int face = 0; face < VoxelFaces; ++face)
      bits |= faces[face] >= by ? 1U << face : 0;
    return bits;
  }
};

/** Reads the image's two outer layers across one axis. An item is a voxel of the first, with the one opposite it. */
struct TouchSidesTask
{
  static constexpr int Lanes = 1;

  LabelImage image;
  std::uint64_t background;
  Members members;
  int across;
  TouchedSides * touched;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const Layout & pixels = image.pixels;
    std::int64_t offset = 0;
    for (int axis = 0; axis < pixels.rank; ++axis)
      if (axis != across)
      {
        offset += item % pixels.size[axis] * pixels.stride[axis];
        item /= pixels.size[axis];
      }
    for (int high = 0; high < 2; ++high)
      if (const std::uint64_t key = image.AnyKey(offset + high * (pixels.size[across] - 1) * pixels.stride[across]);
          key != background)
      {
        const Members found = members.WithKey(key);
        const Counter by = found.begin != found.end ? TouchedSides::ByMember : TouchedSides::ByForeground;
        AtomicRaise(touched->faces[2 * across + high], by);
      }
  }
};

/** One label's crossings in one brick. */
struct BrickCrossings
{
  /** For each face, the voxels that have a crossing on it. */
  BrickMask onFace[VoxelFaces];
  int count;
};

/** The first sweep, without `VLists`, adds each member's numbers of points and of clusters to its counters. The second
 * appends the points to the members' sets, in any order. An item is a word of bricks. */
template <bool VLists>
struct SweepCrossingsTask
{
  static constexpr int Lanes = BricksInItem;

  MarkedBricks image;
  Members members;
  /** For each face, whether the image's edge on that side makes crossings. */
  bool isOpen[VoxelFaces];
  PointWriter writer;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    if (image.crossed[item] != 0)
      VisitPixelBits(image.type, [&](auto zero) { this->template Sweep<decltype(zero)>(item, lane); });
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Sweep(std::int64_t item, Lane lane) const
  {
    PendingSum points, clusters;
    const auto sweepBrick = [&](const PlacedBrick & brick)
    {
      const auto sweepLabel = [&](std::uint64_t key, BrickMask own)
      {
        const Members found = members.WithKey(key);
        if (found.begin == found.end)
          return;
        const BrickCrossings crossings = this->template Find<T>(brick, key, own);
        for (Member * member = found.begin; member < found.end && crossings.count > 0; ++member)
          if (VLists)
            Append(*member, brick, crossings);
          else
          {
            points.Add(member->nextPoint, crossings.count);
            clusters.Add(member->nextCluster, CeilDivide(crossings.count, MostInStretch));
          }
      };
      image.ForEachLabel<T>(brick, image.background, sweepLabel);
      return false;
    };
    ForEachBrick(image, item, lane, image.crossed[item], sweepBrick);
  }

  /** `own` is the brick's voxels that have the label. */
  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE BrickCrossings
  Find(const PlacedBrick & brick, std::uint64_t key, BrickMask own) const
  {
    BrickCrossings crossings{};
    for (int face = 0; face < 2 * image.rank; ++face)
    {
      const BrickAxis & axis = image.axes[face / 2];
      const bool isHigh = face % 2 != 0;
      const int step = 1 << axis.stepBits;
      // The positions in the brick of its own outer layer on this side, and of the image's.
      const int outer = isHigh ? axis.Side() - 1 : 0, edge = (isHigh ? axis.size - 1 : 0) - brick.corner[face / 2];
      const BrickMask layer = axis.Layer(outer);
      BrickMask crossed = own & ~((isHigh ? own >> step : own << step) & ~layer);
      if (edge < 0 || edge >= axis.Side())
        crossed &= ~image.Match<T>(brick, key, own & layer, isHigh ? axis.stride : -axis.stride, layer);
      else if (!isOpen[face])
        crossed &= ~axis.Layer(edge);
      crossings.onFace[face] = crossed;
      crossings.count += CountVoxels(crossed);
    }
    return crossings;
  }

  GPUDISTANCE_SHARED_INLINE void
  Append(Member & member, const PlacedBrick & brick, const BrickCrossings & crossings) const
  {
    const Points & points = writer.points;
    const int count = crossings.count, clusters = CeilDivide(count, MostInStretch);
    auto point = static_cast<std::int64_t>(AtomicAdd(member.nextPoint, count));
    const auto firstCluster = static_cast<std::int64_t>(AtomicAdd(member.nextCluster, clusters));
    const std::uint64_t place = writer.PlaceOf(image, brick);
    for (int cluster = 0; cluster < clusters; ++cluster)
    {
      const int begin = cluster * count / clusters, end = (cluster + 1) * count / clusters;
      points.SetStretch(firstCluster + cluster, { point + begin, end - begin }, place);
    }

    // A voxel's crossings follow each other, since the search gains where consecutive points lie close together.
    BrickMask left = 0;
    for (const BrickMask voxels : crossings.onFace)
      left |= voxels;
    for (; left != 0; left &= left - 1)
    {
      const int voxel = FirstVoxel(left);
      int centre[UsualRank] = {};
      for (int axis = 0; axis < image.rank; ++axis)
        centre[axis] = 2 * (writer.axes[axis].start + brick.corner[axis] + image.axes[axis].PositionOf(voxel));
      for (int face = 0; face < VoxelFaces; ++face)
        if ((crossings.onFace[face] >> voxel & 1) != 0)
        {
          for (int axis = 0; axis < UsualRank; ++axis)
            points.SetCoordinate(
              point, writer.axes[axis].coordinate, centre[axis] + (axis == face / 2 ? face % 2 * 2 - 1 : 0));
          ++point;
        }
    }
  }
};

/** What the figures need to know of one of the structure's crossings. */
struct Crossing
{
  /** The key of the other image's value at one of the crossing's two voxels. Either voxel will do: if only one of them
   * has a label, the crossing is on that label's surface too, and a distance of 0 has no sign. */
  std::uint64_t otherKey;
  /** The axis on which it lies between its voxels, and a number that no other crossing on that axis has. */
  int axis;
  std::int64_t number;
};

/** Describes the crossings of the first set, and counts them on each axis. An item is one of them. */
struct DescribeCrossingsTask
{
  static constexpr int Lanes = 1;

  Points points;
  /** The other image, with its axes in the points' order, and the index of its first voxel. */
  LabelImage other;
  int start[UsualRank];
  std::uint64_t background;
  Counter * counts;
  Crossing * crossings;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    Crossing crossing{ background, 0, 0 };
    std::int64_t offset = 0;
    bool isInside = true;
    for (int axis = 0; axis < other.pixels.rank; ++axis)
    {
      const int doubled = points.Coordinate(item, axis) - 2 * start[axis];
      crossing.axis = doubled % 2 != 0 ? axis : crossing.axis;
      isInside = isInside && doubled >= 0 && doubled / 2 < other.pixels.size[axis];
      offset += doubled / 2 * other.pixels.stride[axis];
    }
    if (isInside)
      VisitPixelBits(other.pixels.type, [&](auto zero) { crossing.otherKey = other.Key<decltype(zero)>(offset); });
    crossing.number = static_cast<std::int64_t>(AtomicAdd(counts[crossing.axis], 1));
    crossings[item] = crossing;
  }
};
} // namespace gpudistance

#endif
