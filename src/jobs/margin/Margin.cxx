// Grows or shrinks labels. For each group of labels, one of two methods finds the voxels within the margin: OnBits.h
// for narrow margins, and ByTransform.h for wide ones. The steps of Tasks.h then write the labels. A margin from
// the surface, or on a sheared grid, goes through Within.h instead.
#include "base/AxisOrder.h"
#include "jobs/margin/ByTransform.h"
#include "jobs/margin/OnBits.h"
#include "jobs/margin/Padding.h"
#include "jobs/margin/Tasks.h"
#include "jobs/margin/Within.h"
#include "labels/Rounding.h"
#include "run/Method.h"
#include "steps/TableTasks.h"

namespace gpudistance
{
namespace
{
/** The shares of a group's time that have passed when its voxels are packed, and when its margin has been found. */
constexpr double AfterPacking = 0.1;
constexpr double AfterReaching = 0.7;

/** If more of the bricks than this share are contested, one transform of the whole image is quicker. */
constexpr double MostContestedShare = 0.5;

/** On a GPU, starting the kernels of both methods takes longer than one transform of fewer voxels than this. */
constexpr std::int64_t FewestVoxelsForBricks = 1 << 25;

/** For the choice of a back end: a margin on bits takes the CPU about this fraction of a transform's time. */
constexpr int BitsSpeedup = 4;

/** The steps of one call. */
class Mover
{
public:
  /** The labels and the output have been sorted into `order`. If the call may not wait for the pixels, it prepares for
   * the worst that they may hold. */
  Mover(const LabelImage & labels,
        void * output,
        const AxisOrder & order,
        const MarginOptions & options,
        bool mayWait,
        const Call & call)
    : m_Order(order)
    , m_Options(options)
    , m_MayWait(mayWait)
    , m_Call(call)
    , m_Workspace(call.executor)
    , m_Labels(labels)
    , m_Rows(RowsAlong(0, labels.pixels))
    , m_Output(output)
    , m_Chosen(m_Workspace.KeepBits(m_Rows))
  {
  }

  /** If `padding` is not null, it is raised to what the groups need. */
  void
  Move(const std::vector<MarginGroup> & groups, Padding * padding)
  {
    if (groups.size() > 1 && groups.front().grows)
      PrepareContest(groups);
    Progress::Parts eachGroup(m_Call.progress);
    for (const MarginGroup & group : groups)
    {
      eachGroup.Next(&group - groups.data(), static_cast<std::int64_t>(groups.size()));
      Progress::Parts parts(m_Call.progress);
      Begin(parts, AfterPacking);
      m_Call.executor.PackBits(m_Labels.pixels, group.selection, m_Rows, m_Chosen);
      if (padding != nullptr)
        RaisePadding(m_Call.executor, group, m_Chosen, *padding);
      group.NeedsSearch() ? MoveBySearch(group, parts) : MoveGroup(group, parts);
    }
  }

private:
  void
  Begin(Progress::Parts & parts, double end) const
  {
    parts.NextUpTo(end);
    m_Call.progress.BeginStep(1);
  }

  [[nodiscard]] LabelWriting
  Writing(const MarginGroup & group, const std::uint32_t * within) const
  {
    const PixelType type = m_Labels.pixels.type;
    return { m_Rows,
             m_Labels,
             m_Output,
             m_AllChosen != nullptr ? m_AllChosen : m_Chosen,
             within,
             PixelBits(group.values.background, type, "background value"),
             m_Options.overwrite,
             group.HasOneLabel(),
             group.HasOneLabel() ? PixelBits(group.values.labels.front(), type, "label") : 0 };
  }

  /** The first group copies the input, and later groups change the output. */
  void
  Write(LabelWriting writing, bool grows)
  {
    if (std::exchange(m_HasCopied, true))
      writing.input.pixels.data = m_Output;
    m_Call.executor.ForEach(
      WriteLabelsTask{ writing, grows, m_Options.shell }, CeilDivide(m_Labels.pixels.count, WordBits), 2);
  }

