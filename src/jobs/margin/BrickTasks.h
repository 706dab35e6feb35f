// The steps that fill and use the bricks of Bricks.h.
#ifndef gpudistance_jobs_margin_BrickTasks_h
#define gpudistance_jobs_margin_BrickTasks_h

#include "jobs/margin/Bricks.h"
#include "steps/Items.h"

namespace gpudistance
{
/** Notes each brick's own labels. Only a site beside an unchosen voxel can be the nearest one. An item is a word. */
struct NoteLabelsTask
{
  static constexpr int Lanes = 1;

  Bricks bricks;
  LabelImage labels;
  const std::uint32_t * chosen;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::uint32_t * const own = chosen + item;
    if (*own == 0)
      return;
    int position[3];
    KeyRange & range = bricks.Of(item, position).own;
    std::uint32_t inner = ~0U;
    std::int64_t stride = 1;
    for (int axis = 0; axis < 3; stride *= bricks.size[axis++])
    {
      const std::uint32_t before = position[axis] > 0 ? own[-stride] : ~0U;
      const std::uint32_t after = position[axis] + 1 < bricks.size[axis] ? own[stride] : ~0U;
      inner &=
        axis > 0 ? before & after : (*own << 1 | before >> (WordBits - 1)) & (*own >> 1 | after << (WordBits - 1));
    }
    if ((*own & ~inner) == 0 || KeyRange{ AtomicLoad(range.highest), AtomicLoad(range.lowestInverted) }.IsMixed())
      return;

    const std::int64_t voxel = item / bricks.size[0] * labels.pixels.size[0] + std::int64_t{ position[0] } * WordBits;
    KeyRange seen{};
    VisitPixelBits(labels.pixels.type,
                   [&](auto zero)
                   {
                     for (std::uint32_t left = *own & ~inner; left != 0; left &= left - 1)
                     {
                       const Counter key = labels.Key<decltype(zero)>(voxel + TrailingZeros(left));
                       seen = { Max(seen.highest, key), Max(seen.lowestInverted, ~key) };
                     }
                   });
    AtomicRaise(range.highest, seen.highest);
    AtomicRaise(range.lowestInverted, seen.lowestInverted);
  }
};

/** Gathers the labels in reach of each brick, and records the contests. An item is a brick. */
struct GatherLabelsTask
{
  static constexpr int Lanes = 1;

  Bricks bricks;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    Span spans[3];
    std::int64_t rest = item;
    for (int axis = 0; axis < 3; rest /= bricks.across[axis++])
    {
      const auto position = static_cast<int>(rest % bricks.across[axis]);
      spans[axis] = { Max(0, position - bricks.reach[axis]),
                      Min(bricks.across[axis], position + bricks.reach[axis] + 1) };
    }
    KeyRange seen{};
    for (int z = spans[2].first; z < spans[2].end; ++z)
      for (int y = spans[1].first; y < spans[1].end; ++y)
        for (int x = spans[0].first; x < spans[0].end; ++x)
        {
          const KeyRange other =
            bricks.bricks[((rest * bricks.across[2] + z) * bricks.across[1] + y) * bricks.across[0] + x].own;
          seen = { Max(seen.highest, other.highest), Max(seen.lowestInverted, other.lowestInverted) };
        }
    bricks.bricks[item].inReach = seen;
    if (!seen.IsMixed())
      return;
    AtomicAdd(bricks.contests->count, 1);
    for (int axis = 0; axis < 3; ++axis)
    {
      AtomicRaise(bricks.contests->box[axis][0], bricks.across[axis] - spans[axis].first);
      AtomicRaise(bricks.contests->box[axis][1], spans[axis].end);
    }
  }
};

/** An item is a word. */
struct KeepContestedTask
{
  static constexpr int Lanes = 1;

  Bricks bricks;
  std::uint32_t * bits;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    if (bits[item] != 0 && !bricks.Of(item).inReach.IsMixed())
      bits[item] = 0;
  }
};

/** An item is a stretch of a row. */
struct KeepCompetingTask
{
  static constexpr int Lanes = 4;

  Bricks bricks;
  Rows rows;
  /** For each axis of the bricks, the axis of `rows`, or -1 if the image has no such axis. */
  int axes[3];
  std::uint32_t * bits;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const StretchOfRow stretch(rows, item);
    int position[MaximumRank];
    rows.Locate(stretch.row, position);
    Span kept{ 0, rows.words };
    for (int axis = 0; axis < 3; ++axis)
    {
      const Counter * const ends = bricks.contests->box[axis];
      const int side = (axis == 0 ? WordBits : 1) << bricks.shift[axis];
      const Span box{ (bricks.across[axis] - static_cast<int>(ends[0])) * side, static_cast<int>(ends[1]) * side };
      if (axes[axis] == rows.axis)
        kept = kept.Within({ box.first / WordBits, CeilDivide(box.end, WordBits) });
      else if (axes[axis] >= 0 && !box.Holds(position[axes[axis]]))
        kept = {};
    }
    for (int w = stretch.first + lane.first; w < stretch.end; w += lane.step)
      if (!kept.Holds(w))
        bits[stretch.row * rows.words + w] = 0;
  }
};
} // namespace gpudistance

#endif
