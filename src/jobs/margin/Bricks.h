// Where several labels grow, most voxels have only one label in reach, and need not look for their nearest site. So the
// image is cut into bricks, and each brick learns whether the sites in reach of it all have one label. Otherwise the
// brick is contested, and only the sites in a box around such bricks go through a feature transform.
#ifndef gpudistance_jobs_margin_Bricks_h
#define gpudistance_jobs_margin_Bricks_h

#include "base/AxisOrder.h"
#include "jobs/margin/Shape.h"
#include "labels/LabelImage.h"
#include "run/Workspace.h"

namespace gpudistance
{
/** The highest of some labels' keys, and the highest of their complements. Both are 0 for no label. */
struct KeyRange
{
  Counter highest;
  Counter lowestInverted;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  IsMixed() const
  {
    return highest > ~lowestInverted;
  }
};

struct Brick
{
  KeyRange own;
  KeyRange inReach;
};

struct Contests
{
  Counter count;
  /** The box of the bricks in reach of a contested one. For each axis: the number of bricks minus the first, and the
   * end. */
  Counter box[3][2];
};

struct Bricks
{
  /** Null if there are no bricks. */
  Brick * bricks;
  Contests * contests;
  std::int64_t count;
  /** For each of the first three axes, with x in words: the image's size, and the logarithm of a brick's side. */
  int size[3];
  int shift[3];
  /** The number of bricks along each axis, and the margin in bricks. */
  int across[3];
  int reach[3];

  /** Returns the brick of a word of bits, and writes the word's position. */
  GPUDISTANCE_SHARED_INLINE Brick &
  Of(std::int64_t word, int (&position)[3]) const
  {
    std::int64_t number = 0, stride = 1;
    for (int axis = 0; axis < 3; stride *= across[axis++])
    {
      const std::int64_t rest = word / size[axis];
      position[axis] = static_cast<int>(word - rest * size[axis]);
      number += (position[axis] >> shift[axis]) * stride;
      word = rest;
    }
    return bricks[word * stride + number];
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Brick &
  Of(std::int64_t word) const
  {
    int position[3];
    return Of(word, position);
  }
};

/** The shape must be whole, and the labels dense. The bricks belong to `workspace`. */
Bricks
FindContests(const Shape & shape, const LabelImage &, const std::uint32_t * chosen, Executor &, Workspace & workspace);

/** Clears the bits outside the contested bricks. They must lie in the rows of the labels. */
void
KeepContested(const Bricks & bricks, const Rows & rows, std::uint32_t * bits, Executor & executor);

/** Clears the bits outside the box of the contests. `order` sorts the axes of `rows` into those of the bricks. */
void
KeepCompeting(const Bricks & bricks, const AxisOrder & order, const Rows & rows, std::uint32_t * bits, Executor &);
} // namespace gpudistance

#endif
