#include "jobs/margin/Asymmetric.h"
#include "jobs/margin/AsymmetricTasks.h"
#include "run/Streamer.h"

namespace gpudistance
{
namespace
{
template <typename TTask>
void
RunIfNeeded(Executor & executor,
            const Counter * needed,
            const TTask & task,
            std::int64_t count,
            std::int64_t voxelsEach)
{
  using Bundled = IfNeededTask<TTask>;
  const std::int64_t each = CeilDivide(Max<std::int64_t>(1, count), Bundled::MostItems * WordBits) * WordBits;
  executor.ForEach(Bundled{ task, needed, count, each }, CeilDivide(count, each), voxelsEach * each);
}

/** Runs all the levels of one pass. When labels shrink, their edges along the pass's axis are sites too. */
void
RunLevels(AsymmetricPassTask task,
          const LabelImage & labels,
          bool grows,
          const Counter * needed,
          Executor & executor,
          Progress & progress)
{
  const Columns & columns = task.columns;
  // The first level searches its whole reach. A stride near that reach keeps it to a few candidates per image voxel.
  int levels = 1;
  for (; 2 * task.stride <= task.before.reach + task.after.reach; task.stride *= 2)
    ++levels;
  progress.Start(levels + 1);
  for (; task.stride > 0; task.stride /= 2, task.isFirst = false)
  {
    progress.BeginStep(1);
    RunIfNeeded(executor, needed, task, columns.count * task.VoxelsInColumn(), task.stride);
  }
  progress.BeginStep(1);
  if (!grows)
    executor.ForEach(
      AsymmetricEdgesTask{ labels, columns, task.before, task.after, task.g }, columns.count, columns.length);
}

/** Runs a pass whose images are on the host, by taking them through the GPU in pieces. */
void
StreamPass(const AsymmetricPassTask & task,
           const LabelImage & labels,
           bool grows,
           bool tracksNearest,
           Streamer & streamer)
{
  const Layout & pixels = labels.pixels;
  const auto solve = [&](Piece & piece)
  {
    AsymmetricPassTask part = task;
    part.columns = piece.columns;
    part.f = static_cast<double *>(piece.Upload(task.f, PixelType::Float64));
    part.g = static_cast<double *>(piece.Keep(PixelType::Float64));
    part.at = static_cast<std::int32_t *>(piece.Keep(PixelType::Int32));
    LabelImage partLabels = labels;
    partLabels.pixels.data = grows ? nullptr : piece.Upload(pixels.data, pixels.type);
    Progress silent;
    RunLevels(part, partLabels, grows, nullptr, piece.executor, silent);
    piece.Download(part.g, task.g, PixelType::Float64);
    if (tracksNearest)
      piece.Download(part.at, task.at, PixelType::Int32);
  };
  const std::size_t voxelBytes = sizeof(*task.f) + sizeof(*task.g) + sizeof(*task.at) + PixelBytes(pixels.type);
  streamer.ForPieces(task.columns, task.columns.step, { voxelBytes, 0 }, solve);
}
} // namespace

MarginCosts
MeasureAsymmetric(const MarginGroup & group,
                  const LabelImage & labels,
                  const std::uint32_t * chosen,
                  bool tracksNearest,
                  const Counter * needed,
                  const Call & call,
                  Workspace & workspace)
{
  const Layout & pixels = labels.pixels;
  NearestTask nearest{};
  SiteBits & bits = nearest.bits;
  bits.rows = MakeRows(group.spec);
  const std::int64_t words = bits.rows.TotalWords();
  auto * costs = workspace.Keep<double>(pixels.count);
  auto * next = workspace.Keep<double>(pixels.count);
  RunIfNeeded(
    call.executor, needed, SeedCostsTask{ bits.rows, chosen, group.grows ? 1U : 0U, costs }, words, WordBits / 4);

  Progress::Parts parts(call.progress);
  std::int32_t * at = nullptr;
  for (int axis = 0; axis < pixels.rank; ++axis)
  {
    parts.Next(axis, pixels.rank);
    if (!group.spec.domain.measured[axis])
      continue;
    if (at == nullptr || tracksNearest)
      at = workspace.Keep<std::int32_t>(pixels.count);
    const Columns columns = ColumnsAlong(axis, pixels);
    const auto side = [&](double step) {
      return Side{ step * step, static_cast<int>(Min<double>(columns.length - 1, std::ceil(MarginSlack / step))) };
    };
    const AsymmetricPassTask task{
      columns, side(group.stepBefore[axis]), side(group.stepAfter[axis]), 1, true, costs, next, at
    };
    call.progress.BeginStep(1);
    if (call.streamer != nullptr)
      StreamPass(task, labels, group.grows, tracksNearest, *call.streamer);
    else
      RunLevels(task, labels, group.grows, needed, call.executor, call.progress);
    std::swap(costs, next);
    nearest.nearest[axis] = at;
    nearest.rowStride[axis] = pixels.stride[axis] / bits.rows.length;
  }
  return { costs, nearest };
}
} // namespace gpudistance
