// A margin is a distance map in units of the margin, cut off at 1: to the chosen labels to grow them, and from each to
// its edge to shrink them.
#include "gpudistance/Margin.h"
#include "core/BackendChoice.h"
#include "core/ItemTask.h"
#include "core/Labels.h"
#include "core/MarginPlan.h"
#include "core/Scratch.h"
#include "core/Streamer.h"
#include "core/Transform.h"
#include "core/Validation.h"

#include <algorithm>

namespace gpudistance
{
namespace
{
/** The share of a call's time before the labels are written. */
constexpr double MeasuringShare = 0.8;

/** Raises `padding` to what the job's labels, whose bits are `selected`, need in order to grow. Waits for the GPU. */
void
RaisePadding(Executor & executor, const MarginJob & job, const std::uint32_t * selected, Padding & padding)
{
  Workspace workspace(executor);
  const std::size_t rank = padding.low.size();
  const FindBoxTask task{ MakeRows(job), selected, workspace.Upload(std::vector<Counter>(2 * rank)) };
  executor.ForEach(task, task.rows.count, task.rows.words);
  const std::vector<Counter> box = workspace.Download(task.box, 2 * rank);
  for (std::size_t axis = 0; axis < rank && box.front() > 0; ++axis)
  {
    const auto beyond = [&](double step, Counter toOtherEnd)
    {
      const auto reach = static_cast<std::int64_t>(Min<double>(MarginSlack / step, 2 * MaximumSide));
      return job.geometry.measured[axis] ? reach - (job.input.size[axis] - static_cast<std::int64_t>(toOtherEnd)) : 0;
    };
    padding.low[axis] = Max(padding.low[axis], beyond(job.stepAfter[axis], box[2 * axis]));
    padding.high[axis] = Max(padding.high[axis], beyond(job.stepBefore[axis], box[2 * axis + 1]));
  }
}

/** Measures and writes one group of labels. */
class MarginSteps
{
public:
  /** `task` has what all the groups share. */
  MarginSteps(const MarginJob & job, const ApplyMarginTask & task, Executor & executor, Progress & progress)
    : m_Job(job)
    , m_Executor(executor)
    , m_Progress(progress)
    , m_Workspace(executor)
    , m_Task(task)
  {
    const std::vector<Value> & labels = job.options.labels;
    m_Task.grows = job.grows;
    m_Task.hasOneLabel = labels.size() == 1;
    m_Task.label = m_Task.hasOneLabel ? PixelBits(labels.front(), job.input.type, "label") : 0;
    m_Task.costType = job.distanceType;
  }

  /** Takes the stretch of the call's progress from `from` to `to`. */
  void
  Run(const LabelImage & input, const Layout & output, double from, double to)
  {
    m_Job.input = input.pixels;
    const double measured = from + MeasuringShare * (to - from);
    m_Progress.Narrow(from, measured);
    if (m_Job.isLopsided)
      MeasureLopsided(input, from, measured);
    else
      Measure();

    m_Task.nearest.input = input.pixels;
    m_Task.nearest.output = output;
    m_Task.nearest.backgroundBits = m_Job.backgroundBits;
    m_Task.minusZero = input.minusZero;
    const Rows & rows = m_Task.nearest.bits.rows;
    m_Progress.Narrow(measured, to);
    m_Progress.Start(2);
    m_Progress.BeginStep(1);
    m_Executor.ForEach(m_Task, rows.count * rows.words);
    m_Progress.BeginStep(1);
  }

  /** After Run(): the bits of the group's labels. */
  [[nodiscard]] const std::uint32_t *
  Chosen() const
  {
    return m_Task.nearest.bits.selected;
  }

private:
  void
  Measure()
  {
    m_Job.distance = m_Workspace.KeepLike(DenseLayout(m_Job.input, nullptr, m_Job.distanceType, Memory::Host));
    m_Task.costs = m_Job.distance->data;
    m_Transform.emplace(m_Job, m_Executor, m_Progress).Run();
    m_Task.nearest = m_Transform->Nearest();
  }

