// Measures pairs of labels. Both images are swept to list their labels' surfaces as points. One search finds the
// distances for all the pairs. These are sorted and summed together too, so that only a summary leaves the GPU.
#include "jobs/metrics/Measuring.h"
#include "jobs/metrics/CornerTasks.h"
#include "jobs/metrics/Rows.h"
#include "jobs/metrics/SummaryTasks.h"
#include "labels/PointSearch.h"

namespace gpudistance
{
namespace
{
/** The shares of the time at which the points have been listed, and the distances found. */
constexpr double AfterListing = 0.25;
constexpr double AfterSearch = 0.9;

/** The sets of points `2 * row` and `2 * row + 1` are a row's two surfaces. */
class Measurer
{
public:
  Measurer(const CountedImages & images,
           const SurfaceOptions & options,
           const Call & call,
           std::vector<SurfaceMetrics> & rows)
    : m_Images(images)
    , m_Options(options)
    , m_ByArea(options.weighting == Weighting::Area)
    , m_Executor(call.executor)
    , m_Progress(call.progress)
    , m_Parts(call.progress)
    , m_Workspace(call.executor)
    , m_Rows(rows)
    , m_Writer(images.pair, options)
    , m_PointStarts(2 * rows.size() + 1)
    , m_ClusterStarts(m_PointStarts)
    , m_HasPoints(2 * rows.size())
  {
  }

  void
  Run(const CountOfRow & countOf)
  {
    m_Parts.NextUpTo(AfterListing);
    ChooseMembers(countOf);
    for (int side = 0; side < 2 && m_ByArea; ++side)
      CountCorners(side);
    PlaceSets(m_Members,
              m_PointStarts,
              m_ClusterStarts,
              [](const Member & member, int side) { return 2 * member.pair + side; });
    for (const int side : { 0, 1 })
      m_Uploaded[side] = UploadMembers(m_Members[side], m_Workspace);
    if (!m_Members[0].empty() && !m_Members[1].empty())
      m_Images.CountOverlaps(0, m_Uploaded[0], m_Tallies);
    if (m_PointStarts.back() == 0)
      return Summarise(VoxelLists{});

    const SortTask sort = FindSquares();
    m_Parts.NextUpTo(1);
    m_Executor.SortLists(sort);
    const SortedLists sorted{ sort.lists, reinterpret_cast<const double *>(sort.keys) };
    if (m_ByArea)
    {
      m_Executor.ForEach(UnpackPatternsTask{ m_Packing, m_Unit }, sort.lists.total, 1);
      Summarise(SumAreas(sorted));
    }
    else
    {
      m_Executor.ForEach(TakeRootsTask{ sort.keys, m_Unit }, sort.lists.total, 1);
      Summarise(SumVoxels(sorted));
    }
  }

private:
  /** Makes the tallies, and a member for each label that has to be swept. By voxels, its counters get its sizes. */
  void
  ChooseMembers(const CountOfRow & countOf)
  {
    std::vector<PairTally> tallies(m_Rows.size());
    for (std::vector<Member> & members : m_Members)
      members.reserve(m_Rows.size());
    for (std::size_t row = 0; row < m_Rows.size(); ++row)
    {
      const LabelCount * const counts[] = { &countOf(row, 0), &countOf(row, 1) };
      m_Rows[row].referenceVoxels = counts[0]->voxels;
      m_Rows[row].predictionVoxels = counts[1]->voxels;
      tallies[row].tolerance = m_Rows[row].tolerance;
      for (const int side : { 0, 1 })
      {
        const LabelCount &own = *counts[side], &other = *counts[1 - side];
        m_HasPoints[2 * row + side] = own.surfaceVoxels > 0;
        if (own.voxels == 0 || (other.voxels == 0 && !m_ByArea && !m_Options.listsPoints))
          continue;
        m_Members[side].push_back({ own.key,
                                    static_cast<std::int64_t>(row),
                                    other.voxels > 0,
                                    other.key,
                                    static_cast<Counter>(m_ByArea ? 0 : own.surfaceVoxels),
                                    static_cast<Counter>(m_ByArea ? 0 : own.surfaceBricks) });
      }
    }
    m_Tallies = m_Workspace.Upload(tallies);
  }

