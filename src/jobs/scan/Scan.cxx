// The entry point of the scans. It composes every kind of scan from one step: prefix sums along segments of lines.
#include "gpudistance/Scan.h"
#include "base/Message.h"
#include "base/Validation.h"
#include "run/Run.h"
#include "run/Workspace.h"

namespace gpudistance
{
namespace
{
class Scanner
{
public:
  Scanner(const ScanOptions & options, PixelType type, Executor & executor, Progress & progress)
    : m_Options(options)
    , m_Type(type)
    , m_Executor(executor)
    , m_Progress(progress)
    , m_Workspace(executor)
  {
  }

  void
  Run(const Layout & input, const Layout & output, const std::optional<Layout> & totals)
  {
    const std::vector<Lines> passes = PassesOver(input);
    m_Progress.Start(static_cast<double>(passes.size()) + 3);
    const Layout sums = m_Workspace.Output(output, true);
    const Layout ends = totals ? m_Workspace.Output(*totals, true) : Layout{};
    if (input.count > 0)
      RunPasses(passes, Addends(input, sums), sums, ends.data);
    else if (ends.count > 0)
      FillWithZeros(ends);
    m_Progress.BeginStep(1);
    if (input.count > 0)
      m_Workspace.Deliver(sums, output);
    m_Progress.BeginStep(0);
    if (ends.count > 0)
      m_Workspace.Deliver(ends, *totals);
  }

private:
  [[nodiscard]] std::vector<Lines>
  PassesOver(const Layout & image) const
  {
    if (m_Options.mode == ScanMode::Flattened)
      return { { 1, image.count, 1 } };
    std::vector<Lines> passes;
    std::int64_t inner = 1;
    for (int axis = 0; axis < image.rank && image.count > 0; inner *= image.size[axis++])
      if (m_Options.mode == ScanMode::AllAxes || axis == m_Options.axis)
        passes.push_back({ inner, image.size[axis], image.count / inner / image.size[axis] });
    return passes;
  }

  /** Returns the input as a dense array of the sums' type. If that needs a copy, the copy is made in `sums`. */
  const void *
  Addends(const Layout & input, const Layout & sums)
  {
    m_Progress.BeginStep(1);
    if (input.type == sums.type && m_Workspace.Reaches(input, true))
      return input.data;
    if (input.type == sums.type)
    {
      m_Executor.Import(input, sums.data);
      return sums.data;
    }
    PointwiseTask cast = CastTask(m_Workspace.Input(input, false), sums);
    if (IsInteger(input.type) && IsInteger(sums.type))
    {
      cast.workType = PixelType::UInt64;
      cast.saturates = false;
    }
    m_Progress.BeginStep(1);
    m_Executor.RunPointwise(cast);
    return sums.data;
  }

  void
  RunPasses(const std::vector<Lines> & passes, const void * source, const Layout & sums, void * totals)
  {
    // A summed-area table's total is the sum of the first pass's totals, because exclusive passes leave voxels out.
    const std::int64_t rows = passes.front().outer;
    void * ends = totals;
    if (totals != nullptr && passes.size() > 1)
      ends = KeepSums(m_Workspace, rows);
    for (const Lines & lines : passes)
    {
      const bool isFirst = &lines == &passes.front();
      ScanLines(lines, m_Options.exclusive, isFirst ? source : sums.data, sums.data, isFirst ? ends : nullptr, 1);
    }
    if (ends != totals)
      ScanLines({ 1, rows, 1 }, false, ends, ends, totals, 0);
  }

  /** Scans whole lines, in segments if the back end wants that. `totals` may be null. `weight` is for the progress. */
  void
  ScanLines(const Lines & lines, bool exclusive, const void * source, void * target, void * totals, double weight)
  {
    const std::int64_t segmentLength = Min(lines.length, m_Executor.SegmentLength(lines));
    const std::int64_t segments = CeilDivide(lines.length, segmentLength);
    ScanTask task{ lines, segmentLength, segments, m_Type, exclusive, source, target, nullptr, totals };
    Workspace workspace(m_Executor);
    if (segments > 1)
    {
      weight /= 2;
      ScanTask sums = task;
      sums.target = nullptr;
      sums.ends = KeepSums(workspace, lines.inner * segments * lines.outer);
      m_Progress.BeginStep(weight);
      m_Executor.RunScan(sums);
      ScanLines({ lines.inner, segments, lines.outer }, true, sums.ends, sums.ends, nullptr, 0);
      task.starts = sums.ends;
    }
    m_Progress.BeginStep(weight);
    m_Executor.RunScan(task);
  }

  void *
  KeepSums(Workspace & workspace, std::int64_t count) const
  {
    return workspace.Keep<std::byte>(count * static_cast<std::int64_t>(PixelBytes(m_Type)));
  }

  void
  FillWithZeros(const Layout & image)
  {
    PointwiseTask task = CastTask(image, image);
    task.operands[0] = TaskOperand::Of(Value(0));
    m_Executor.RunPointwise(task);
  }

  const ScanOptions & m_Options;
  PixelType m_Type;
  Executor & m_Executor;
  Progress & m_Progress;
  Workspace m_Workspace;
};
} // namespace

std::ostream &
operator<<(std::ostream & stream, ScanMode mode)
{
  return stream << (mode == ScanMode::Axis ? "axis" : mode == ScanMode::Flattened ? "flattened" : "all axes");
}

Report
Scan(const ConstView & input, const View & output, const ScanOptions & options, const Context & context)
{
  CheckSize(input.size);
  const Layout from = CheckView(input, input.size, "input");
  const Layout to = CheckView(output, input.size, "output");
  CheckReal(from, "a scan");
  CheckReal(to, "a scan");
  if (PixelBytes(to.type) < 4)
    throw InvalidArgument(
      Message("a scan adds in the output's type, which is ", PixelTypeName(to.type), "; give it one of 32 or 64 bits"));
  if (options.mode == ScanMode::Axis && (options.axis < 0 || options.axis >= from.rank))
    throw InvalidArgument(Message("the scan's axis is ", options.axis, "; the image's are 0 to ", from.rank - 1));

  std::vector<const Layout *> views{ &from, &to };
  std::optional<Layout> totals;
  if (options.totals)
  {
    Extents size = options.mode == ScanMode::Axis ? input.size : Extents(input.size.size(), 1);
    if (options.mode == ScanMode::Axis)
      size[options.axis] = 1;
    CheckType(*options.totals, to.type, "totals output");
    views.push_back(&totals.emplace(CheckView(*options.totals, size, "totals output")));
  }
  const auto steps = [&](const Call & call)
  { Scanner(options, to.type, call.executor, call.progress).Run(from, to, totals); };
  return Run(views, context, steps);
}
} // namespace gpudistance
