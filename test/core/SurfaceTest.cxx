// Dice and the surface metrics.
#include "gpudistance/Surface.h"
#include "support/Surfaces.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

namespace gpudistance::test
{
namespace
{
using Surfaces = SurfaceRouteTest;

TestImage
Stroke(int last)
{
  TestImage image(PixelType::UInt8, { 24, 3 }, Values(72, 0));
  for (int x = 1; x <= last; ++x)
    image.Set(24 + x, 1);
  return image;
}

TEST_P(Surfaces, TwoStrokesHaveTheirKnownFigures)
{
  SurfaceOptions options;
  const SurfaceMetrics row = Compare(Stroke(20), Stroke(10)).at(0);
  EXPECT_DOUBLE_EQ(row.dice, 2.0 / 3);
  EXPECT_EQ(row.hausdorff, 10);
  EXPECT_DOUBLE_EQ(row.hausdorffPercentile, 9.05);
  EXPECT_DOUBLE_EQ(row.assd, 55.0 / 30);
  EXPECT_DOUBLE_EQ(row.surfaceDice, 0.7);
  options.combine = Combine::Pooled;
  EXPECT_DOUBLE_EQ(Compare(Stroke(20), Stroke(10), options).at(0).hausdorffPercentile, 8.55);
  options.combine = Combine::Mean;
  EXPECT_DOUBLE_EQ(Compare(Stroke(20), Stroke(10), options).at(0).hausdorffPercentile, 4.525);
}

TEST_P(Surfaces, AnAbsentLabelIsARow)
{
  const auto rows = Compare(Line({ 1, 0, 2 }), Line({ 3, 0, 2 }));
  ASSERT_EQ(rows.size(), 3U);
  for (const SurfaceMetrics & row : { rows[0], rows[2] })
    EXPECT_EQ((Values{ row.dice, row.surfaceDice, row.hausdorff, row.hausdorffPercentile, row.assd }),
              (Values{ 0, 0, Infinity, Infinity, Infinity }));
  EXPECT_EQ((Values{ rows[1].dice, rows[1].hausdorff }), (Values{ 1, 0 }));

  SurfaceOptions options;
  options.pairs = { { 300, -1 } };
  const SurfaceMetrics row = Compare(Line({ 1 }), Line({ 1 }), options).at(0);
  for (const double figure : { row.dice, row.surfaceDice, row.hausdorff, row.assd, row.predictionToReference.median })
    EXPECT_TRUE(std::isnan(figure));
  EXPECT_TRUE(Compare(Line({ 0, 0 }), Line({ 0, 0 })).empty());
  EXPECT_TRUE(Compare(Line({}), Line({})).empty());
}

TEST_P(Surfaces, ThousandsOfLabelsAreAllFound)
{
  constexpr std::int64_t count = 3000;
  Values reference, prediction;
  for (std::int64_t k = 0; k < count; ++k)
  {
    const auto label = static_cast<double>((k - 1000) * 0x10001 * 2 + 1);
    reference.insert(reference.end(), { label, 0, 0 });
    prediction.insert(prediction.end(), { label, 0, k % 2 == 0 ? label : 0 });
  }
  const auto rows = Compare({ PixelType::Int32, { 30, count / 10 }, reference },
                            { PixelType::Float64, { 30, count / 10 }, prediction });
  ASSERT_EQ(rows.size(), count);
  for (std::int64_t k = 0; k < count; ++k)
  {
    ASSERT_EQ(rows[k].labels.reference, reference[3 * k]);
    ASSERT_EQ(rows[k].hausdorff, k % 2 == 0 ? 2 : 0);
  }
}

TEST_P(Surfaces, BadInputIsRefused)
{
  const auto refuses = [&](const TestImage & prediction, const auto & change, const char * words)
  {
    SurfaceOptions options;
    change(options);
    ExpectError<InvalidArgument>([&] { Compare(Line({ 1, 0 }), prediction, options); }, words);
  };
  const TestImage same = Line({ 1, 0 });
  const auto plain = [](SurfaceOptions &) {};
  // clang-format off
  refuses(same, [](auto & options) { options.percentile = 101; }, "the percentile is 101");
  refuses(same, [](auto & options) { options.percentile = std::nan(""); }, "give 0 to 100");
  refuses(same, [](auto & options) { options.tolerance = Infinity; }, "the tolerance is inf");
  refuses(same, [](auto & options) { options.labelTolerances[4] = -1; }, "the tolerance of label 4 is -1");
  refuses(same, [](auto & options) { options.pairs = { { 1, 0 } }; }, "label 0 is the background");
  refuses(same, [](auto & options) { options.sampling = { 0 }; }, "spacing along x is 0");
  // clang-format on
  refuses(Line({ 1, 0, 0 }), plain, "the reference's size is 2, and the prediction's 3");
  refuses({ PixelType::Float32, { 2 }, { 0.5, 0 } }, plain, "the prediction has the value 0.5");
  refuses({ PixelType::UInt64, { 2 }, { 0x1p63, 0 } }, plain, "does not fit in int64");
}

TEST_P(Surfaces, VoxelsMustLineUpWithinOnePercent)
{
  const auto compare = [&](double origin, double spacing, double turn)
  {
    SurfaceOptions options;
    options.referencePlacement = { { 5, 5 }, { { 1, 0 }, { 0, 1 } } };
    options.predictionPlacement = { { origin, 5 }, { { 1, turn }, { -turn, 1 } } };
    TestImage prediction = Stroke(10);
    prediction.spacing = { spacing, 1 };
    return Compare(Stroke(10), prediction, options).at(0).hausdorff;
  };
  EXPECT_EQ(compare(5.009, 1, 0), 0);
  EXPECT_EQ(compare(7.991, 1.0008, 0.0004), 3);
  ExpectError<InvalidArgument>([&] { compare(5.011, 1, 0); },
                               "prediction: size 24 x 3, spacing 1 x 1, origin (5.011, 5)");
  ExpectError<InvalidArgument>([&] { compare(5, 1.0005, 0); }, "reference:  size 24 x 3, spacing 1 x 1, origin (5, 5)");
  ExpectError<InvalidArgument>([&] { compare(5, 1, 0.0005); }, "do not line up");
  ExpectError<InvalidArgument>([&] { compare(5, 2, 0); }, "for their spacings or directions");
  ExpectError<InvalidArgument>([&] { compare(5.5, 1, 0); }, "for their origins");
  ExpectError<InvalidArgument>([&] { compare(std::nan(""), 1, 0); }, "do not line up");
}

TEST_P(Surfaces, ImagesMayLieApartUnlessNoMemoryCouldSpanThem)
{
  SurfaceOptions options;
  options.referencePlacement = { { 1, 1 }, { { 1, 0 }, { 0, 1 } } };
  options.predictionPlacement = { { 301, 401 }, { { 1, 0 }, { 0, 1 } } };
  EXPECT_EQ(Compare(Stroke(1), Stroke(1), options).at(0).hausdorff, 500);
  options.predictionPlacement->origin = { 30000, -40000 };
  ExpectError<InvalidArgument>([&] { Compare(Stroke(1), Stroke(1), options); }, "one may have lost its origin");
}

using Voxels = std::set<Extents>;

/** The spacing is 0 along the axes that are no direction in space. */
Values
DistancesBetweenSurfaces(const Voxels & from, const Voxels & to, const Values & spacing)
{
  const auto surface = [&](const Voxels & voxels)
  {
    Voxels outer;
    for (const Extents & voxel : voxels)
      for (std::size_t face = 0; face < 2 * voxel.size(); ++face)
      {
        Extents beside = voxel;
        beside[face / 2] += face % 2 == 0 ? 1 : -1;
        if (spacing[face / 2] > 0 && voxels.count(beside) == 0)
          outer.insert(voxel);
      }
    return outer.empty() ? voxels : outer;
  };
  const Voxels targets = surface(to);
  Values distances;
  for (const Extents & a : surface(from))
  {
    double least = Infinity;
    for (const Extents & b : targets)
    {
      double sum = 0;
      for (std::size_t axis = 0; axis < a.size(); ++axis)
        sum += std::pow(static_cast<double>(a[axis] - b[axis]) * spacing[axis], 2);
      least = std::min(least, sum);
    }
    distances.push_back(std::sqrt(least));
  }
  return distances;
}

double
Quantile(Values values, double percent)
{
  std::sort(values.begin(), values.end());
  const double place = percent / 100 * static_cast<double>(values.size() - 1), share = place - std::floor(place);
  return (1 - share) * values[static_cast<std::size_t>(place)] +
         share * values[static_cast<std::size_t>(std::ceil(place))];
}

double
Mean(const Values & values)
{
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

void
ExpectDirected(const DirectedDistances & found, const Values & distances, double percentile)
{
  Values squares;
  const double mean = Mean(distances);
  for (const double distance : distances)
    squares.push_back(std::pow(distance - mean, 2));
  EXPECT_NEAR(found.maximum, Quantile(distances, 100), 1e-11);
  EXPECT_NEAR(found.mean, mean, 1e-11);
  EXPECT_NEAR(found.median, Quantile(distances, 50), 1e-11);
  EXPECT_NEAR(found.standardDeviation, std::sqrt(Mean(squares)), 1e-11);
  EXPECT_NEAR(found.percentile, Quantile(distances, percentile), 1e-11);
}

void
ExpectRow(const SurfaceMetrics & row,
          const Voxels & a,
          const Voxels & b,
          const Values & spacing,
          const SurfaceOptions & options)
{
  EXPECT_EQ(row.referenceVoxels, a.size());
  EXPECT_EQ(row.predictionVoxels, b.size());
  if (a.empty() || b.empty())
    return;
  const auto both = std::count_if(a.begin(), a.end(), [&](const Extents & voxel) { return b.count(voxel) > 0; });
  EXPECT_DOUBLE_EQ(row.dice, 2 * static_cast<double>(both) / static_cast<double>(a.size() + b.size()));

  const Values there = DistancesBetweenSurfaces(a, b, spacing), back = DistancesBetweenSurfaces(b, a, spacing);
  ExpectDirected(row.referenceToPrediction, there, options.percentile);
  ExpectDirected(row.predictionToReference, back, options.percentile);
  Values all = there;
  all.insert(all.end(), back.begin(), back.end());
  const double first = Quantile(there, options.percentile), second = Quantile(back, options.percentile);
  const Values byCombine{ std::max(first, second), Quantile(all, options.percentile), (first + second) / 2 };
  EXPECT_NEAR(row.hausdorff, Quantile(all, 100), 1e-11);
  EXPECT_NEAR(row.hausdorffPercentile, byCombine[static_cast<int>(options.combine)], 1e-11);
  EXPECT_NEAR(row.assd, options.combine == Combine::Mean ? (Mean(there) + Mean(back)) / 2 : Mean(all), 1e-11);
  const double tolerance = row.labels.reference == 3 ? options.labelTolerances.at(3) : options.tolerance;
  for (double & distance : all)
    distance = distance <= tolerance * 1.00001 ? 1 : 0;
  EXPECT_DOUBLE_EQ(row.surfaceDice, Mean(all));
}

TEST_P(Surfaces, RandomImagesEqualBruteForce)
{
  for (int seed = 0; seed < CaseCount(150) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(8'000'000 + seed);
    const RandomLabels reference(random);
    SurfaceOptions options;
    const RandomLabels prediction = RandomPrediction(random, reference, seed % 2 == 0, options);
    const auto background = OneOf<double>(random, { 0, 0, 2 });
    options.background = background;
    options.percentile = OneOf<double>(random, { 0, 33.3, 95, 100 });
    options.combine = static_cast<Combine>(seed % 3);
    options.tolerance = OneOf<double>(random, { 0, 1, 1.8 });
    options.labelTolerances[3] = 3.9;
    options.allAxesAreSpatial = true;
    if (Chance(random, 0.3))
      options.pairs = { { 4, 1 }, { 1, 3 }, { 1, 1 } };
    if (Chance(random, 0.2))
      options.sampling = Values(reference.size.size(), 0.9);
    engine.context.threads = 1 + seed % 4;

    Values spacing = options.sampling.empty() ? reference.spacing : options.sampling;
    for (std::size_t axis = 0; axis < spacing.size(); ++axis)
      if (reference.size[axis] == 1 && std::all_of(prediction.positions.begin(),
                                                   prediction.positions.end(),
                                                   [&](const Extents & at) { return at[axis] == 0; }))
        spacing[axis] = 0;
    std::set<double> left(reference.values.begin(), reference.values.end());
    left.insert(prediction.values.begin(), prediction.values.end());
    left.erase(background);
    const auto rows = Compare(reference.Image(random), prediction.Image(random), options);
    ASSERT_EQ(rows.size(), options.pairs.empty() ? left.size() : options.pairs.size());
    for (const SurfaceMetrics & row : rows)
    {
      const auto voxels = [](const RandomLabels & labels, std::int64_t label)
      {
        Voxels found;
        for (std::size_t voxel = 0; voxel < labels.values.size(); ++voxel)
          if (labels.values[voxel] == static_cast<double>(label))
            found.insert(labels.positions[voxel]);
        return found;
      };
      left.erase(static_cast<double>(row.labels.reference));
      ExpectRow(
        row, voxels(reference, row.labels.reference), voxels(prediction, row.labels.prediction), spacing, options);
    }
    EXPECT_TRUE(left.empty() || !options.pairs.empty());
  }
}

/** Holds every row against brute force, for two images of one size whose axes are all longer than 1. */
void
ExpectRows(const std::vector<SurfaceMetrics> & rows,
           const Extents & size,
           const Values (&images)[2],
           const Values & spacing,
           const SurfaceOptions & options)
{
  std::map<std::int64_t, std::array<Voxels, 2>> labels;
  for (const int side : { 0, 1 })
    for (std::int64_t voxel = 0; voxel < Count(size); ++voxel)
      if (images[side][voxel] != 0)
        labels[static_cast<std::int64_t>(images[side][voxel])][side].insert(Position(voxel, size));
  ASSERT_EQ(rows.size(), labels.size());
  auto row = rows.begin();
  for (const auto & [label, voxels] : labels)
  {
    ASSERT_EQ(row->labels.reference, label);
    ExpectRow(*row++, voxels[0], voxels[1], spacing, options);
  }
}

/** Balls of the labels 1 to 3, which the image's edge may cut, and stray voxels. */
Values
BallsAndStrays(Random & random, const Extents & size)
{
  Values values(Count(size));
  const auto anyVoxel = [&] { return Between(random, 0, Count(size) - 1); };
  for (int ball = 0; ball < 4; ++ball)
  {
    const Extents centre = Position(anyVoxel(), size);
    const std::int64_t square = Between(random, 1, size.size() <= 3 ? 130 : 4), label = Between(random, 1, 3);
    for (std::int64_t voxel = 0; voxel < Count(size); ++voxel)
    {
      std::int64_t left = square, axis = 0;
      for (const std::int64_t at : Position(voxel, size))
      {
        const std::int64_t step = at - centre[axis++];
        left -= step * step;
      }
      values[voxel] = left >= 0 ? static_cast<double>(label) : values[voxel];
    }
  }
  for (auto strays = OneOf<int>(random, { 0, 5, 900 }); strays > 0; --strays)
    values[anyVoxel()] = static_cast<double>(Between(random, 1, 3));
  return values;
}

TEST_P(Surfaces, FarSurfacesAndStrayVoxelsEqualBruteForce)
{
  // The longest sides have squares beyond the whole numbers of a float.
  const std::vector<Extents> sizes{ { 45, 39, 37 }, { 3, 130, 99 },       { 301, 203 },  { 4500, 5, 3 },
                                    { 20001 },      { 7, 5, 6, 3, 5, 4 }, Extents(11, 2) };
  for (int seed = 0; seed < CaseCount(21) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(8'100'000 + seed);
    const Extents & size = sizes[seed % sizes.size()];
    Values spacing(size.size(), 0.05);
    if (seed % 2 != 0)
      std::generate(spacing.begin(), spacing.end(), [&] { return OneOf<double>(random, { 0.01, 0.023, 0.05 }); });
    const Values images[] = { BallsAndStrays(random, size), BallsAndStrays(random, size) };
    const auto image = [&](int side)
    {
      const PixelType type =
        OneOf<PixelType>(random, { PixelType::UInt8, PixelType::Int16, PixelType::Float32, PixelType::Int64 });
      return TestImage(type, size, images[side], Chance(random, 0.5) ? &random : nullptr);
    };
    SurfaceOptions options;
    options.sampling = spacing;
    options.tolerance = options.labelTolerances[3] = 0.21;
    options.allAxesAreSpatial = true;
    engine.context.threads = 1 + seed % 4;
    TestImage reference = image(0);
    ExpectRows(Compare(std::move(reference), image(1), options), size, images, spacing, options);
  }
}

TEST_P(Surfaces, ALargeSurfaceEqualsBruteForce)
{
  Random random(8'400'000);
  const Extents size{ 131, 67, 3 };
  Values images[] = { Values(Count(size), 1), Values(Count(size), 0) };
  for (int stray = 0; stray < 40; ++stray)
    images[1][Between(random, 0, Count(size) - 1)] = 1;
  SurfaceOptions options;
  options.sampling = { 0.3, 0.3, 0.3 };
  const auto rows = Compare({ PixelType::UInt8, size, images[0] }, { PixelType::UInt8, size, images[1] }, options);
  ExpectRows(rows, size, images, options.sampling, options);
}

TEST_P(Surfaces, EveryVoxelMayHaveItsOwnLabel)
{
  Random random(8'200'000);
  const Extents size{ 19, 17, 13 };
  Values images[2];
  for (std::int64_t voxel = 0; voxel < Count(size); ++voxel)
    images[0].push_back(static_cast<double>((voxel - 2000) * 0x100000));
  images[1] = images[0];
  std::shuffle(images[1].begin(), images[1].end(), random);
  ExpectRows(Compare({ PixelType::Int64, size, images[0] }, { PixelType::Float32, size, images[1] }),
             size,
             images,
             { 1, 1, 1 },
             {});
}

TEST_P(Surfaces, ChannelsThatComeLastAreScoredOneByOne)
{
  // The reference's channels are too many for one copy.
  constexpr std::int64_t channels = 5, batch = 2;
  const Extents size{ 21, 18 };
  Random random(8'300'000);
  Values items[channels * batch][2], images[2];
  for (const int side : { 0, 1 })
  {
    for (auto & item : items)
      item[side] = BallsAndStrays(random, size);
    for (std::int64_t k = 0; k < channels * Count(size) * batch; ++k)
      images[side].push_back(
        items[k / (channels * Count(size)) * channels + k % channels][side][k / channels % Count(size)]);
  }
  SurfaceOptions options;
  options.batchAxes = { 0, 3 };
  options.labelTolerances[3] = 2;
  const Extents all{ channels, size[0], size[1], batch };
  const auto rows = Compare({ PixelType::Int64, all, images[0] }, { PixelType::UInt8, all, images[1] }, options);
  for (std::int64_t item = 0; item < channels * batch; ++item)
  {
    std::vector<SurfaceMetrics> own;
    std::copy_if(rows.begin(), rows.end(), std::back_inserter(own), [&](const auto & row) { return row.item == item; });
    ExpectRows(own, size, items[item], { 1, 1 }, options);
  }
}

TEST_P(Surfaces, TheLongestSideIsExact)
{
  const Extents size{ MaximumSide, 2 };
  TestImage reference(PixelType::UInt8, size), prediction(PixelType::UInt8, size);
  for (TestImage * image : { &reference, &prediction })
    std::fill(image->bytes.begin(), image->bytes.end(), 0);
  reference.Set(0, 1);
  prediction.Set(Count(size) - 1, 1);
  SurfaceOptions options;
  options.sampling = { 0.3, 0.3 };
  constexpr auto length = static_cast<double>(MaximumSide - 1);
  EXPECT_EQ(Compare(reference, prediction, options).at(0).hausdorff, std::sqrt(length * length + 1) * 0.3);
}

TEST_P(Surfaces, ThirtyOneAxesAreMeasured)
{
  constexpr int rank = MaximumRank - 1;
  Directions directions(rank, Values(rank));
  for (int axis = 0; axis < rank; ++axis)
    directions[axis][axis] = 1;
  SurfaceOptions options;
  options.allAxesAreSpatial = true;
  options.referencePlacement = options.predictionPlacement = { Values(rank, 1), directions };
  // Each axis is two voxels long in one of the images, and each image has its last voxel set.
  const auto image = [&](int side)
  {
    Extents size;
    for (int axis = 0; axis < rank; ++axis)
      size.push_back(axis % 2 == side ? 2 : 1);
    Values values(Count(size));
    values.back() = 1;
    return TestImage(PixelType::UInt8, size, values);
  };
  EXPECT_EQ(Compare(image(0), image(1), options).at(0).hausdorff, std::sqrt(rank));
}

TEST_P(Surfaces, MemoryFollowsTheSurfaces)
{
  const Extents size{ 200, 200, 200 };
  TestImage image(PixelType::UInt8, size);
  std::fill(image.bytes.begin(), image.bytes.end(), 0);
  image.Set(0, 1);
  image.Set(Count(size) - 1, 1);
  const Placed placed(image, engine.route.backend == Backend::CUDA ? Memory::Device : Memory::Host);
  std::vector<SurfaceMetrics> rows;
  EXPECT_LT(SurfaceDistances(placed.view, placed.view, rows, {}, engine.context).scratchBytes, Count(size) / 64);
}

GPUDISTANCE_ON_ROUTES(Surfaces, Cpu, CudaOnHost, CudaOnDevice, CudaUpwards, CpuOnDevice);
} // namespace
} // namespace gpudistance::test