  void
  CountCorners(int side)
  {
    std::vector<Member> & members = m_Members[side];
    if (members.empty())
      return;
    Workspace counting(m_Executor);
    CornerBricks corners(m_Images.statistics[side].bricks, UploadMembers(members, counting));
    corners.used = m_UsedCorners[side] = m_Workspace.Keep<std::uint32_t>(corners.Items());
    m_Executor.ForEach(CountCornersTask{ corners }, corners.Items(), SweepEffort);
    members = counting.Download(corners.members.begin, members.size());
    for (const Member & member : members)
      m_HasPoints[2 * member.pair + side] = member.nextPoint > 0;
  }

  /** Lists the points and measures them. Returns the task that sorts their squares. */
  SortTask
  FindSquares()
  {
    const PointNumbering & box = m_Writer.Numbering();
    PointSearch search(m_Executor,
                       m_Workspace,
                       m_PointStarts,
                       m_ClusterStarts,
                       Extents(box.size, box.size + box.rank),
                       m_Images.pair.spacing,
                       m_Images.pair.metric);
    const Points & points = search.Sets();
    m_Unit = search.Unit();
    if (m_ByArea)
    {
      m_Areas = CornerAreas(m_Images.pair.metric, m_Images.pair.spacing.size());
      m_Packing.patterns = m_Workspace.Keep<std::uint8_t>(points.pointLists.total);
    }
    const int placeBits = Max(ListSurfaces(0, search), ListSurfaces(1, search));

    m_Parts.NextUpTo(AfterSearch);
    m_Progress.BeginStep(1);
    auto * const squares = m_Workspace.Keep<std::uint64_t>(points.pointLists.total);
    search.BuildTrees(placeBits);
    SortTask sort = search.FindSquares(squares);
    m_Parts.NextUpTo(AfterSearch); // Ends the search's step, so that the tasks below do not restart its progress.
    m_Executor.ForEach(FindFurthestTask<false>{ points, sort.keys, box, m_Tallies }, points.clusterLists.total);
    m_Executor.ForEach(FindFurthestTask<true>{ points, sort.keys, box, m_Tallies }, points.clusterLists.total);
    if (m_ByArea)
    {
      m_Packing.squares = sort.keys;
      m_Packing.shift = sort.lowBit = Max(0, sort.lowBit - PatternInSquare::Bits);
      m_Packing.lift = m_Images.pair.metric.IsSheared() ? 1 : 0;
      sort.endBit += m_Packing.lift;
      m_Executor.ForEach(PackPatternsTask{ m_Packing }, sort.lists.total, 1);
    }
    if (m_Options.listsPoints)
      DownloadPoints(points, sort.keys);
    return sort;
  }

  /** Returns the number of bits in the clusters' places. */
  int
  ListSurfaces(int side, const PointSearch & search)
  {
    if (m_Members[side].empty())
      return 0;
    const MarkedBricks & image = m_Images.statistics[side].bricks;
    const auto [writer, placeBits] = m_Images.PlanWriter(side, search);
    if (!m_ByArea)
    {
      m_Executor.ForEach(ListSurfacesTask{ image, m_Uploaded[side], writer }, image.Items(), SweepEffort);
      return placeBits;
    }
    ListCornersTask task{ { image, m_Uploaded[side] }, writer, {}, m_Packing.patterns };
    task.corners.used = m_UsedCorners[side];
    for (int voxel = 0; voxel < CellVoxels; ++voxel)
      for (int axis = 0; axis < MostAreaAxes; ++axis)
        task.numbers[voxel] |= (voxel >> axis & 1) << writer.axes[axis].coordinate;
    m_Executor.ForEach(task, task.corners.Items(), SweepEffort);
    return placeBits;
  }

  void
  DownloadPoints(Points points, const std::uint64_t * squares)
  {
    const std::int64_t count = points.pointLists.total;
    std::vector<std::byte> coordinates =
      m_Workspace.Download(static_cast<const std::byte *>(points.coordinates), points.CoordinateBytes());
    points.coordinates = coordinates.data();
    std::vector<std::uint64_t> samples = m_Workspace.Download(squares, count);
    std::vector<std::uint8_t> patterns(m_ByArea ? count : 0);
    for (std::int64_t point = 0; point < count; ++point)
      if (m_ByArea)
        UnpackPatternsTask{ { samples.data(), patterns.data(), m_Packing.shift, m_Packing.lift }, m_Unit }(point, {});
      else
        TakeRootsTask{ samples.data(), m_Unit }(point, {});

    const auto distanceOf = [&](std::int64_t point) { return DoubleOf(samples[point]); };
    const auto weightOf = [&](std::int64_t point) { return m_ByArea ? m_Areas[patterns[point]] : 1; };
    for (std::size_t set = 0; set < 2 * m_Rows.size(); ++set)
      (set % 2 == 0 ? m_Rows[set / 2].referencePoints : m_Rows[set / 2].predictionPoints) =
        m_Writer.ListPoints(points, m_PointStarts[set], m_PointStarts[set + 1], distanceOf, weightOf);
  }