  void
  MeasureLopsided(const LabelImage & input, double from, double to)
  {
    const Layout & pixels = input.pixels;
    SiteBits & bits = m_Task.nearest.bits;
    bits.rows = MakeRows(m_Job);
    const std::int64_t words = bits.rows.count * bits.rows.words;
    auto * costs = m_Workspace.Keep<double>(pixels.count);
    auto * next = m_Workspace.Keep<double>(pixels.count);
    bits.selected = m_Workspace.Keep<std::uint32_t>(words);
    m_Executor.PackBits(pixels, m_Job.selection, bits.rows, bits.selected);
    m_Executor.ForEach(SeedCostsTask{ bits.rows, bits.selected, m_Job.grows ? 1U : 0U, costs }, words);

    std::int32_t * at = nullptr;
    for (int axis = 0; axis < pixels.rank; ++axis)
      if (m_Job.geometry.measured[axis])
      {
        m_Progress.Narrow(from + (to - from) * axis / pixels.rank, from + (to - from) * (axis + 1) / pixels.rank);
        if (at == nullptr || m_Job.tracksNearest)
          at = m_Workspace.Keep<std::int32_t>(pixels.count);
        RunLopsidedPass(input, axis, costs, next, at);
        std::swap(costs, next);
        m_Task.nearest.nearest[axis] = at;
        m_Task.nearest.rowStride[axis] = pixels.stride[axis] / bits.rows.length;
      }
    m_Task.costs = costs;
  }

  void
  RunLopsidedPass(const LabelImage & input, int axis, const double * f, double * g, std::int32_t * at)
  {
    const Layout & pixels = input.pixels;
    const Columns columns{ static_cast<int>(pixels.size[axis]), pixels.stride[axis], pixels.count / pixels.size[axis] };
    const auto side = [&](double step) {
      return Side{ step * step, static_cast<int>(Min<double>(columns.length - 1, std::ceil(MarginSlack / step))) };
    };
    const LopsidedPassTask task{
      columns, side(m_Job.stepBefore[axis]), side(m_Job.stepAfter[axis]), 1, true, f, g, at
    };
    if (m_Executor.streamer == nullptr)
      return SolveLopsided(m_Executor, m_Progress, task, input);

    const auto solve = [&](Piece & piece)
    {
      LopsidedPassTask part = task;
      part.columns = piece.columns;
      part.f = static_cast<double *>(piece.Upload(f, PixelType::Float64));
      part.g = static_cast<double *>(piece.Keep(PixelType::Float64));
      part.at = static_cast<std::int32_t *>(piece.Keep(PixelType::Int32));
      LabelImage labels = input;
      labels.pixels.data = m_Job.grows ? nullptr : piece.Upload(pixels.data, pixels.type);
      Progress silent;
      SolveLopsided(piece.executor, silent, part, labels);
      piece.Download(part.g, g, PixelType::Float64);
      if (m_Job.tracksNearest)
        piece.Download(part.at, at, PixelType::Int32);
    };
    m_Progress.BeginStep(1);
    m_Executor.streamer->ForPieces(
      columns, columns.step, { sizeof(*f) + sizeof(*g) + sizeof(*at) + PixelBytes(pixels.type), 0 }, solve);
  }

  void
  SolveLopsided(Executor & executor, Progress & progress, LopsidedPassTask task, const LabelImage & input) const
  {
    const Columns & columns = task.columns;
    // The first level searches its whole reach, which at this stride is a few candidates a voxel.
    int levels = 1;
    for (; 2 * task.stride <= task.before.reach + task.after.reach; task.stride *= 2)
      ++levels;
    progress.Start(levels + 1);
    for (; task.stride > 0; task.stride /= 2, task.isFirst = false)
    {
      progress.BeginStep(1);
      executor.ForEach(task, columns.count * task.VoxelsInColumn(), task.stride);
    }
    progress.BeginStep(1);
    if (!m_Job.grows)
      executor.ForEach(
        LopsidedEdgesTask{ input, columns, task.before, task.after, task.g }, columns.count, columns.length);
  }

