#include "labels/PointSearch.h"
#include "labels/PointSearchTask.h"

#include <algorithm>

namespace gpudistance
{
namespace
{
constexpr int FloatDigits = std::numeric_limits<float>::digits;
constexpr int DoubleDigits = std::numeric_limits<double>::digits;

/** The search for one point takes about as long as a pass takes for this many voxels. */
constexpr int PointEffort = 16;
} // namespace

PointSearch::PointSearch(Executor & executor,
                         Workspace & workspace,
                         const Extents & pointStarts,
                         const Extents & clusterStarts,
                         const Extents & spans,
                         const std::vector<double> & spacing,
                         const Metric & metric)
  : m_Executor(executor)
  , m_ClusterStarts(clusterStarts)
  , m_PointsInFirst(pointStarts[1])
  , m_Scratch(executor)
  , m_Unit(*std::min_element(spacing.begin(), spacing.end()))
  , m_Metric(metric)
  , m_SquareBits(DoubleDigits)
{
  std::uint64_t largestSquare = 0;
  for (std::size_t axis = 0; axis < spacing.size(); ++axis)
  {
    m_Weights.push_back(std::pow(spacing[axis] / m_Unit, 2));
    largestSquare += spans[axis] * spans[axis];
  }
  for (double & weight : m_Metric.weight)
    weight /= m_Unit * m_Unit;
  if (!metric.IsSheared() && *std::max_element(spacing.begin(), spacing.end()) == m_Unit)
    m_SquareBits = Min(BitsIn(largestSquare), DoubleDigits);

  const auto sets = static_cast<std::int64_t>(pointStarts.size()) - 1;
  // A set has no more other nodes than clusters.
  const std::int64_t mostNodes = 2 * clusterStarts.back();
  if (mostNodes >= NoNode)
    throw OutOfMemory(
      Message("the surfaces have ", pointStarts.back(), " points, which is too many; name fewer labels"));

  Points & points = m_Points;
  points.pointLists = { workspace.Upload(pointStarts), sets, pointStarts.back() };
  points.clusterLists = { workspace.Upload(clusterStarts), sets, clusterStarts.back() };
  points.rank = Max(UsualRank, static_cast<int>(spacing.size()));
  points.areFloats = points.rank == UsualRank && m_SquareBits <= FloatDigits;
  points.stretchBits = BitsIn(Max(pointStarts.back(), mostNodes) * MostInStretch);
  points.coordinates = m_Scratch.Keep<std::byte>(static_cast<std::int64_t>(points.CoordinateBytes()));
  points.stretches = m_Scratch.Keep<std::uint64_t>(mostNodes);
}

template <typename TReal>
void
PointSearch::Build()
{
  const Lists & clusters = m_Points.clusterLists;
  Extents nodeStarts(clusters.count + 1, clusters.total);
  int levels = 0;
  for (std::int64_t set = 0; set < clusters.count; ++set)
  {
    nodeStarts[set + 1] = nodeStarts[set];
    const std::int64_t own = m_ClusterStarts[set + 1] - m_ClusterStarts[set];
    std::int64_t nodes = NodesOnLevel(own, 1);
    for (int level = 1; nodes > 0; nodes = NodesOnLevel(own, ++level))
    {
      nodeStarts[set + 1] += nodes;
      levels = Max(levels, level);
    }
  }

  m_NodeStarts = m_Scratch.Upload(nodeStarts);
  const PointTree<TReal> tree{ m_Points,
                               m_NodeStarts,
                               m_Scratch.Keep<Range<TReal>>(nodeStarts.back() * m_Points.rank) };
  m_Boxes = tree.boxes;
  m_Executor.ForEach(FitClustersTask<TReal>{ tree }, clusters.total);
  for (BuildLevelTask<TReal> task{ tree, 1 }; task.level <= levels; ++task.level)
    m_Executor.ForEach(task, task.FirstItem(clusters.count, clusters.total));
}

void
PointSearch::BuildTrees(int placeBits)
{
  m_Executor.SortLists(
    { m_Points.stretches, m_Points.clusterLists, m_Points.stretchBits, m_Points.stretchBits + placeBits });
  if (m_Points.areFloats)
    Build<float>();
  else
    Build<double>();
}

void
PointSearch::Search(std::int64_t firstTarget, std::int64_t targets, std::uint64_t * squares)
{
  const std::int64_t points = firstTarget == 0 ? m_Points.pointLists.total : targets * m_PointsInFirst;
  const std::int64_t clusters = firstTarget == 0 ? m_Points.clusterLists.total : targets * m_ClusterStarts[1];
  const auto run = [&](auto task)
  {
    task.tree = { m_Points, m_NodeStarts, static_cast<decltype(task.tree.boxes)>(m_Boxes) };
    std::copy(m_Weights.begin(), m_Weights.end(), task.weights);
    task.metric = m_Metric;
    task.byCluster = m_Executor.OwnMemory() == Memory::Host;
    task.firstTarget = firstTarget;
    task.squares = squares;
    const std::int64_t items = task.byCluster ? clusters : points;
    m_Executor.ForEach(task, items, PointEffort * points / items);
  };
  if (m_Points.areFloats)
    run(FindNearestTask<float, UsualRank>{});
  else if (m_Metric.IsSheared())
    run(FindNearestTask<double, UsualRank, true>{});
  else if (m_Points.rank == UsualRank)
    run(FindNearestTask<double, UsualRank>{});
  else
    run(FindNearestTask<double, MaximumRank>{});
}

SortTask
PointSearch::FindSquares(std::uint64_t * squares)
{
  Search(0, 0, squares);
  // The bits of doubles that are not negative sort as the numbers do.
  constexpr int signBit = 63;
  return { squares, m_Points.pointLists, ZeroBits(), signBit };
}

void
PointSearch::FindSquaresFromFirst(std::int64_t firstTarget, std::int64_t targets, std::uint64_t * squares)
{
  Search(firstTarget, targets, squares);
}

int
PointSearch::ZeroBits() const
{
  // The bits of a small whole number end in zeros.
  return DoubleDigits - m_SquareBits;
}
} // namespace gpudistance
