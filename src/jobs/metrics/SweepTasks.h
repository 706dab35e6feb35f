// The sweeps over an image's bricks that serve all the pairs of labels at once. One counts the voxels that the two
// labels of each pair share. The other lists each label's surface voxels as points, with a cluster for each brick.
#ifndef gpudistance_jobs_metrics_SweepTasks_h
#define gpudistance_jobs_metrics_SweepTasks_h

#include "jobs/metrics/PairTally.h"
#include "labels/LabelStatisticsTask.h"
#include "labels/Points.h"

namespace gpudistance
{
static_assert(BrickVoxels <= MostInStretch);

/** One image's part in a pair of labels that is measured. */
struct Member
{
  /** The label's bits as a pixel of this image. */
  std::uint64_t key = 0;
  std::int64_t pair = 0;
  /** The same for its partner in the other image, if that has voxels. */
  bool hasPartner = false;
  std::uint64_t partnerKey = 0;
  /** Where its next point and its next cluster go. */
  Counter nextPoint = 0;
  Counter nextCluster = 0;
};

/** An image's members, sorted by key. A label has one for each pair that it is in. A sweep needs at least one. */
struct Members
{
  Member * begin;
  Member * end;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Members
  WithKey(std::uint64_t key) const
  {
    // Labels are mostly numbered without gaps, and then need no search.
    const std::uint64_t place = key - begin->key;
    Member * first = begin;
    if (place < static_cast<std::uint64_t>(end - begin) && begin[place].key == key &&
        (place == 0 || begin[place - 1].key < key))
      first += place;
    else
      first += FirstWhere(end - begin, [&](std::int64_t k) { return begin[k].key >= key; });
    Member * last = first;
    while (last < end && last->key == key)
      ++last;
    return { first, last };
  }
};

/** Counts each pair's overlap. An item is a word of the reference's bricks. */
struct CountOverlapTask
{
  static constexpr int Lanes = BricksInItem;

  MarkedBricks reference;
  Members members;
  /** The prediction, with the reference's order of axes and shape of bricks, and the position of its first voxel. */
  LabelBricks prediction;
  int start[MaximumRank];
  PairTally * tallies;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    if (reference.occupied[item] != 0)
      VisitPixelBits(reference.type, [&](auto zero) { this->template Count<decltype(zero)>(item, lane); });
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Count(std::int64_t item, Lane lane) const
  {
    PendingSum overlap;
    const auto countBrick = [&](const PlacedBrick & brick)
    {
      PlacedBrick other;
      for (int axis = 0; axis < reference.rank; ++axis)
        other.corner[axis] = brick.corner[axis] - start[axis];
      prediction.Place(other);
      const auto countLabel = [&](std::uint64_t key, BrickMask own)
      {
        const Members found = members.WithKey(key);
        for (const Member * member = found.begin; member < found.end; ++member)
          if (const BrickMask both = member->hasPartner ? InPrediction(other, member->partnerKey, own) : 0)
            overlap.Add(tallies[member->pair].overlap, CountVoxels(both));
      };
      reference.ForEachLabel<T>(brick, reference.background, countLabel);
      return false;
    };
    ForEachBrick(reference, item, lane, reference.occupied[item], countBrick);
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE BrickMask
  InPrediction(const PlacedBrick & brick, std::uint64_t key, BrickMask wanted) const
  {
    BrickMask found = 0;
    VisitPixelBits(prediction.type,
                   [&](auto zero) { found = prediction.Match<decltype(zero)>(brick, key, wanted & brick.inside); });
    return found;
  }
};

/** How one of an image's axes enters its points and clusters. */
struct PointAxis
{
  /** Which coordinate of a point it is, and that coordinate's value at the image's first voxel. */
  int coordinate;
  int start;
  /** A cluster's place is on a Morton curve, which interleaves the bits of its position on all the axes. This axis has
   * the bits `inPlace`, and fills them with those of the position from `firstBit` on. */
  int firstBit;
  std::uint64_t inPlace;
};

struct PointWriter
{
  PointAxis axes[MaximumRank];
  Points points;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint64_t
  PlaceOf(const LabelBricks & image, const PlacedBrick & brick) const
  {
    std::uint64_t place = 0;
    for (int axis = 0; axis < image.rank; ++axis)
    {
      std::uint64_t position = brick.corner[axis] >> axes[axis].firstBit;
      for (std::uint64_t left = axes[axis].inPlace; left != 0; left &= left - 1, position /= 2)
        place |= position % 2 * (left & (0 - left));
    }
    return place;
  }

  /** Appends some of a brick's places to a member's set, as one cluster. Returns the first of the new points. */
  GPUDISTANCE_SHARED_INLINE std::int64_t
  Append(const LabelBricks & image, Member & member, const PlacedBrick & brick, BrickMask surface, std::uint64_t place)
    const
  {
    const int count = CountVoxels(surface);
    const auto first = static_cast<std::int64_t>(AtomicAdd(member.nextPoint, count));
    points.SetStretch(static_cast<std::int64_t>(AtomicAdd(member.nextCluster, 1)), { first, count }, place);
    // Three coordinates are written at a time. An axis that the image lacks has a side of 1, so its coordinate is 0.
    for (int done = 0; done < points.rank; done += UsualRank)
    {
      BrickAxis along[UsualRank];
      int coordinates[UsualRank], corners[UsualRank];
      for (int k = 0; k < UsualRank; ++k)
      {
        const int axis = Min(done + k, points.rank - 1);
        along[k] = image.axes[axis];
        coordinates[k] = axes[axis].coordinate;
        corners[k] = axis < image.rank ? axes[axis].start + brick.corner[axis] : 0;
      }
      std::int64_t point = first;
      for (BrickMask left = surface; left != 0; left &= left - 1, ++point)
        for (int k = 0; k < UsualRank; ++k)
          points.SetCoordinate(point, coordinates[k], corners[k] + along[k].PositionOf(FirstVoxel(left)));
    }
    return first;
  }
};

/** Appends the surface voxels in each brick to their pairs' sets, in any order. An item is a word of bricks. */
struct ListSurfacesTask
{
  static constexpr int Lanes = BricksInItem;

  MarkedBricks image;
  Members members;
  PointWriter writer;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    if (image.crossed[item] != 0)
      VisitPixelBits(image.type, [&](auto zero) { this->template List<decltype(zero)>(item, lane); });
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  List(std::int64_t item, Lane lane) const
  {
    const auto listBrick = [&](const PlacedBrick & brick)
    {
      const std::uint64_t place = writer.PlaceOf(image, brick);
      const auto listLabel = [&](std::uint64_t key, BrickMask own)
      {
        const Members found = members.WithKey(key);
        const BrickMask surface = found.begin < found.end ? image.Surface<T>(brick, key, own) : 0;
        for (Member * member = found.begin; member < found.end && surface != 0; ++member)
          writer.Append(image, *member, brick, surface, place);
      };
      image.ForEachLabel<T>(brick, image.background, listLabel);
      return false;
    };
    ForEachBrick(image, item, lane, image.crossed[item], listBrick);
  }
};
} // namespace gpudistance

#endif
