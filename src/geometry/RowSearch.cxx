#include "geometry/RowSearchTask.h"

namespace gpudistance
{
void
SearchByRows(const SearchState & state, const Call & call)
{
  // The search for one word takes about as long as a pass takes for this many voxels.
  constexpr int wordEffort = 2048;
  const Space & space = state.space;
  RowSearchTask task{ state, nullptr, nullptr, 0, { { 0, { space.size[1], space.size[2] }, { 0, 0 } } } };
  const auto endOf = [&](const RowLevel & level) { return level.first + space.items * level.size[0] * level.size[1]; };
  // Each level joins rows along the axis on which the nodes are shorter.
  for (RowLevel level = task.levels[0]; level.size[0] > 1 || level.size[1] > 1; task.levels[++task.top] = level)
  {
    const auto length = [&](int k)
    { return std::ldexp(Min(space.step[k + 1][0], space.step[k + 1][1]), level.shift[k]); };
    const int axis = level.size[1] == 1 || (level.size[0] > 1 && length(0) <= length(1)) ? 0 : 1;
    level.first = endOf(level);
    level.size[axis] = CeilDivide(level.size[axis], 2);
    ++level.shift[axis];
  }
  task.hasConvexCells = space.IsSymmetric() && !state.measuresToFaces && state.ownLabels.pixels.data == nullptr;

  Workspace workspace(call.executor);
  SiteBits tree{};
  tree.rows = { 0, space.rows.length, space.rows.words, endOf(task.levels[task.top]), 1, { space.rows.length }, {} };
  tree.interleave = 1;
  tree.rowStep = 1;
  tree.selected = workspace.KeepBits(tree.rows);
  task.bits = tree.sites = workspace.KeepBits(tree.rows);
  task.links = tree.links = workspace.Keep<Links>(tree.rows.TotalWords());
  call.progress.Start(1);
  Intersect(call.executor, space.rows, { state.sites.bits }, {}, tree.selected);
  for (const RowLevel * level = task.levels + 1; level <= task.levels + task.top; ++level)
    call.executor.ForEach(JoinRowsTask{ level[-1], *level, tree.rows.words, tree.selected },
                          (endOf(*level) - level->first) * tree.rows.words);
  call.executor.FindSites(tree);
  call.progress.BeginStep(1);
  call.executor.ForEach(task, space.rows.TotalWords(), wordEffort);
}
} // namespace gpudistance
