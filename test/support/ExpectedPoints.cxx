#include "support/ExpectedPoints.h"
#include "support/Surfaces.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace gpudistance::test
{
namespace
{
using Voxels = std::set<Extents>;

/** Orders indices with the first axis running fastest. */
struct ByLastAxis
{
  bool
  operator()(const Values & a, const Values & b) const
  {
    return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
  }
};

/** Each point's weight, which is NaN where it has no simple formula. */
using Surface = std::map<Values, double, ByLastAxis>;

struct SharedGrid
{
  TrueGrid grid;
  /** The largest relative error of a distance, and whether equal distances have equal bits. */
  double error;
  bool hasExactTies;
  /** The axes that are directions in space. */
  std::vector<int> axes;
  Voxels ignored;
};

Surface
OuterVoxels(const Voxels & voxels, const SharedGrid & space)
{
  Surface surface;
  for (const Extents & voxel : voxels)
    for (const int axis : space.axes)
      for (const int step : { -1, 1 })
      {
        Extents beside = voxel;
        beside[axis] += step;
        if (voxels.count(beside) + space.ignored.count(beside) == 0)
          surface[Values(voxel.begin(), voxel.end())] = 1;
      }
  return surface;
}

/** The area of a cell in which the surface is one flat piece, given how many of its edges it cuts along each axis, and
 * towards which side of that axis it faces. */
double
FlatArea(const Values & cuts, const Values & sides, const SharedGrid & space)
{
  const double edges = std::accumulate(cuts.begin(), cuts.end(), 0.0);
  const auto crossed = std::count_if(cuts.begin(), cuts.end(), [](double count) { return count > 0; });
  const double faces = space.grid.AreaOfFaces(space.axes, sides);
  if (crossed == 1)
    return faces;
  if (sides.size() == 2)
    return faces * edges / 4;
  if (edges <= 4)
    return faces / (edges == 3 ? 8 : 2);
  return std::nan("");
}

Surface
MixedCorners(const Voxels & voxels, const SharedGrid & space)
{
  const int rank = static_cast<int>(space.axes.size());
  const auto moved = [&](Extents place, int along, int step)
  {
    for (int k = 0; k < rank; ++k)
      place[space.axes[k]] += std::int64_t{ step } * (along >> k & 1);
    return place;
  };
  Voxels cells;
  for (const Extents & voxel : voxels)
    for (int along = 0; along < 1 << rank; ++along)
      cells.insert(moved(voxel, along, -1));

  Surface surface;
  for (const Extents & first : cells)
  {
    std::vector<bool> inside;
    std::size_t ignored = 0;
    for (int along = 0; along < 1 << rank; ++along)
    {
      inside.push_back(voxels.count(moved(first, along, 1)) > 0);
      ignored += space.ignored.count(moved(first, along, 1));
    }
    Values corner(first.begin(), first.end()), cuts(rank), sides(rank);
    for (int k = 0; k < rank; ++k)
    {
      corner[space.axes[k]] += 0.5;
      for (int along = 0; along < 1 << rank; ++along)
        if (inside[along] && !inside[along ^ 1 << k])
        {
          ++cuts[k];
          sides[k] = (along >> k & 1) != 0 ? -1 : 1;
        }
    }
    if (ignored == 0 && cuts != Values(rank))
      surface[corner] = FlatArea(cuts, sides, space);
  }
  return surface;
}

void
ExpectPoints(const SurfacePoints & found, const Surface & own, const Surface & other, const SharedGrid & space)
{
  ASSERT_EQ(found.distances.size(), own.size());
  Values indices;
  std::size_t point = 0;
  for (const auto & [a, weight] : own)
  {
    double least = Infinity;
    for (const auto & b : other)
      least = std::min(least, space.grid.Between(a, b.first));
    ASSERT_TRUE(found.distances[point] == least || std::abs(found.distances[point] - least) < space.error * least)
      << found.distances[point] - least << " off " << least;
    ASSERT_FALSE(std::abs(found.weights.at(point++) - weight) > 1e-12);
    indices.insert(indices.end(), a.begin(), a.end());
  }
  EXPECT_EQ(found.indices, indices);
}

/** Distances with their weights, in ascending order. */
struct Samples : std::multimap<double, double>
{
  Samples(std::initializer_list<const SurfacePoints *> sets)
  {
    for (const SurfacePoints * points : sets)
      for (std::size_t k = 0; k < points->distances.size(); ++k)
        emplace(points->distances[k], points->weights[k]);
  }

  template <typename TFunction>
  [[nodiscard]] double
  Sum(const TFunction & function) const
  {
    long double sum = 0;
    for (const auto & [distance, weight] : *this)
      sum += function(distance) * weight;
    return static_cast<double>(sum);
  }

  [[nodiscard]] double
  Area() const
  {
    return Sum([](double) { return 1; });
  }

  [[nodiscard]] double
  Mean() const
  {
    return Sum([](double distance) { return distance; }) / Area();
  }

  [[nodiscard]] double
  ShareUpTo(double limit) const
  {
    return Sum([&](double distance) { return distance <= limit ? 1 : 0; }) / Area();
  }

  [[nodiscard]] double
  FirstToReach(double percent) const
  {
    long double left = Area() * (percent / 100 - 1e-12);
    return std::find_if(begin(), end(), [&](const auto & sample) { return (left -= sample.second) <= 0; })->first;
  }
};

/** Where the spacing is equal, so are the bits of equal distances, and the place must be the first. */
void
ExpectPlace(const SurfaceMetrics & row, bool isFirst)
{
  const std::size_t rank = row.hausdorffIndex.size();
  bool isFound = false;
  for (const SurfacePoints * points : { &row.referencePoints, &row.predictionPoints })
    for (std::size_t k = 0; k < points->distances.size() && !isFound; ++k)
      if (points->distances[k] > row.hausdorff - 1e-11)
      {
        isFound = row.hausdorffIsOnPrediction == (points == &row.predictionPoints) &&
                  Values(&points->indices[k * rank], &points->indices[k * rank] + rank) == row.hausdorffIndex;
        ASSERT_TRUE(isFound || !isFirst);
      }
  EXPECT_TRUE(isFound && rank > 0);
}

void
ExpectRow(const SurfaceMetrics & row,
          const Voxels & a,
          const Voxels & b,
          const SharedGrid & space,
          const SurfaceOptions & options)
{
  const auto ours = static_cast<double>(a.size()), theirs = static_cast<double>(b.size());
  const auto both = static_cast<double>(std::count_if(a.begin(), a.end(), [&](auto & at) { return b.count(at) > 0; }));
  ExpectSame(row.dice, 2 * both / (ours + theirs));
  ExpectSame(row.iou, both / (ours + theirs - both));
  ExpectSame(row.precision, b.empty() && !a.empty() ? 0 : both / theirs);
  ExpectSame(row.recall, a.empty() && !b.empty() ? 0 : both / ours);

  const bool byArea = options.weighting == Weighting::Area;
  const auto surfaceOf = byArea ? MixedCorners : OuterVoxels;
  const Surface there = surfaceOf(a, space), back = surfaceOf(b, space);
  ExpectPoints(row.referencePoints, there, back, space);
  ExpectPoints(row.predictionPoints, back, there, space);
  if (byArea)
  {
    EXPECT_NEAR(row.referenceArea, Samples{ &row.referencePoints }.Area(), 1e-8);
    EXPECT_NEAR(row.predictionArea, Samples{ &row.predictionPoints }.Area(), 1e-8);
  }
  if (there.empty() || back.empty())
  {
    const bool isMissed = (a.empty() && !back.empty()) || (b.empty() && !there.empty());
    ExpectSame(row.hausdorff, isMissed ? Infinity : std::nan(""));
    ExpectSame(row.surfaceDice, isMissed ? 0 : std::nan(""));
    EXPECT_TRUE(row.hausdorffIndex.empty());
    return;
  }
  ExpectFiguresOfPoints(row, options);
  ExpectPlace(row, space.hasExactTies);
}

Voxels
VoxelsOf(const RandomLabels & image, const std::vector<std::int64_t> & labels, const Voxels & ignored)
{
  Voxels found;
  for (std::size_t voxel = 0; voxel < image.values.size(); ++voxel)
    if (std::count(labels.begin(), labels.end(), image.values[voxel]) > 0 && ignored.count(image.positions[voxel]) == 0)
      found.insert(image.positions[voxel]);
  return found;
}
} // namespace

void
ExpectSame(double found, double expected)
{
  EXPECT_TRUE(found == expected || (std::isnan(found) && std::isnan(expected))) << found << " is not " << expected;
}

void
ExpectFiguresOfPoints(const SurfaceMetrics & row, const SurfaceOptions & options)
{
  const Samples there{ &row.referencePoints }, back{ &row.predictionPoints };
  const Samples all{ &row.referencePoints, &row.predictionPoints };
  EXPECT_EQ(row.hausdorff, all.rbegin()->first);
  EXPECT_NEAR(row.assd, options.combine == Combine::Mean ? (there.Mean() + back.Mean()) / 2 : all.Mean(), 1e-10);
  EXPECT_NEAR(row.surfaceDice, all.ShareUpTo(row.tolerance * 1.00001), 1e-12);
  ASSERT_EQ(row.furtherSurfaceDices.size(), options.furtherTolerances.size());
  for (std::size_t k = 0; k < row.furtherSurfaceDices.size(); ++k)
    EXPECT_NEAR(row.furtherSurfaceDices[k], all.ShareUpTo(options.furtherTolerances[k] * 1.00001), 1e-12);
  if (options.weighting != Weighting::Area)
    return;

  for (const auto & [found, samples] :
       { std::pair(row.referenceToPrediction, there), { row.predictionToReference, back } })
  {
    const double mean = samples.Mean();
    const double variance = samples.Sum([&](double d) { return std::pow(d - mean, 2); }) / samples.Area();
    EXPECT_NEAR(found.mean, mean, 1e-10);
    EXPECT_NEAR(found.standardDeviation, std::sqrt(variance), 1e-10);
    EXPECT_EQ(found.median, samples.FirstToReach(50));
    EXPECT_EQ(found.percentile, samples.FirstToReach(options.percentile));
  }
  const double first = there.FirstToReach(options.percentile), second = back.FirstToReach(options.percentile);
  const Values byCombine{ std::max(first, second), all.FirstToReach(options.percentile), (first + second) / 2 };
  EXPECT_EQ(row.hausdorffPercentile, byCombine[static_cast<int>(options.combine)]);
}

void
ExpectRowsAndPoints(const std::vector<SurfaceMetrics> & rows,
                    const RandomLabels & reference,
                    const RandomLabels & prediction,
                    const SurfaceOptions & options,
                    bool isSheared)
{
  const Values & spacing = reference.spacing;
  SharedGrid space{ TrueGrid(spacing, options.referencePlacement),
                    options.weighting == Weighting::Area && !isSheared ? 2e-14 : 1e-14,
                    !isSheared && std::set<double>(spacing.begin(), spacing.end()).size() == 1,
                    {},
                    options.ignoredLabel ? VoxelsOf(reference, { *options.ignoredLabel }, {}) : Voxels{} };
  for (int axis = 0; axis < static_cast<int>(reference.size.size()); ++axis)
    if (const auto leaves = [&](const Extents & at) { return at[axis] != 0; };
        reference.size[axis] > 1 || std::any_of(prediction.positions.begin(), prediction.positions.end(), leaves))
      space.axes.push_back(axis);
  if (space.axes.empty())
    space.axes = { 0 };

  std::vector<LabelRegion> expected;
  for (std::int64_t label = 1; label <= 4 && options.pairs.empty() && options.regions.empty(); ++label)
    if (label != options.ignoredLabel &&
        VoxelsOf(reference, { label }, {}).size() + VoxelsOf(prediction, { label }, space.ignored).size() > 0)
      expected.push_back({ "", { label } });
  for (const LabelPair & pair : options.pairs)
    expected.push_back({ "", { pair.reference }, { pair.prediction } });
  expected.insert(expected.end(), options.regions.begin(), options.regions.end());
  ASSERT_EQ(rows.size(), expected.size());
  for (std::size_t k = 0; k < rows.size(); ++k)
  {
    const LabelRegion & one = expected[k];
    EXPECT_EQ(rows[k].region, one.name);
    EXPECT_EQ(rows[k].labels.reference, one.name.empty() ? one.labels[0] : 0);
    EXPECT_EQ(rows[k].tolerance, one.tolerance.value_or(options.tolerance));
    ExpectRow(rows[k],
              VoxelsOf(reference, one.labels, space.ignored),
              VoxelsOf(prediction, one.predictionLabels.empty() ? one.labels : one.predictionLabels, space.ignored),
              space,
              options);
  }
}
} // namespace gpudistance::test
