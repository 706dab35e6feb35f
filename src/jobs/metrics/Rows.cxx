#include "jobs/metrics/Rows.h"

namespace gpudistance
{
namespace
{
double
Share(double part, double whole)
{
  return whole > 0 ? part / whole : NotANumber;
}
} // namespace

RowWriter::RowWriter(const ImagePair & images, const SurfaceOptions & options)
  : m_Images(images)
  , m_Options(options)
{
  const auto [start, size] = images.Box();
  m_Numbering.rank = static_cast<int>(size.size());
  for (int axis = 0; axis < m_Numbering.rank; ++axis)
  {
    m_Numbering.low[axis] = start[axis];
    m_Numbering.size[axis] = size[axis] + (options.weighting == Weighting::Area ? 1 : 0);
  }
}

void
RowWriter::AppendIndex(std::uint64_t number, std::vector<double> & indices) const
{
  const std::size_t first = indices.size();
  indices.insert(indices.end(), m_Images.itemIndex.begin(), m_Images.itemIndex.end());
  const double shift = m_Options.weighting == Weighting::Area ? -0.5 : 0;
  for (int axis = 0; axis < m_Numbering.rank; ++axis)
    if (const std::size_t at = first + m_Images.axes[axis]; at < indices.size())
      indices[at] = static_cast<double>(m_Numbering.Coordinate(number, axis)) + shift;
}

void
RowWriter::Finish(const PairSummary & summary,
                  const bool (&hasPoints)[2],
                  const double * surfaceDices,
                  SurfaceMetrics & row) const
{
  const auto both = static_cast<double>(summary.tally.overlap);
  const auto ours = static_cast<double>(row.referenceVoxels), theirs = static_cast<double>(row.predictionVoxels);
  row.percentile = m_Options.percentile;
  row.dice = Share(2 * both, ours + theirs);
  row.iou = Share(both, ours + theirs - both);
  row.precision = both > 0 ? both / theirs : row.dice;
  row.recall = both > 0 ? both / ours : row.dice;
  row.referenceMillilitres = ours * m_Images.voxelMillilitres;
  row.predictionMillilitres = theirs * m_Images.voxelMillilitres;
  const bool byArea = m_Options.weighting == Weighting::Area;
  row.referenceArea = byArea ? summary.weights[0] : NotANumber;
  row.predictionArea = byArea ? summary.weights[1] : NotANumber;

  const std::size_t further = m_Options.furtherTolerances.size();
  if (hasPoints[0] && hasPoints[1])
  {
    const DirectedDistances &there = summary.directed[0], &back = summary.directed[1];
    const auto [a, b] = summary.weights;
    const Combine combine = m_Options.combine;
    row.referenceToPrediction = there;
    row.predictionToReference = back;
    row.hausdorff = Max(there.maximum, back.maximum);
    row.hausdorffPercentile = combine == Combine::Max      ? Max(there.percentile, back.percentile)
                              : combine == Combine::Pooled ? summary.pooled
                                                           : (there.percentile + back.percentile) / 2;
    row.assd = combine == Combine::Mean ? (there.mean + back.mean) / 2 : (there.mean * a + back.mean * b) / (a + b);
    row.surfaceDice = summary.surfaceDice;
    row.furtherSurfaceDices.assign(surfaceDices, surfaceDices + further);
    const std::uint64_t furthest = ~summary.tally.notFurthest;
    row.hausdorffIsOnPrediction = (furthest & PointNumbering::OnPrediction) != 0;
    AppendIndex(furthest & ~PointNumbering::OnPrediction, row.hausdorffIndex);
  }
  else
  {
    const bool isMissed = (hasPoints[0] && theirs == 0) || (hasPoints[1] && ours == 0);
    const double distance = isMissed ? std::numeric_limits<double>::infinity() : NotANumber;
    row.hausdorff = row.hausdorffPercentile = row.assd = distance;
    row.referenceToPrediction = row.predictionToReference = { distance, distance, distance, distance, distance };
    row.surfaceDice = isMissed ? 0 : NotANumber;
    row.furtherSurfaceDices.assign(further, row.surfaceDice);
  }
  if (std::isnan(row.tolerance))
    row.surfaceDice = NotANumber;
}

SurfacePoints
RowWriter::ListPoints(const Points & points,
                      std::int64_t begin,
                      std::int64_t end,
                      const std::function<double(std::int64_t)> & distanceOf,
                      const std::function<double(std::int64_t)> & weightOf) const
{
  std::vector<std::pair<std::uint64_t, std::int64_t>> numbered;
  numbered.reserve(end - begin);
  for (std::int64_t point = begin; point < end; ++point)
    numbered.emplace_back(m_Numbering.NumberOf(points, point), point);
  std::sort(numbered.begin(), numbered.end());

  SurfacePoints listed;
  listed.indices.reserve(numbered.size() * m_Images.itemIndex.size());
  listed.distances.reserve(numbered.size());
  listed.weights.reserve(numbered.size());
  for (const auto & [number, point] : numbered)
  {
    AppendIndex(number, listed.indices);
    listed.distances.push_back(distanceOf(point));
    listed.weights.push_back(weightOf(point));
  }
  return listed;
}
} // namespace gpudistance