  VoxelLists
  SumVoxels(const SortedLists & sorted)
  {
    const Lists & lists = sorted.lists;
    const VoxelLists summed{ sorted,
                             m_Workspace.Keep<Moments>(CeilDivide(lists.total, VoxelLists::LongList) *
                                                       VoxelLists::Slices),
                             m_Options.ranksInFloat32 };
    const std::int64_t slices = lists.count * VoxelLists::Slices;
    m_Executor.ForEach(SumSlicesTask<false>{ summed }, slices, CeilDivide(lists.total, slices));
    const auto isHuge = [](std::int64_t start, std::int64_t end) { return end - start >= VoxelLists::HugeList; };
    if (std::adjacent_find(m_PointStarts.begin(), m_PointStarts.end(), isHuge) != m_PointStarts.end())
      m_Executor.ForEach(SumSlicesTask<true>{ summed }, slices, CeilDivide(lists.total, slices));
    return summed;
  }

  AreaLists
  SumAreas(const SortedLists & sorted)
  {
    AreaLists summed{ sorted, m_Packing.patterns, m_Workspace.Upload(m_Areas), {} };
    for (int level = 1; level <= AreaLists::TopLevel; ++level)
      if (const std::int64_t runs = AreaLists::FirstRun(sorted.lists.total, level); runs > 0)
      {
        summed.runs[level - 1] = m_Workspace.Keep<AreaSums>(runs);
        m_Executor.ForEach(SumRunsTask{ summed, level }, runs);
      }
    return summed;
  }

  template <typename TLists>
  void
  Summarise(const TLists & sorted)
  {
    const std::vector<double> & tolerances = m_Options.furtherTolerances;
    const auto count = static_cast<std::int64_t>(m_Rows.size()), further = static_cast<std::int64_t>(tolerances.size());
    const SummariseTask<TLists> task{ sorted,
                                      m_Tallies,
                                      m_Options.percentile,
                                      m_Options.combine == Combine::Pooled,
                                      m_Workspace.Keep<PairSummary>(count),
                                      further > 0 ? m_Workspace.Upload(tolerances) : nullptr,
                                      further,
                                      further > 0 ? m_Workspace.Upload(std::vector<double>(count * further))
                                                  : nullptr };
    m_Executor.ForEach(task, count, VoxelLists::LongList);
    const std::vector<PairSummary> summaries = m_Workspace.Download(task.summaries, count);
    const std::vector<double> dices =
      further > 0 ? m_Workspace.Download(task.surfaceDices, count * further) : tolerances;
    for (std::int64_t row = 0; row < count; ++row)
      m_Writer.Finish(
        summaries[row], { m_HasPoints[2 * row], m_HasPoints[2 * row + 1] }, dices.data() + row * further, m_Rows[row]);
  }

  const CountedImages & m_Images;
  const SurfaceOptions & m_Options;
  const bool m_ByArea;
  Executor & m_Executor;
  Progress & m_Progress;
  Progress::Parts m_Parts;
  Workspace m_Workspace;
  std::vector<SurfaceMetrics> & m_Rows;
  const RowWriter m_Writer;

  PairTally * m_Tallies = nullptr;
  std::vector<Member> m_Members[2];
  Members m_Uploaded[2]{};
  Extents m_PointStarts;
  Extents m_ClusterStarts;
  /** For each set, whether its label has a surface. That of a missed label is listed only if it is needed. */
  std::vector<bool> m_HasPoints;
  double m_Unit = 1;

  /** These serve only the weighting by area. */
  std::uint32_t * m_UsedCorners[2]{};
  std::vector<double> m_Areas;
  PatternInSquare m_Packing{};
};
} // namespace

void
MeasureRows(const CountedImages & images,
            const CountOfRow & countOf,
            const SurfaceOptions & options,
            const Call & call,
            std::vector<SurfaceMetrics> & rows)
{
  Measurer(images, options, call, rows).Run(countOf);
}
} // namespace gpudistance
