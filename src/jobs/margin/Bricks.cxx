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
  const std::int64_t words = rows.TotalWords();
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
  // The contests follow the bricks, so that both are cleared at once.
  const std::int64_t room = bricks.count + CeilDivide(std::int64_t{ sizeof(Contests) }, sizeof(Brick));
  bricks.bricks = workspace.Keep<Brick>(room);
  bricks.contests = reinterpret_cast<Contests *>(bricks.bricks + bricks.count);
  FillScratch(executor, bricks.bricks, room);
  executor.ForEach(NoteLabelsTask{ bricks, labels, chosen }, words, 2);
  executor.ForEach(GatherLabelsTask{ bricks }, bricks.count, WordBits);
  return bricks;
}

void
KeepContested(const Bricks & bricks, const Rows & rows, std::uint32_t * bits, Executor & executor)
{
  executor.ForEach(KeepContestedTask{ bricks, bits }, rows.TotalWords(), 1);
}

void
KeepCompeting(const Bricks & bricks,
              const AxisOrder & order,
              const Rows & rows,
              std::uint32_t * bits,
              Executor & executor)
{
  const auto axis = [&](int place) { return place < rows.rank ? order[place] : -1; };
  executor.ForEach(KeepCompetingTask{ bricks, rows, { axis(0), axis(1), axis(2) }, bits }, StretchOfRow::Count(rows));
}
} // namespace gpudistance
