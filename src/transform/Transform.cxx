#include "transform/Transform.h"
#include "run/Streamer.h"
#include "steps/Packing.h"

namespace gpudistance
{
namespace
{
/** The rough shares of a transform's time, for its progress. */
constexpr double ReadWeight = 1;
constexpr double SitesWeight = 0.5;
constexpr double PassWeight = 4;
constexpr double CopyWeight = 2;

/** Returns one component of an image of vectors, or null unless the component is a dense int32 image in `memory`. */
std::int32_t *
SpareComponent(const std::optional<Layout> & vectors, std::size_t number, Memory memory)
{
  const auto component = static_cast<std::int64_t>(number);
  if (!vectors || vectors->type != PixelType::Int32 || vectors->memory != memory || component >= vectors->size[0])
    return nullptr;
  std::int64_t step = 1;
  for (int axis = 1; axis < vectors->rank; step *= vectors->size[axis++])
    if (vectors->size[axis] > 1 && vectors->stride[axis] != step)
      return nullptr;
  return static_cast<std::int32_t *>(vectors->data) + component * vectors->stride[0];
}
} // namespace

Transform::Transform(const TransformSpec & spec, const TransformOutputs & outputs, const Call & call)
  : m_Call(call)
  , m_Passes(PlanPasses(spec))
  , m_Workspace(call.executor)
{
  AllocateValues(spec, outputs);
  if (spec.Axes().first == 0)
    AllocateBits();
  if (call.streamer == nullptr)
    m_Region = PlanRegion(spec, m_Passes, outputs.tracksNearest, call.executor.OwnMemory());
  const double passesWeight = PassWeight * static_cast<double>(m_Passes.size());
  call.progress.Start(ReadWeight + SitesWeight + passesWeight + (m_CopiedOutput ? CopyWeight : 0));
  call.progress.BeginStep(ReadWeight);
}

void
Transform::AllocateValues(const TransformSpec & spec, const TransformOutputs & outputs)
{
  const Memory memory = m_Call.executor.OwnMemory();
  const auto allocate = [&](PixelType type)
  { return m_ValueScratch.emplace_back(m_Call.executor.Allocate(spec.image.count * PixelBytes(type))).get(); };

  PassTask & last = m_Passes.back().task;
  const PixelType valueType = last.finishes ? last.resultType : last.cellType;
  if (const std::optional<Layout> & output = outputs.distance)
  {
    Workspace::Prepare(*output);
    if (!m_Workspace.Reaches(*output, true) || output->type != valueType)
      m_CopiedOutput = output;
    last.target = m_CopiedOutput ? allocate(valueType) : output->data;
    m_Values = DenseLayout(spec.image, last.target, valueType, memory);
  }

  void * cells = nullptr;
  if (last.target != nullptr && PixelBytes(last.cellType) == PixelBytes(valueType))
    cells = last.target;
  else if (PixelBytes(last.cellType) == sizeof(std::int32_t))
    cells = SpareComponent(outputs.spareVectors, 0, memory);
  if (cells == nullptr && m_Passes.size() > 1)
    cells = allocate(last.cellType);
  for (std::size_t next = 1; next < m_Passes.size(); ++next)
    m_Passes[next].task.source = m_Passes[next - 1].task.target = cells;

  if (!outputs.tracksNearest || m_Passes.back().axis < 0)
    return;
  // Each voxel reads the last pass's record only at its own place, so the voxel's vector may later overwrite it.
  last.nearest = SpareComponent(outputs.spareVectors, m_Passes.size(), memory);
  for (PlannedPass & pass : m_Passes)
    if (pass.task.nearest == nullptr)
      pass.task.nearest = m_Workspace.Keep<std::int32_t>(spec.image.count);
}

void
Transform::AllocateBits()
{
  const PassTask & first = m_Passes.front().task;
  SiteBits bits = first.bits;
  const auto words = bits.rows.TotalWords();
  // The three arrays share one allocation. The links come first, because they need the strictest alignment.
  bits.links = m_Workspace.Keep<Links>(2 * words);
  bits.sites = reinterpret_cast<std::uint32_t *>(bits.links + words);
  bits.selected = bits.sites + words;
  bits.interleave = m_Call.executor.OwnMemory() == Memory::Device ? first.columns.length : 1;
  bits.rowStep = first.columns.step / bits.rows.length;
  for (PlannedPass & pass : m_Passes)
    pass.task.bits = bits;
}

Layout
Transform::Select(const Layout & input, const Selection & selection)
{
  // Every back end can pack an image on the host without copying it.
  const Layout readable = input.memory == Memory::Host ? input : m_Workspace.Input(input, false);
  PackInMemoryOrder(m_Call.executor, readable, selection, Bits().rows, Bits().selected);
  return readable;
}

void
Transform::ContinueFrom(const Layout & intermediate)
{
  m_Passes.front().task.source = m_Workspace.Input(intermediate, true).data;
}

void
Transform::FindSites(const std::uint32_t * surveyed)
{
  m_Call.progress.BeginStep(SitesWeight);
  if (m_Region)
    SurveyRegion(*m_Region, surveyed, m_Passes, m_Call.executor, m_Workspace);
  if (Bits().sites != nullptr)
    m_Call.executor.FindSites(Bits());
}

void
Transform::RunEachPass(const std::function<void(int axis)> & beforePass)
{
  for (const auto & [axis, task] : m_Passes)
  {
    m_Call.progress.BeginStep(PassWeight);
    if (beforePass && axis >= 0)
      beforePass(axis);
    if (task.target != nullptr || task.nearest != nullptr)
      m_Call.streamer != nullptr ? m_Call.streamer->RunPass(task) : m_Call.executor.RunPass(task);
  }
}

void
Transform::RunPasses()
{
  FindSites(Bits().selected);
  if (m_Call.streamer != nullptr)
  {
    std::vector<PassTask> tasks(m_Passes.size());
    std::transform(m_Passes.begin(), m_Passes.end(), tasks.begin(), std::mem_fn(&PlannedPass::task));
    if (m_Call.streamer->TryStrips(tasks, m_Call.progress, PassWeight * static_cast<double>(tasks.size())))
      return;
  }
  RunEachPass({});
  if (const PassTask & last = m_Passes.back().task; m_Region && last.target != nullptr)
    FillOutsideRegion(last, m_Call.executor);
}

void
Transform::RunPasses(const std::function<void(int axis)> & markKinds, const std::uint32_t * wanted)
{
  if (m_Region)
  {
    m_Region->sites = BoxOf::Everything;
    m_Region->nonzero = BoxOf::Selected;
  }
  for (PlannedPass & pass : m_Passes)
    pass.task.bits.wanted = wanted;
  markKinds(Bits().rows.axis);
  FindSites(wanted);
  RunEachPass(markKinds);
}

void
Transform::DeliverDistances()
{
  if (m_CopiedOutput)
  {
    m_Call.progress.BeginStep(CopyWeight);
    m_Call.executor.Export(m_Values.data, m_Values.type, *m_CopiedOutput);
  }
  m_ValueScratch.clear();
}

NearestTask
Transform::Nearest() const
{
  NearestTask task{};
  task.bits = Bits();
  for (const PlannedPass & pass : m_Passes)
    if (pass.axis >= 0)
    {
      task.nearest[pass.axis] = pass.task.nearest;
      task.rowStride[pass.axis] = pass.task.columns.step / task.bits.rows.length;
    }
  return task;
}
} // namespace gpudistance
