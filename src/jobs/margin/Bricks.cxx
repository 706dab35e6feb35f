#include "jobs/margin/BrickTasks.h"
#include "steps/TableTasks.h"

namespace gpudistance
{
namespace
{
/** A brick has at least 8 rows along y and z. Smaller bricks are contested less often, but take more memory. */
constexpr int LeastShift = 3;
/** Bricks grow with the margin, so that each gathers from at most this many on each side. */
constexpr int LongestReach = 3;
} // namespace

Bricks
FindContests(const Shape & shape,
             const LabelImage & labels,
             const std::uint32_t * chosen,
             Executor & executor,
             Workspace & workspace)
{
  const Rows rows = RowsAlong(0, labels.pixels);
  const std::int64_t words = rows.count * rows.words;
  Bricks bricks{};
  bricks.count = words;
  for (int axis = 0; axis < 3; ++axis)
  {
    const int voxels = Max(shape.Along(axis).down, shape.Along(axis).up);
    const int reach = axis == 0 ? CeilDivide(voxels, WordBits) : voxels;
    int & shift = bricks.shift[axis] = axis == 0 || reach == 0 ? 0 : LeastShift;
    while (reach > LongestReach << shift)
      ++shift;
    bricks.size[axis] = axis == 0 ? rows.words : axis < rows.rank ? rows.size[axis] : 1;
    bricks.across[axis] = CeilDivide(bricks.size[axis], 1 << shift);
    bricks.reach[axis] = CeilDivide(reach, 1 << shift);
    bricks.count = bricks.count / bricks.size[axis] * bricks.across[axis];
  }
  // One more brick holds the count, so that both are cleared at once.
  bricks.bricks = workspace.Keep<Brick>(bricks.count + 1);
  bricks.contestedCount = reinterpret_cast<Counter *>(bricks.bricks + bricks.count);
  FillScratch(executor, bricks.bricks, bricks.count + 1);
  executor.ForEach(NoteLabelsTask{ bricks, labels, chosen }, words, 2);
  executor.ForEach(GatherLabelsTask{ bricks }, bricks.count, WordBits);
  return bricks;
}

void
SelectCompeting(const Bricks & bricks,
                const Rows & rows,
                const std::uint32_t * chosen,
                std::uint32_t * competing,
                Executor & executor)
{
  executor.ForEach(SelectCompetingTask{ bricks, chosen, competing }, rows.count * rows.words, 1);
}
} // namespace gpudistance
