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
                         const std::vector<double> & spacing)
  : m_Executor(executor)
  , m_ClusterStarts(clusterStarts)
  , m_Unit(*std::min_element(spacing.begin(), spacing.end()))
  , m_SquareBits(DoubleDigits)
{
  std::uint64_t largestSquare = 0;
  for (std::size_t axis = 0; axis < spacing.size(); ++axis)
  {
    m_Weights.push_back(std::pow(spacing[axis] / m_Unit, 2));
    largestSquare += spans[axis] * spans[axis];
  }
  if (*std::max_element(spacing.begin(), spacing.end()) == m_Unit)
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
  const auto allocate = [&](std::size_t bytes) { return m_Scratch.emplace_back(executor.Allocate(bytes)).get(); };
  points.coordinates = allocate(points.CoordinateBytes());
  points.stretches = static_cast<std::uint64_t *>(allocate(mostNodes * sizeof(*points.stretches)));
}

template <typename TReal, int VRank>
void
PointSearch::Search(std::uint64_t * squares)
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

  Workspace workspace(m_Executor);
  const PointTree<TReal> tree{ m_Points,
                               workspace.Upload(nodeStarts),
                               workspace.Keep<Range<TReal>>(nodeStarts.back() * m_Points.rank) };
  m_Executor.ForEach(FitClustersTask<TReal>{ tree }, clusters.total);
  for (BuildLevelTask<TReal> task{ tree, 1 }; task.level <= levels; ++task.level)
    m_Executor.ForEach(task, task.FirstItem(clusters.count, clusters.total));

  FindNearestTask<TReal, VRank> task{ tree, {}, m_Executor.OwnMemory() == Memory::Host, squares };
  std::copy(m_Weights.begin(), m_Weights.end(), task.weights);
  const std::int64_t points = m_Points.pointLists.total, items = task.byCluster ? clusters.total : points;
  m_Executor.ForEach(task, items, PointEffort * points / items);
}

SortTask
PointSearch::FindSquares(int placeBits, std::uint64_t * squares)
{
  m_Executor.SortLists(
    { m_Points.stretches, m_Points.clusterLists, m_Points.stretchBits, m_Points.stretchBits + placeBits });
  if (m_Points.areFloats)
    Search<float, UsualRank>(squares);
  else if (m_Points.rank == UsualRank)
    Search<double, UsualRank>(squares);
  else
    Search<double, MaximumRank>(squares);

  // The bits of doubles that are not negative sort as the numbers do, and those of small whole numbers end in zeros.
  constexpr int signBit = 63;
  return { squares, m_Points.pointLists, DoubleDigits - m_SquareBits, signBit };
}
} // namespace gpudistance