  /** Where several groups grow, none takes a chosen voxel, and each other voxel goes to the least cost. */
  void
  PrepareContest(const std::vector<MarginGroup> & groups)
  {
    MapOptions all;
    for (const MarginGroup & group : groups)
      all.labels.insert(all.labels.end(), group.values.labels.begin(), group.values.labels.end());
    m_AllChosen = m_Workspace.KeepBits(m_Rows);
    m_Call.executor.PackBits(m_Labels.pixels, Select(Target::Foreground, all, m_Labels.pixels), m_Rows, m_AllChosen);
    Write(Writing(groups.front(), m_AllChosen), true);
    m_CostsToBeat = m_Workspace.Keep<float>(m_Labels.pixels.count);
    const auto infinity = static_cast<std::uint32_t>(PixelBits(NoSite<double>(), PixelType::Float32, "cost"));
    FillScratch(m_Call.executor, m_CostsToBeat, m_Labels.pixels.count, infinity);
  }

  /** Returns the share of the bricks that are contested, or a guess if the call may not wait to learn it. */
  double
  ContestedShare(const Bricks & bricks, Workspace & workspace) const
  {
    if (bricks.bricks == nullptr || !m_MayWait)
      return bricks.bricks == nullptr ? 1 : MostContestedShare;
    return static_cast<double>(workspace.Download(&bricks.contests->count, 1).front()) /
           static_cast<double>(bricks.count);
  }

  void
  MoveGroup(const MarginGroup & group, Progress::Parts & parts)
  {
    Workspace workspace(m_Call.executor);
    const Shape shape(group);
    const bool isCompared = m_CostsToBeat != nullptr;
    const bool mayRunOnBits = !isCompared && RunsOnBits(group, shape);
    const bool isOnGpu = m_Call.executor.OwnMemory() == Memory::Device;
    const bool hasBricks =
      group.TracksNearest() && !isCompared && shape.IsWhole() &&
      TakesSparseMethod(!isOnGpu || group.isAsymmetric || m_Labels.pixels.count >= FewestVoxelsForBricks);
    const Bricks bricks = hasBricks ? FindContests(shape, m_Labels, m_Chosen, m_Call.executor, workspace) : Bricks{};
    const double share = group.TracksNearest() ? ContestedShare(bricks, workspace) : 0;
    const bool isContested = share > 0;
    const bool tracksEverywhere =
      isContested && !(hasBricks && mayRunOnBits && TakesSparseMethod(share <= MostContestedShare));

    parts.NextUpTo(isContested && !tracksEverywhere ? AfterReaching / 2 : AfterReaching);
    MarginTransform transform(group, shape, m_Labels, m_Chosen, m_Order, m_Call);
    const LabelWriting writing =
      Writing(group,
              mayRunOnBits && !tracksEverywhere ? ReachOnBits(group, shape, m_Labels, m_Chosen, m_Call, workspace)
                                                : transform.Measure(isCompared, tracksEverywhere));
    if (isContested && !tracksEverywhere)
    {
      parts.NextUpTo(AfterReaching);
      transform.TrackContests(bricks);
    }

    const bool takesNearest = isCompared || group.TracksNearest();
    Begin(parts, takesNearest ? (AfterReaching + 1) / 2 : 1);
    if (!isCompared)
      Write(writing, group.grows);
    if (!takesNearest)
      return;
    Begin(parts, 1);
    TakeNearestTask task{ writing, bricks, {}, m_CostsToBeat, nullptr, PixelType::Float32, {}, {} };
    transform.Describe(task);
    m_Call.executor.ForEach(task, m_Rows.TotalWords());
  }

