// The steps that fill and use the bricks of Bricks.h.
#ifndef gpudistance_jobs_margin_BrickTasks_h
#define gpudistance_jobs_margin_BrickTasks_h

#include "jobs/margin/Bricks.h"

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

/** Gathers the labels in reach of each brick, and marks the bricks around a contested one. An item is a brick. */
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
      spans[axis] = { -Min(position, bricks.reach[axis]), Min(bricks.across[axis] - position, bricks.reach[axis] + 1) };
    }
    const auto forEachInReach = [&](auto visit)
    {
      for (std::int64_t z = spans[2].first; z < spans[2].end; ++z)
        for (int y = spans[1].first; y < spans[1].end; ++y)
          for (int x = spans[0].first; x < spans[0].end; ++x)
            visit(bricks.bricks[item + (z * bricks.across[1] + y) * bricks.across[0] + x]);
    };
    KeyRange seen{};
    forEachInReach(
      [&](const Brick & other) {
        seen = { Max(seen.highest, other.own.highest), Max(seen.lowestInverted, other.own.lowestInverted) };
      });
    bricks.bricks[item].inReach = seen;
    if (!seen.IsMixed())
      return;
    AtomicAdd(*bricks.contestedCount, 1);
    forEachInReach(
      [](Brick & other)
      {
#ifdef __CUDA_ARCH__
        other.competes = 1;
#else
        AtomicRaise(other.competes, 1);
#endif
      });
  }
};

/** An item is a word. */
struct SelectCompetingTask
{
  static constexpr int Lanes = 1;

  Bricks bricks;
  const std::uint32_t * chosen;
  std::uint32_t * competing;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    competing[item] = chosen[item] != 0 && bricks.Of(item).competes != 0 ? chosen[item] : 0;
  }
};
} // namespace gpudistance

#endif
