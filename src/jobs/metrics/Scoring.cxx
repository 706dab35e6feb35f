// Scores two images. Each is swept in the order of its own strides, first to count its labels, and then to list their
// surface voxels as points. One search finds the distances for all the pairs of labels. These are sorted and summed
// together too, so that only the finished rows leave the GPU.
#include "jobs/metrics/Scoring.h"
#include "base/AxisOrder.h"
#include "jobs/metrics/LabelPairing.h"
#include "jobs/metrics/SummaryTasks.h"
#include "jobs/metrics/SweepTasks.h"
#include "labels/PointSearch.h"

namespace gpudistance
{
namespace
{
/** The shares of the time at which the labels have been counted, the points listed, and the distances found. */
constexpr double AfterCounting = 0.2;
constexpr double AfterListing = 0.4;
constexpr double AfterSearch = 0.9;

/** Shares out the bits of a Morton curve through the bricks, and returns their number. Each bit goes to the axis along
 * which the curve's cells are shortest in space. If there are more bits than `room`, the finest are left out. */
int
PlanCurve(const LabelBricks & bricks, const std::vector<double> & spacing, int room, PointAxis * axes)
{
  std::vector<std::pair<double, int>> doublings;
  for (int axis = 0; axis < bricks.rank; ++axis)
  {
    axes[axis].firstBit = bricks.axes[axis].sideBits;
    for (int bit = axes[axis].firstBit; 1 << bit < bricks.axes[axis].size; ++bit)
      doublings.emplace_back(std::ldexp(spacing[axis], bit), axis);
  }
  std::sort(doublings.begin(), doublings.end());
  int bit = Min(0, room - static_cast<int>(doublings.size()));
  for (const auto & doubling : doublings)
    if (PointAxis & axis = axes[doubling.second]; bit++ < 0)
      ++axis.firstBit;
    else
      axis.inPlace |= std::uint64_t{ 1 } << (bit - 1);
  return bit;
}

class Scorer
{
public:
  /** Counts the labels of both images. */
  Scorer(const ImagePair & images, const SurfaceOptions & options, const Call & call)
    : m_Images(images)
    , m_Options(options)
    , m_Executor(call.executor)
    , m_Progress(call.progress)
    , m_Parts(call.progress)
    , m_Workspace(call.executor)
    , m_Orders{ AxisOrder(images.images[0]), AxisOrder(images.images[1]) }
  {
    for (const int side : { 0, 1 })
    {
      m_Parts.NextUpTo(AfterCounting * (side + 1) / 2);
      const Layout image = m_Orders[side].Apply(images.images[side]);
      m_Pairing.statistics[side] = CountLabels(m_Executor,
                                               m_Workspace,
                                               image,
                                               BrickShape(image, m_Orders[side].Apply(images.spacing)),
                                               options.background,
                                               m_Pairing.statistics[0].labels.size());
    }
  }

  std::vector<SurfaceMetrics>
  Rows(std::int64_t item)
  {
    const std::vector<LabelPair> pairs = m_Options.pairs.empty() ? m_Pairing.AllPairs() : m_Options.pairs;
    if (pairs.empty())
      return {};
    PlanPairs(pairs);
    const auto count = static_cast<std::int64_t>(pairs.size());
    const SortedLists sorted = m_PointStarts.back() > 0 ? Measure() : SortedLists{};
    auto * const rows = m_Workspace.Keep<SurfaceMetrics>(count);
    m_Executor.ForEach(SummariseTask{ sorted, m_Tallies, m_Options.percentile, m_Options.combine, item, rows },
                       count,
                       SortedLists::LongList);
    return m_Workspace.Download(rows, pairs.size());
  }

private:
  /** Gives each pair a tally and two sets of points, which stay empty unless both images have their label. */
  void
  PlanPairs(const std::vector<LabelPair> & pairs)
  {
    std::vector<PairTally> tallies;
    tallies.reserve(pairs.size());
    for (Extents * starts : { &m_PointStarts, &m_ClusterStarts })
      starts->resize(2 * pairs.size() + 1);
    for (std::vector<Member> & members : m_Members)
      members.reserve(pairs.size());

    for (const LabelPair & labels : pairs)
    {
      const LabelCount * const counts[] = { &m_Pairing.CountOf(labels, 0), &m_Pairing.CountOf(labels, 1) };
      const auto pair = static_cast<std::int64_t>(tallies.size());
      tallies.push_back(
        { labels, { counts[0]->voxels, counts[1]->voxels }, m_Pairing.ToleranceOf(labels.reference, m_Options), 0 });
      const bool isMeasured = tallies.back().IsInBoth();
      for (const int side : { 0, 1 })
      {
        const std::int64_t set = 2 * pair + side;
        m_PointStarts[set + 1] = m_PointStarts[set] + (isMeasured ? counts[side]->surfaceVoxels : 0);
        m_ClusterStarts[set + 1] = m_ClusterStarts[set] + (isMeasured ? counts[side]->surfaceBricks : 0);
        if (isMeasured)
          m_Members[side].push_back({ counts[side]->key,
                                      counts[1 - side]->key,
                                      pair,
                                      static_cast<Counter>(m_PointStarts[set]),
                                      static_cast<Counter>(m_ClusterStarts[set]) });
      }
    }
    m_Tallies = m_Workspace.Upload(tallies);
  }