  /** First finds the voxels within the margin, and then searches for the sites of those that are contested. */
  void
  MoveBySearch(const MarginGroup & group, Progress::Parts & parts)
  {
    Executor & executor = m_Call.executor;
    Workspace workspace(executor);
    const bool isCompared = m_CostsToBeat != nullptr, takesNearest = isCompared || group.TracksNearest();
    auto * const within = workspace.KeepBits(m_Rows);
    parts.NextUpTo(takesNearest ? AfterReaching / 2 : AfterReaching);
    FindWithin(group, m_Labels, m_Chosen, within, m_Call);
    const LabelWriting writing = Writing(group, within);
    if (!isCompared)
      Write(writing, group.grows);
    if (!takesNearest)
      return;

    const bool hasBricks = !isCompared && !group.spec.domain.IsSheared();
    const Bricks bricks = hasBricks ? FindContests(Shape(group), m_Labels, m_Chosen, executor, workspace) : Bricks{};
    TakeNearestTask task{ writing, bricks, {}, m_CostsToBeat, nullptr, PixelType::Float64, {}, {} };
    std::optional<Search> search;
    parts.NextUpTo(AfterReaching);
    if (ContestedShare(bricks, workspace) > 0)
    {
      auto * const wanted = workspace.KeepBits(m_Rows);
      Intersect(executor, m_Rows, { within }, { writing.chosen, true }, wanted);
      if (hasBricks)
        KeepContested(bricks, m_Rows, wanted, executor);
      search.emplace(SearchNearest(group, m_Labels, m_Chosen, wanted, m_Order, m_Call));
      task.costs = search->Costs().cells;
      task.sites = search->Nearest();
    }
    Begin(parts, 1);
    executor.ForEach(task, m_Rows.TotalWords());
  }

  const AxisOrder & m_Order;
  const MarginOptions & m_Options;
  bool m_MayWait;
  const Call & m_Call;
  Workspace m_Workspace;
  LabelImage m_Labels;
  Rows m_Rows;
  void * m_Output;
  /** The voxels of the group whose turn it is. */
  std::uint32_t * m_Chosen;
  /** These two exist only where several groups grow. */
  std::uint32_t * m_AllChosen = nullptr;
  float * m_CostsToBeat = nullptr;
  bool m_HasCopied = false;
};
} // namespace

Report
Margin(const ConstView & input, const View & output, const MarginOptions & options, const Context & context)
{
  const std::vector<MarginGroup> given = PlanGroups(input, options, context.names);
  CheckType(output, input.type, "output");
  const Layout givenResult = CheckView(output, input.size, "output");
  const bool needsSearch = std::any_of(given.begin(), given.end(), std::mem_fn(&MarginGroup::NeedsSearch));
  const char * const job =
    options.boundary == Boundary::Surface ? "a margin from the surface" : "a margin on a sheared grid";
  const AxisOrder order =
    needsSearch ? SpatialAxesFirst(GridOf(input, options), givenResult, job) : AxisOrder::ForResult(givenResult);
  const Layout result = order.Apply(givenResult);
  std::vector<MarginGroup> groups = given;
  std::int64_t longest = 0;
  for (MarginGroup & group : groups)
  {
    longest = Max(longest, group.TracksNearest() ? LongestColumn(group.spec, group.isAsymmetric) : 0);
    group = Reordered(std::move(group), order);
    longest = Max(longest, LongestColumn(group.spec, group.stepBefore != group.stepAfter));
  }
  const MarginGroup & first = groups.front();
  const Layout & image = first.spec.image;

  std::vector<std::string> warnings =
    WarnOfMargins(given,
                  input,
                  options,
                  options.boundary == Boundary::Surface ? "a margin under half the spacing moves nothing"
                                                        : "a margin under the spacing moves nothing");
  Padding needed{ Extents(image.rank), Extents(image.rank) };
  const auto steps = [&](const Call & call)
  {
    if (image.count == 0)
      return;
    Workspace workspace(call.executor);
    const LabelImage labels = ReadLabels(call.executor, workspace, image, true);
    const Layout written = workspace.Output(result, true);
    // A call on device images must not wait for the GPU, as finding the padding does.
    const bool isOnHost = image.memory == Memory::Host;
    const bool mayWait = !context.dryRun && (isOnHost || call.executor.OwnMemory() == Memory::Host);
    Mover(labels, written.data, order, options, mayWait, call)
      .Move(groups, first.grows && isOnHost ? &needed : nullptr);
    workspace.Deliver(written, result);
  };
  const bool isQuick =
    groups.size() == 1 && !first.TracksNearest() && !first.spec.domain.IsSheared() && RunsOnBits(first, Shape(first));
  Report report =
    Run({ &image, &result }, context, steps, { CeilDivide(image.count, isQuick ? BitsSpeedup : 1), longest });
  report.warnings = std::move(warnings);
  const AxisOrder back = order.Inverse();
  WarnIfCutOff({ back.Apply(needed.low), back.Apply(needed.high) }, options, context.names, report);
  return report;
}
} // namespace gpudistance