  MarginJob m_Job;
  Executor & m_Executor;
  Progress & m_Progress;
  Workspace m_Workspace;
  ApplyMarginTask m_Task;
  /** Holds the sites and their trail. */
  std::optional<Transform> m_Transform;
};

/** The jobs, with their input and the voxels that they choose. */
std::vector<MarginJob>
CheckedJobs(const ConstView & input, const MarginOptions & options, const OptionNames & names)
{
  std::vector<MarginJob> jobs = PlanMargins(input, options, names);
  const Layout image = CheckView(input, input.size, "input");
  CheckReal(image, "a margin");
  for (MarginJob & job : jobs)
  {
    job.input = image;
    job.selection = Select(Target::Foreground, job.options, image);
    job.backgroundBits = PixelBits(job.options.background, image.type, "background value");
    const std::uint64_t background = LabelKey(job.options.background, image, "background value");
    for (const Value & label : job.options.labels)
      if (LabelKey(label, image, "label") == background)
        throw InvalidArgument("the background value is among the labels; to move it, name another background");
  }
  return jobs;
}

std::size_t
ScratchBytes(const MarginJob & job)
{
  const std::size_t costs = job.input.count * PixelBytes(job.distanceType);
  if (!job.isLopsided)
    return costs + Transform::ScratchBytes(job, true);
  const std::vector<bool> & measured = job.geometry.measured;
  const std::size_t trails = job.tracksNearest ? std::count(measured.begin(), measured.end(), true) : 1;
  const Rows rows = MakeRows(job);
  return 2 * costs + trails * job.input.count * sizeof(std::int32_t) + rows.count * rows.words * sizeof(std::uint32_t);
}
} // namespace

std::size_t
detail::ScratchForMargin(const ConstView & input, const MarginOptions & options)
{
  std::vector<MarginJob> jobs = PlanMargins(input, options, {});
  const Layout image = MakeLayout(input);
  if (image.count == 0)
    return 0;
  std::size_t most = 0;
  for (MarginJob & job : jobs)
  {
    job.input = image;
    most = Max(most, ScratchBytes(job));
  }
  const std::size_t box = jobs.front().grows ? 2 * input.size.size() * sizeof(Counter) : 0;
  return most + box + (jobs.size() > 1 ? image.count * sizeof(float) : 0);
}

Report
Margin(const ConstView & input, const View & output, const MarginOptions & options, const Context & context)
{
  const std::vector<MarginJob> jobs = CheckedJobs(input, options, context.names);
  const Layout & image = jobs.front().input;
  CheckType(output, input.type, "output");
  const Layout result = CheckView(output, input.size, "output");
  bool isLopsided = false;
  std::int64_t longest = 0;
  for (const MarginJob & job : jobs)
  {
    isLopsided = isLopsided || job.isLopsided;
    longest = Max(longest, LongestColumn(job, job.stepBefore != job.stepAfter));
  }

  Padding needed{ Extents(image.rank), Extents(image.rank) };
  const auto steps = [&](Executor & executor, Progress & progress)
  {
    if (image.count == 0)
      return;
    Workspace workspace(executor);
    const LabelImage labels = OpenLabels(executor, workspace, image, isLopsided);
    const Layout written = workspace.Output(result, false);
    ApplyMarginTask task{};
    task.overwrite = options.overwrite;
    task.shell = options.shell;
    task.costsToBeat = jobs.size() > 1 ? workspace.Keep<float>(image.count) : nullptr;
    const double share = 1 / static_cast<double>(jobs.size());
    for (std::size_t k = 0; k < jobs.size(); ++k)
    {
      task.isFirstGroup = k == 0;
      MarginSteps group(jobs[k], task, executor, progress);
      group.Run(labels, written, share * static_cast<double>(k), share * static_cast<double>(k + 1));
      if (jobs[k].grows && image.memory == Memory::Host)
        RaisePadding(executor, jobs[k], group.Chosen(), needed);
    }
    workspace.Deliver(written, result);
  };
  Report report = Run({ &image, &result }, context, steps, { image.count, longest });
  WarnOfMargins(jobs, input, options, report);
  WarnIfCutOff(needed, options, context.names, report);
  return report;
}

Padding
PaddingForMargin(const ConstView & input, const MarginOptions & options, const Context & context)
{
  const std::vector<MarginJob> jobs = CheckedJobs(input, options, context.names);
  const Layout & image = jobs.front().input;
  Padding needed{ Extents(image.rank), Extents(image.rank) };
  const auto steps = [&](Executor & executor, Progress & /*progress*/)
  {
    if (image.count == 0 || !jobs.front().grows)
      return;
    Workspace workspace(executor);
    const LabelImage labels = OpenLabels(executor, workspace, image);
    const Rows rows = MakeRows(jobs.front());
    auto * const selected = workspace.Keep<std::uint32_t>(rows.count * rows.words);
    for (const MarginJob & job : jobs)
    {
      executor.PackBits(labels.pixels, job.selection, rows, selected);
      RaisePadding(executor, job, selected, needed);
    }
  };
  Run({ &image }, context, steps);
  return needed;
}
} // namespace gpudistance