  /** Finds the pairs' overlaps and distances. */
  SortedLists
  Measure()
  {
    m_Parts.NextUpTo(AfterListing);
    PointSearch search(m_Executor, m_Workspace, m_PointStarts, m_ClusterStarts, Spans(), m_Images.spacing);
    const Members members[] = { UploadMembers(0), UploadMembers(1) };
    CountOverlaps(members[0]);
    const int placeBits = Max(ListSurfaces(0, members[0], search), ListSurfaces(1, members[1], search));

    m_Parts.NextUpTo(AfterSearch);
    m_Progress.BeginStep(1);
    const Lists lists = search.Sets().pointLists;
    auto * const squares = m_Workspace.Keep<std::uint64_t>(lists.total);
    const SortTask sort = search.FindSquares(placeBits, squares);

    m_Parts.NextUpTo(1);
    m_Executor.SortLists(sort);
    m_Executor.ForEach(TakeRootsTask{ squares, search.Unit() }, lists.total, 1);
    const SortedLists sorted{ lists,
                              reinterpret_cast<const double *>(squares),
                              m_Workspace.Keep<Moments>(CeilDivide(lists.total, SortedLists::LongList) *
                                                        SortedLists::Slices) };
    const std::int64_t slices = lists.count * SortedLists::Slices;
    m_Executor.ForEach(SumSlicesTask<false>{ sorted }, slices, CeilDivide(lists.total, slices));
    const auto isHuge = [](std::int64_t start, std::int64_t end) { return end - start >= SortedLists::HugeList; };
    if (std::adjacent_find(m_PointStarts.begin(), m_PointStarts.end(), isHuge) != m_PointStarts.end())
      m_Executor.ForEach(SumSlicesTask<true>{ sorted }, slices, CeilDivide(lists.total, slices));
    return sorted;
  }

  /** Returns the size of the box around both images. */
  [[nodiscard]] Extents
  Spans() const
  {
    Extents spans;
    for (const std::int64_t start : m_Images.starts[1])
    {
      const std::size_t axis = spans.size();
      spans.push_back(Max(m_Images.images[0].size[axis], start + m_Images.images[1].size[axis]) -
                      Min<std::int64_t>(0, start));
    }
    return spans;
  }

  Members
  UploadMembers(int side)
  {
    std::vector<Member> & members = m_Members[side];
    const auto isLower = [](const Member & a, const Member & b) { return a.key < b.key; };
    if (!std::is_sorted(members.begin(), members.end(), isLower))
      std::sort(members.begin(), members.end(), isLower);
    Member * const first = m_Workspace.Upload(members);
    return { first, first + members.size() };
  }

  void
  CountOverlaps(Members members)
  {
    const MarkedBricks & reference = m_Pairing.statistics[0].bricks;
    const LabelImage & prediction = m_Pairing.statistics[1].image;
    CountOverlapTask task{ reference, members, {}, {}, m_Tallies };
    LabelImage turned = prediction;
    std::vector<int> sideBits;
    for (int axis = 0; axis < reference.rank; ++axis)
    {
      int own = 0;
      while (m_Orders[1][own] != m_Orders[0][axis])
        ++own;
      turned.pixels.size[axis] = prediction.pixels.size[own];
      turned.pixels.stride[axis] = prediction.pixels.stride[own];
      task.start[axis] = static_cast<int>(m_Images.starts[1][m_Orders[0][axis]]);
      sideBits.push_back(reference.axes[axis].sideBits);
    }
    task.prediction = LabelBricks(turned, sideBits);
    m_Executor.ForEach(task, reference.Items(), SweepEffort);
  }

  /** Returns the number of bits in the clusters' places. */
  int
  ListSurfaces(int side, Members members, const PointSearch & search)
  {
    const AxisOrder & order = m_Orders[side];
    ListSurfacesTask task{ m_Pairing.statistics[side].bricks, members, {}, search.Sets() };
    for (int axis = 0; axis < task.points.rank; ++axis)
      if (axis < task.image.rank)
        task.axes[axis] = { order[axis], static_cast<int>(m_Images.starts[side][order[axis]]), 0, 0 };
      else
        task.axes[axis].coordinate = axis;
    const int placeBits = PlanCurve(task.image, order.Apply(m_Images.spacing), search.RoomForPlace(), task.axes);
    m_Executor.ForEach(task, task.image.Items(), SweepEffort);
    return placeBits;
  }

  const ImagePair & m_Images;
  const SurfaceOptions & m_Options;
  Executor & m_Executor;
  Progress & m_Progress;
  Progress::Parts m_Parts;
  Workspace m_Workspace;
  const AxisOrder m_Orders[2];
  LabelPairing m_Pairing;

  /** These follow from the pairs. The sets of points `2 * pair` and `2 * pair + 1` are a pair's two surfaces. */
  PairTally * m_Tallies = nullptr;
  std::vector<Member> m_Members[2];
  Extents m_PointStarts;
  Extents m_ClusterStarts;
};
} // namespace

std::vector<SurfaceMetrics>
ScoreImages(const ImagePair & images, std::int64_t item, const SurfaceOptions & options, const Call & call)
{
  return Scorer(images, options, call).Rows(item);
}
} // namespace gpudistance
