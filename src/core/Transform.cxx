#include "core/Transform.h"
#include "core/BackendChoice.h"
#include "core/ItemTask.h"
#include "core/Labels.h"
#include "core/Streamer.h"

namespace gpudistance
{
namespace
{
/** Rough shares of a call's time, for progress. */
constexpr double ReadWeight = 1;
constexpr double SitesWeight = 0.5;
constexpr double PassWeight = 4;
constexpr double OutputWeight = 2;
} // namespace

Transform::Transform(const Job & job, Executor & executor, Progress & progress)
  : m_Job(job)
  , m_Executor(executor)
  , m_Progress(progress)
  , m_Passes(PlanPasses(job))
  , m_Workspace(executor)
  , m_Input(job.input)
{
}

void
Transform::Run()
{
  AllocateValues();
  const auto features = static_cast<double>(m_Job.Views().size() - (m_Job.distance ? 2 : 1));
  m_Progress.Start(ReadWeight + SitesWeight + PassWeight * static_cast<double>(m_Passes.size()) +
                   OutputWeight * (features + (ExportsValues() ? 1 : 0) + (m_Job.perLabel ? 1 : 0)));

  const void * source = nullptr;
  m_Progress.BeginStep(ReadWeight);
  if (m_Job.firstAxis == 0)
    PickSites();
  else
    source = m_Workspace.Input(m_Job.input, true).data;
  RunPasses(source);
  if (m_Job.perLabel)
    FinishLabels();

  if (ExportsValues())
  {
    m_Progress.BeginStep(OutputWeight);
    m_Executor.Export(m_Values, ValuesType(), *m_Job.distance);
  }
  m_ValueScratch.clear();
  WriteFeature(Feature::Label, m_Job.label);
  WriteFeature(Feature::Index, m_Job.index);
  WriteFeature(Feature::Offset, m_Job.offset);
}

PixelType
Transform::ValuesType() const
{
  const PassTask & last = m_Passes.back().task;
  return last.finishes ? last.resultType : last.cellType;
}

bool
Transform::ExportsValues() const
{
  const auto & output = m_Job.distance;
  return output && !(m_Workspace.Reaches(*output, true) && output->type == ValuesType());
}

/** The largest buffers come first, so that a lack of memory shows before any work is done. */
void
Transform::AllocateValues()
{
  const auto allocate = [this](PixelType type)
  { return m_ValueScratch.emplace_back(m_Executor.Allocate(m_Job.input.count * PixelBytes(type))).get(); };
  if (m_Job.distance)
  {
    Workspace::Prepare(*m_Job.distance);
    m_Values = ExportsValues() ? allocate(ValuesType()) : m_Job.distance->data;
  }
  const PixelType cellType = m_Passes.back().task.cellType;
  if (m_Passes.size() > 1)
  {
    if (m_Values != nullptr && PixelBytes(cellType) == PixelBytes(ValuesType()))
      m_Cells = m_Values;
    else if (PixelBytes(cellType) == sizeof(std::int32_t))
      m_Cells = SpareComponent(0);
    if (m_Cells == nullptr)
      m_Cells = allocate(cellType);
  }

  if (m_Job.tracksNearest || m_Job.label || m_Job.index || m_Job.offset)
    for (PlannedPass & pass : m_Passes)
      if (pass.axis >= 0)
      {
        std::int32_t * const spare = &pass == &m_Passes.back() ? SpareComponent(m_Passes.size()) : nullptr;
        pass.task.nearest = spare != nullptr ? spare : m_Workspace.Keep<std::int32_t>(m_Job.input.count);
      }
}

std::size_t
Transform::ScratchBytes(const Job & job, bool hasDistanceOutput)
{
  const std::vector<PlannedPass> passes = PlanPasses(job);
  const PassTask & last = passes.back().task;
  const std::size_t cell = PixelBytes(last.cellType), value = hasDistanceOutput ? PixelBytes(last.resultType) : 0;
  std::size_t perVoxel = job.distanceType == last.resultType ? 0 : value;
  if (passes.size() > 1 && cell != value)
    perVoxel += cell;
  if (job.tracksNearest && passes.back().axis >= 0)
    perVoxel += passes.size() * sizeof(std::int32_t);
  return job.input.count * perVoxel + 2 * last.bits.rows.count * last.bits.rows.words * sizeof(Links);
}

std::int32_t *
Transform::SpareComponent(std::size_t number) const
{
  const std::optional<Layout> & output = m_Job.offset ? m_Job.offset : m_Job.index;
  const auto component = static_cast<std::int64_t>(number);
  if (!output || output->type != PixelType::Int32 || !m_Workspace.Reaches(*output, false) ||
      component >= output->size[0])
    return nullptr;
  std::int64_t step = 1;
  for (int axis = 1; axis < output->rank; step *= output->size[axis++])
    if (output->size[axis] > 1 && output->stride[axis] != step)
      return nullptr;
  return static_cast<std::int32_t *>(output->data) + component * output->stride[0];
}

void
Transform::PickSites()
{
  const PassTask & first = m_Passes.front().task;
  SiteBits bits = first.bits;
  const auto words = bits.rows.count * bits.rows.words;
  // One allocation for the three arrays, the most aligned first.
  bits.links = m_Workspace.Keep<Links>(2 * words);
  bits.sites = reinterpret_cast<std::uint32_t *>(bits.links + words);
  bits.selected = m_Job.selectedBits != nullptr ? m_Job.selectedBits : bits.sites + words;
  bits.interleave = m_Executor.OwnMemory() == Memory::Device ? first.columns.length : 1;
  bits.rowStep = first.columns.step / bits.rows.length;

  // Every back end reads the host's pixels where they are.
  if (m_Input.memory == Memory::Device)
    m_Input = m_Workspace.Input(m_Input, false);
  if (m_Job.perLabel)
    MarkKinds(m_Executor, AsLabels(m_Input), bits.rows, bits.rows.axis, bits.selected);
  else if (m_Job.selectedBits == nullptr)
    m_Executor.PackBits(m_Input, m_Job.selection, bits.rows, bits.selected);
  m_Progress.BeginStep(SitesWeight);
  m_Executor.FindSites(bits);
  for (PlannedPass & pass : m_Passes)
    pass.task.bits = bits;
}

void
Transform::RunPasses(const void * source)
{
  for (PlannedPass & pass : m_Passes)
  {
    pass.task.source = source;
    source = pass.task.target = &pass == &m_Passes.back() ? m_Values : m_Cells;
  }
  Streamer * const streamer = m_Executor.streamer;
  if (streamer != nullptr && !m_Job.perLabel)
  {
    std::vector<PassTask> tasks(m_Passes.size());
    std::transform(m_Passes.begin(), m_Passes.end(), tasks.begin(), std::mem_fn(&PlannedPass::task));
    if (streamer->TryStrips(tasks, m_Progress, PassWeight * static_cast<double>(tasks.size())))
      return;
  }
  for (const auto & [axis, task] : m_Passes)
  {
    m_Progress.BeginStep(PassWeight);
    if (m_Job.perLabel && axis >= 0)
      MarkKinds(m_Executor, AsLabels(m_Input), task.bits.rows, axis, task.bits.selected);
    if (task.target != nullptr || task.nearest != nullptr)
      streamer != nullptr ? streamer->RunPass(task) : m_Executor.RunPass(task);
  }
}

/** The selected bits have served as kinds, and now become the foreground's. */
void
Transform::FinishLabels()
{
  const SiteBits & bits = m_Passes.front().task.bits;
  m_Progress.BeginStep(OutputWeight);
  m_Executor.PackBits(m_Input, m_Job.selection, bits.rows, bits.selected);
  if (!m_Job.clearsBackground)
    return;
  FinishLabelsTask task{
    bits.rows, bits.selected, m_Values, ValuesType(), m_Job.blackBorder, m_Job.options.squared, {}
  };
  std::copy(m_Job.geometry.spacing.begin(), m_Job.geometry.spacing.end(), task.spacing);
  m_Executor.ForEach(task, bits.rows.count * bits.rows.words);
}

NearestTask
Transform::Nearest() const
{
  NearestTask task{};
  task.bits = m_Passes.front().task.bits;
  for (const PlannedPass & pass : m_Passes)
    if (pass.axis >= 0)
    {
      task.nearest[pass.axis] = pass.task.nearest;
      task.rowStride[pass.axis] = pass.task.columns.step / task.bits.rows.length;
    }
  return task;
}

void
Transform::WriteFeature(Feature feature, const std::optional<Layout> & output)
{
  if (!output)
    return;
  NearestTask task = Nearest();
  std::copy(m_Job.startIndex.begin(), m_Job.startIndex.end(), task.startIndex);
  task.feature = feature;
  task.backgroundBits = m_Job.backgroundBits;

  // An output in the other memory goes through a dense copy. The copies and the step itself share the weight.
  const bool exports = !m_Workspace.Reaches(*output, false);
  const bool imports = feature == Feature::Label && !m_Workspace.Reaches(m_Input, false);
  const double weight = OutputWeight / (1 + (exports ? 1 : 0) + (imports ? 1 : 0));
  if (imports)
  {
    m_Progress.BeginStep(weight);
    m_Input = m_Workspace.Input(m_Input, false);
  }
  task.input = m_Input;

  // Its own workspace, so that one output's copy is gone before the next is made.
  Workspace workspace(m_Executor);
  task.output = workspace.Output(*output, false);
  m_Progress.BeginStep(weight);
  m_Executor.WriteFeature(task);
  if (exports)
    m_Progress.BeginStep(weight);
  workspace.Deliver(task.output, *output);
}

Report
RunTransform(const Job & job, const Context & context)
{
  const auto steps = [&](Executor & executor, Progress & progress)
  {
    if (job.input.count > 0)
      Transform(job, executor, progress).Run();
  };
  return Run(job.Views(), context, steps, { job.input.count, LongestColumn(job) });
}
} // namespace gpudistance
