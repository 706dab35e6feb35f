// Finds an image's labels. A fast sweep marks the bricks that are not all background, and no later step reads the
// others. A hash table then collects each label's voxels, surface voxels, and bricks with surface voxels.
#ifndef gpudistance_labels_LabelStatisticsTask_h
#define gpudistance_labels_LabelStatisticsTask_h

#include "labels/LabelBricks.h"
#include "labels/LabelTable.h"

#include <algorithm>

namespace gpudistance
{
/** A label image with two bits for each brick. */
struct MarkedBricks : LabelBricks
{
  /** The background's key. */
  std::uint64_t background;
  /** These are set at least for the bricks that have a label. */
  std::uint32_t * occupied;
  /** These are set for the bricks that have a voxel on a label's surface. */
  std::uint32_t * crossed;

  [[nodiscard]] std::int64_t
  Items() const
  {
    return CeilDivide(count, BricksInItem);
  }
};

/** Marks a brick as occupied if any pixel's bits differ from the background's. An item is a word of bricks. */
struct MarkBricksTask
{
  static constexpr int Lanes = BricksInItem;

  MarkedBricks image;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const auto count = static_cast<int>(Min<std::int64_t>(BricksInItem, image.count - item * BricksInItem));
    std::uint32_t marks = 0;
    VisitPixelBits(image.type, [&](auto zero) { marks = this->template Marks<decltype(zero)>(item, lane, count); });
    if (lane.first == 0)
      image.occupied[item] = marks;
  }

  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  Marks(std::int64_t item, [[maybe_unused]] Lane lane, int count) const
  {
    const auto * const pixels = static_cast<const T *>(image.pixels);
    const auto background = static_cast<T>(image.background);
#ifdef __CUDA_ARCH__
    const auto isOccupied = [&](const PlacedBrick & brick)
    {
      T differing = 0;
      if (brick.inside != WholeBrick)
        return image.Match<T>(brick, background, brick.inside) != brick.inside;
#  pragma unroll
      for (int voxel = 0; voxel < BrickVoxels; ++voxel)
        differing |= pixels[brick.offset + image.offsets[voxel]] ^ background;
      return differing != 0;
    };
    return ForEachBrick(image, item, lane, ~0U >> (BricksInItem - count), isOccupied);
#else
    // The CPU takes the bricks that follow each other on the first axis together, and reads their rows with vectors.
    const BrickAxis & along = image.axes[0];
    std::uint32_t marks = 0;
    PlacedBrick brick;
    T differing[BricksInItem * BrickVoxels];
    for (int done = 0; done < count;)
    {
      image.Locate(item * BricksInItem + done, brick);
      const int length = Min((count - done) * along.Side(), along.size - brick.corner[0]);
      const auto forEachPixel = [&](const auto & take)
      {
        for (BrickMask rows = brick.inside & along.lowFace; rows != 0; rows &= rows - 1)
        {
          const T * const row = pixels + brick.offset + image.offsets[FirstVoxel(rows)];
          const auto read = [&](std::int64_t stride)
          {
            for (int x = 0; x < length; ++x)
              take(x, static_cast<T>(row[x * stride] ^ background));
          };
          // The compiler can vectorise only for a stride that it knows.
          along.stride == 1 ? read(1) : along.stride == -1 ? read(-1) : read(along.stride);
        }
      };
      T any = 0;
      forEachPixel([&](int /*x*/, T difference) { any |= difference; });
      if (any != 0)
      {
        std::fill_n(differing, length, T{});
        forEachPixel([&](int x, T difference) { differing[x] |= difference; });
        for (int x = 0; x < length; ++x)
          marks |= std::uint32_t{ differing[x] != 0 } << (done + (x >> along.sideBits));
      }
      done += CeilDivide(length, along.Side());
    }
    return marks;
#endif
  }
};

/** Fills the table, and marks the bricks that a surface crosses. An item is a word of bricks. */
struct LabelStatisticsTask
{
  static constexpr int Lanes = BricksInItem;

  MarkedBricks image;
  LabelTable table;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    std::uint32_t crossed = 0;
    if (image.occupied[item] != 0)
      VisitPixelBits(image.type, [&](auto zero) { crossed = this->template Count<decltype(zero)>(item, lane); });
    if (lane.first == 0)
      image.crossed[item] = crossed;
  }

  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  Count(std::int64_t item, Lane lane) const
  {
    PendingSum voxels, surfaceVoxels, surfaceBricks;
    const auto countBrick = [&](const PlacedBrick & brick)
    {
      bool isCrossed = false;
      const auto countLabel = [&](std::uint64_t key, BrickMask own)
      {
        Counter * const slot = image.hasIgnored && key == image.ignored ? nullptr : table.Find(key ^ image.background);
        if (slot == nullptr)
          return;
        voxels.Add(slot[LabelTable::Voxels], CountVoxels(own));
        if (const BrickMask surface = image.Surface<T>(brick, key, own))
        {
          surfaceVoxels.Add(slot[LabelTable::SurfaceVoxels], CountVoxels(surface));
          surfaceBricks.Add(slot[LabelTable::SurfaceBricks], 1);
          isCrossed = true;
        }
      };
      image.ForEachLabel<T>(brick, image.background, countLabel);
      return isCrossed;
    };
    return ForEachBrick(image, item, lane, table.IsFull() ? 0 : image.occupied[item], countBrick);
  }
};
} // namespace gpudistance

#endif
