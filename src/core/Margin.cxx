// A margin is a distance map in units of the margin, cut off at 1: to the chosen labels to grow them, and from each to
// its edge to shrink them.
#include "gpudistance/Margin.h"
#include "core/BackendChoice.h"
#include "core/ItemTask.h"
#include "core/Labels.h"
#include "core/Message.h"
#include "core/Scratch.h"
#include "core/Streamer.h"
#include "core/Transform.h"
#include "core/Validation.h"

#include <algorithm>
#include <set>

namespace gpudistance
{
namespace
{
/** A step in units of the margin. Any that is longer than the margin does as well as another, so 0 needs no case. */
constexpr double ShortestStep = 1e-60;
constexpr double LongestStep = 2;

/** The share of a call's time before the labels are written. */
constexpr double MeasuringShare = 0.8;

struct MarginJob : Job
{
  Layout output{};
  /** By axis: what a step to a site at a lower index costs, and to one at a higher. */
  std::vector<double> stepBefore, stepAfter;
  bool grows = true;
  /** Whether the two differ on an axis that is measured. */
  bool isLopsided = false;
};

void
ChooseSteps(MarginJob & job, const Margins & margins)
{
  Geometry & geometry = job.geometry;
  const std::size_t rank = geometry.size.size();
  if (margins.low.size() != rank || margins.high.size() != rank)
    throw InvalidArgument(
      Message("there are ", margins.low.size(), " low and ", margins.high.size(), " high margins for ", rank, " axes"));
  std::vector<double> used;
  for (std::size_t axis = 0; axis < rank; ++axis)
    if (geometry.measured[axis])
      used.insert(used.end(), { margins.low[axis], margins.high[axis] });
  CheckMargins(used);
  job.grows = *std::min_element(used.begin(), used.end()) >= 0;

  for (std::size_t axis = 0; axis < rank; ++axis)
  {
    const auto step = [&](double margin)
    {
      const bool moves = geometry.measured[axis] && std::abs(margin) * MarginSlack >= geometry.spacing[axis];
      return moves ? std::max(ShortestStep, geometry.spacing[axis] / std::abs(margin)) : LongestStep;
    };
    // The high side grows over the voxels that have the object before them, and shrinks from those with an edge after.
    job.stepBefore.push_back(step((job.grows ? margins.high : margins.low)[axis]));
    job.stepAfter.push_back(step((job.grows ? margins.low : margins.high)[axis]));
    geometry.spacing[axis] = std::min(job.stepBefore[axis], job.stepAfter[axis]);
    geometry.measured[axis] = geometry.spacing[axis] < LongestStep && geometry.size[axis] > 1;
  }
}

/** Whole, but for its images and their values. */
MarginJob
PlanMargin(const ConstView & input, const MarginOptions & options)
{
  MarginJob job;
  job.options.background = options.background;
  job.options.labels = options.labels;
  job.options.batchAxes = options.batchAxes;
  job.options.squared = true;
  job.geometry = CheckGeometry(input.size, input.spacing, job.options);
  job.endAxis = static_cast<int>(input.size.size());
  ChooseSteps(job, options.margins);
  job.perLabel = !job.grows;
  job.rule = job.grows ? SiteRule::Selected : SiteRule::OtherKind;
  job.tracksNearest = job.grows && options.labels.size() != 1;

  std::set<double> steps;
  for (int axis = 0; axis < job.endAxis; ++axis)
    if (job.geometry.measured[axis])
    {
      steps.insert(job.stepBefore[axis]);
      job.isLopsided = job.isLopsided || job.stepBefore[axis] != job.stepAfter[axis];
    }
  // Equal steps make each cost an exact integer times one factor, for which float32 is enough.
  job.distanceType = steps.size() <= 1 && !job.isLopsided ? PixelType::Float32 : PixelType::Float64;
  return job;
}

class MarginSteps
{
public:
  MarginSteps(const MarginJob & job, const MarginOptions & options, Executor & executor, Progress & progress)
    : m_Job(job)
    , m_Executor(executor)
    , m_Progress(progress)
    , m_Workspace(executor)
  {
    m_Task.grows = job.grows;
    m_Task.overwrite = options.overwrite;
    m_Task.shell = options.shell;
    m_Task.hasOneLabel = options.labels.size() == 1;
    m_Task.label = m_Task.hasOneLabel ? PixelBits(options.labels.front(), job.input.type, "label") : 0;
    m_Task.costType = job.distanceType;
  }

  void
  Run()
  {
    const LabelImage input = OpenLabels(m_Executor, m_Workspace, m_Job.input, m_Job.isLopsided);
    m_Job.input = input.pixels;
    const Layout written = m_Workspace.Output(m_Job.output, false);

    m_Progress.Narrow(0, MeasuringShare);
    if (m_Job.isLopsided)
      MeasureLopsided(input);
    else
      Measure();

    m_Task.nearest.input = input.pixels;
    m_Task.nearest.output = written;
    m_Task.nearest.backgroundBits = m_Job.backgroundBits;
    m_Task.minusZero = input.minusZero;
    const Rows & rows = m_Task.nearest.bits.rows;
    m_Progress.Narrow(MeasuringShare, 1);
    m_Progress.Start(2);
    m_Progress.BeginStep(1);
    m_Executor.ForEach(m_Task, rows.count * rows.words);
    m_Progress.BeginStep(1);
    m_Workspace.Deliver(written, m_Job.output);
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
  MeasureLopsided(const LabelImage & input)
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
        m_Progress.Narrow(MeasuringShare * axis / pixels.rank, MeasuringShare * (axis + 1) / pixels.rank);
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
  ApplyMarginTask m_Task{};
  /** Holds the sites and their trail. */
  std::optional<Transform> m_Transform;
};
} // namespace

std::size_t
detail::ScratchForMargin(const ConstView & input, const MarginOptions & options)
{
  MarginJob job = PlanMargin(input, options);
  job.input = MakeLayout(input);
  if (job.input.count == 0)
    return 0;
  const std::size_t costs = job.input.count * PixelBytes(job.distanceType);
  if (!job.isLopsided)
    return costs + Transform::ScratchBytes(job, true);
  const std::vector<bool> & measured = job.geometry.measured;
  const std::size_t trails = job.tracksNearest ? std::count(measured.begin(), measured.end(), true) : 1;
  const Rows rows = MakeRows(job);
  return 2 * costs + trails * job.input.count * sizeof(std::int32_t) + rows.count * rows.words * sizeof(std::uint32_t);
}

Report
Margin(const ConstView & input, const View & output, const MarginOptions & options, const Context & context)
{
  MarginJob job = PlanMargin(input, options);
  job.input = CheckView(input, input.size, "input");
  CheckReal(job.input, "a margin");
  CheckType(output, input.type, "output");
  job.output = CheckView(output, input.size, "output");
  job.selection = Select(Target::Foreground, job.options, input.type);
  job.backgroundBits = PixelBits(options.background, input.type, "background value");
  const std::vector<std::uint64_t> & keys = job.selection.keys;
  if (!options.labels.empty() && std::count(keys.begin(), keys.end(), job.backgroundBits) > 0)
    throw InvalidArgument("the background value is among the labels; to move it, name another background");

  const auto steps = [&](Executor & executor, Progress & progress)
  {
    if (job.input.count > 0)
      MarginSteps(job, options, executor, progress).Run();
  };
  return Run({ &job.input, &job.output },
             context,
             steps,
             { job.input.count, LongestColumn(job, job.stepBefore != job.stepAfter) });
}
} // namespace gpudistance
