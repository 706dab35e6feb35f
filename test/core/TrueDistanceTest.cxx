// Maps to the surface, and all the maps on sheared grids.
#include "support/BruteForce.h"
#include "support/EnvironmentScope.h"
#include "support/SlantedLabels.h"

#include <algorithm>

namespace gpudistance::test
{
namespace
{
SignedDistanceOptions
ToSurface(std::optional<double> level = {})
{
  return { {}, Boundary::Surface, false, level };
}

/** A small grid with a gantry tilt of 20 degrees, and one voxel set. */
TestImage
TiltedPoint()
{
  TestImage image(PixelType::UInt8, { 9, 31, 9 }, Values(std::size_t{ 9 } * 31 * 9));
  image.Set(4 + 9 * (15 + 31 * 4), 1);
  const double step = std::hypot(2.5, 0.909926);
  image.spacing = { 0.5, 0.5, step };
  image.directions = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0.909926 / step, 2.5 / step } };
  return image;
}

/** Sizes for a few larger cases: several words and bands, many slices, and a column that is too long for a tile. */
Extents
SizeFor(int seed)
{
  const std::vector<Extents> larger{ { 70, 9, 4 }, { 3, 75, 11 }, { 5, 7, 67 }, { 40, 50 }, { 33, 5, 6, 2 } };
  return seed % 29 == 28 ? larger[seed / 29 % larger.size()] : Extents{};
}

class TrueDistances : public RouteTest
{
protected:
  template <typename TOptions>
  static void
  ChooseFinish(Random & random, TOptions & options)
  {
    options.squared = Chance(random, 0.3);
    options.maximumDistance = Chance(random, 0.25) ? 2.2 : Infinity;
    if (Chance(random, 0.3))
      options.emptyValue = 0.5;
  }

  /** Holds a map against the signed squares that brute force has found. A sheared grid takes both of its methods. */
  template <typename TOptions>
  void
  ExpectMap(Report (*map)(const ConstView &, const View &, const TOptions &, const Context &),
            TestImage input,
            const TOptions & options,
            const Values & squares,
            Random & random)
  {
    engine.context.threads = static_cast<unsigned int>(Between(random, 1, 3));
    for (const char * method : { "", "dense" })
    {
      const EnvironmentScope forced("GPUDISTANCE_METHOD", method);
      const bool wide = Chance(random, 0.5);
      TestImage output(
        wide ? PixelType::Float64 : PixelType::Float32, input.HostView().size, Chance(random, 0.4) ? &random : nullptr);
      const Report report =
        map(Placed(input, engine.route.input).view, Placed(output, engine.route.output).view, options, engine.context);
      EXPECT_TRUE(report.warnings.empty());
      EXPECT_TRUE(output.GapsAreUntouched());
      for (std::size_t voxel = 0; voxel < squares.size(); ++voxel)
      {
        const double size = std::min(std::sqrt(std::abs(squares[voxel])), options.maximumDistance);
        const double expected = std::isinf(squares[voxel]) && options.emptyValue
                                  ? *options.emptyValue
                                  : std::copysign(options.squared ? size * size : size, squares[voxel]);
        if (const double found = output.Get(static_cast<std::int64_t>(voxel)); found != expected)
        {
          ASSERT_LE(std::abs(found / expected - 1), wide ? 1e-14 : 1e-6) << "voxel " << voxel << ", method " << method;
        }
      }
    }
  }
};

/** For each voxel, the least square to the voxels that `counts(voxel, other)` accepts. */
template <typename TCounts>
Values
LeastSquares(const SlantedLabels & labels, const TCounts & counts)
{
  Values squares(labels.values.size(), Infinity);
  for (std::int64_t voxel = 0; voxel < Count(labels.size); ++voxel)
    for (std::int64_t other = 0; other < Count(labels.size); ++other)
      if (counts(voxel, other))
        squares[voxel] = std::min(squares[voxel], labels.Square(labels.Offset(voxel, other)));
  return squares;
}

Mask
Chosen(const SlantedLabels & labels)
{
  Mask chosen;
  for (std::int64_t voxel = 0; voxel < Count(labels.size); ++voxel)
    chosen.push_back(labels.IsChosen(voxel));
  return chosen;
}

Values
Signed(Values squares, const Mask & inside, const SignedDistanceOptions & options)
{
  for (std::size_t voxel = 0; voxel < squares.size(); ++voxel)
    squares[voxel] *= inside[voxel] != options.insideIsPositive ? -1 : 1;
  return squares;
}

TEST_P(TrueDistances, TheSurfaceLiesHalfWayOrAtTheLevel)
{
  EXPECT_EQ(engine.Map(Line({ 0, 0, 1, 1, 1, 0, 0 }), ToSurface()), (Values{ 1.5, 0.5, -0.5, -1.5, -0.5, 0.5, 1.5 }));
  const Values grey = engine.Map({ PixelType::Float32, { 4 }, { 0, 0.25, 1, 1 } }, ToSurface(0.5));
  for (int x = 0; x < 4; ++x)
    EXPECT_NEAR(grey[x], 4.0 / 3 - x, 3e-7);
  EXPECT_EQ(engine.Map(Line({ 0, 10, 20 }), ToSurface(10)), (Values{ 1, 0, -1 }));
}

TEST_P(TrueDistances, NanIsOutsideAndACrossingBesideItOrInfinityIsHalfWay)
{
  const Values grey{ std::nan(""), 9, Infinity, -1, 1e308, -1e308, -Infinity, 3 };
  EXPECT_EQ(engine.Map({ PixelType::Float64, { 8 }, grey }, ToSurface(0)),
            (Values{ 0.5, -0.5, -0.5, 0, -0.5, 0.5, 0.5, -0.5 }));
}

TEST_P(TrueDistances, ALevelThatNoVoxelCrossesGivesTheEmptyResult)
{
  EXPECT_EQ(engine.Map({ PixelType::UInt8, { 2, 2 }, { 1, 2, 3, 4 } }, ToSurface(4)), Values(4, Infinity));
  EXPECT_EQ(engine.Map({ PixelType::UInt8, { 2, 2 }, { 1, 2, 3, 4 } }, ToSurface(-1)), Values(4, -Infinity));
  EXPECT_EQ(engine.Map(Line({ 1 }), ToSurface()), Values{ -Infinity });
}

TEST_P(TrueDistances, ALevelIsComparedInTheImagesOwnType)
{
  SignedDistanceOptions options = ToSurface(0.1);
  options.boundary = Boundary::Between;
  EXPECT_EQ(engine.Map({ PixelType::Float32, { 3 }, { 0, 0.1, 0.2 } }, options), (Values{ 2, 1, -1 }));
}

TEST_P(TrueDistances, ABoolIsOneAtEveryLevel)
{
  for (const auto & [level, expected] : { std::pair(0.25, Values{ 0.25, -0.75, -1.75 }), { 1, Values(3, Infinity) } })
  {
    TestImage input = Line({ 0, 255, 1 }), output(PixelType::Float32, { 3 });
    {
      Placed placed(input, engine.route.input);
      placed.view.isBool = true;
      SignedDistance(placed.view, Placed(output, engine.route.output).view, ToSurface(level), engine.context);
    }
    EXPECT_EQ(output.All(), expected);
  }
}

TEST_P(TrueDistances, AGreyImageOnTheHostWithoutALevelGetsAWarning)
{
  TestImage grey(PixelType::Float32, { 3 }, { 1e-6, 0.25, 1 }), output = grey;
  EXPECT_EQ(engine.Run(grey, output, ToSurface()).warnings.size(), engine.route.input == Memory::Host ? 1U : 0U);
  EXPECT_TRUE(engine.Run(grey, output, ToSurface(0.5)).warnings.empty());
}

TEST_P(TrueDistances, BadLevelsAndGridsAreRefused)
{
  const auto refuses = [&](const TestImage & image, const SignedDistanceOptions & options, const char * words)
  { ExpectError<InvalidArgument>([&] { return engine.Map(image, options); }, words); };
  refuses(Line({ 0, 1 }), ToSurface(std::nan("")), "the level is nan");
  SignedDistanceOptions options = ToSurface(0.5);
  options.labels = { 1 };
  refuses(Line({ 0, 1 }), options, "both a level and labels");
  TestImage image(PixelType::UInt8, { 2, 2, 2, 2 });
  image.directions = { { 1, 0 }, { 0.6, 0.8 } };
  refuses(image, {}, "4 spatial axes, and a map of a sheared image takes at most three");
  image = TestImage(PixelType::UInt8, { 2, 2 });
  image.directions = { { 1, 0 }, { 1, 0 } };
  refuses(image, {}, "nearly parallel");
}

TEST_P(TrueDistances, ATiltedGantryIsExact)
{
  const Values map = engine.Map(TiltedPoint());
  EXPECT_NEAR(map[4 + 9 * (0 + 31 * 8)], 10.719230, 1e-5);
  EXPECT_NEAR(map[4 + 9 * (30 + 31 * 8)], 14.969735, 1e-5);
}

TEST_P(TrueDistances, AColumnTooLongForATile)
{
  for (const Extents & size : { Extents{ 3, 30000 }, Extents{ 30000, 3 } })
  {
    Values values(Count(size)), expected;
    for (std::int64_t voxel = 0; voxel < Count(size); ++voxel)
    {
      const auto along = static_cast<double>(Position(voxel, size)[size[0] == 3 ? 1 : 0]);
      values[voxel] = along < 12345 ? 1 : 0;
      expected.push_back(along - 12344.5);
    }
    EXPECT_EQ(engine.Map({ PixelType::UInt8, size, values }, ToSurface()), expected);
  }
}

TEST_P(TrueDistances, SurfacesOfMasksAndOfGreyImagesEqualBruteForce)
{
  for (int seed = 0; seed < CaseCount(240) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(11'000'000 + seed);
    const auto slant = static_cast<Slant>(seed % 4 % 3);
    SlantedLabels labels(random, slant, SizeFor(seed));
    SignedDistanceOptions options = ToSurface();
    labels.ChooseVolume(random, options, slant == Slant::None);
    ChooseFinish(random, options);
    options.insideIsPositive = Chance(random, 0.3);
    Mask inside = Chosen(labels);
    if (Chance(random, 0.5))
    {
      options.labels.clear();
      options.level = OneOf<double>(random, { 0.125, 1, 1.75, 2.875 });
      std::transform(
        labels.values.begin(), labels.values.end(), inside.begin(), [&](double v) { return v > options.level; });
    }
    Values squares(inside.size(), Infinity);
    for (Crossing crossing : labels.Crossings({ inside.begin(), inside.end() }))
    {
      const long double first = labels.values[crossing.voxels[0]], second = labels.values[crossing.voxels[1]];
      crossing.fraction = options.level ? (*options.level - first) / (second - first) : 0.5;
      for (std::int64_t voxel = 0; voxel < Count(labels.size); ++voxel)
        squares[voxel] = std::min(squares[voxel], labels.Square(labels.Offset(voxel, crossing)));
    }
    ExpectMap(SignedDistance, labels.Image(random), options, Signed(squares, inside, options), random);
  }
}

TEST_P(TrueDistances, ShearedMapsEqualBruteForce)
{
  for (int seed = 0; seed < CaseCount(240) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(12'000'000 + seed);
    SlantedLabels labels(random, seed % 2 == 0 ? Slant::Tilt : Slant::Any, SizeFor(seed));
    MapOptions common;
    labels.ChooseVolume(random, common);
    ChooseFinish(random, common);
    const Mask inside = Chosen(labels);
    if (seed % 3 == 0)
    {
      const DistanceOptions options{ common, OneOf<Target>(random, { Target::Foreground, Target::Background }) };
      const auto isSite = [&](std::int64_t, std::int64_t site)
      { return inside[site] == (options.to == Target::Foreground); };
      ExpectMap(Distance, labels.Image(random), options, LeastSquares(labels, isSite), random);
      continue;
    }
    const SignedDistanceOptions options{ common,
                                         seed % 3 == 1 ? Boundary::Contour : Boundary::Between,
                                         Chance(random, 0.3) };
    Space space{ labels.size, {} };
    for (const bool isBatch : labels.isBatch)
      space.weight.push_back(isBatch ? 0 : 1);
    const Mask contour = Contour(space, inside);
    const auto isSite = [&](std::int64_t voxel, std::int64_t site)
    { return options.boundary == Boundary::Contour ? contour[site] : inside[site] != inside[voxel]; };
    ExpectMap(
      SignedDistance, labels.Image(random), options, Signed(LeastSquares(labels, isSite), inside, options), random);
  }
}

/** The least square from a voxel to those that would surround the image, as far out as any can win. */
double
SquareToOutside(const SlantedLabels & labels, std::int64_t voxel)
{
  constexpr std::int64_t furthest = 24;
  Extents around;
  for (std::size_t axis = 0; axis < labels.size.size(); ++axis)
    around.push_back(labels.size[axis] > 1 && !labels.isBatch[axis] ? 2 * furthest + 1 : 1);
  double least = Infinity;
  for (std::int64_t number = 0; number < Count(around); ++number)
  {
    Place offset{};
    bool isOutside = false;
    std::int64_t rest = number;
    for (std::size_t axis = 0; axis < around.size(); rest /= around[axis++])
    {
      const std::int64_t step = rest % around[axis] - around[axis] / 2, at = labels.positions[voxel][axis] + step;
      offset[axis] = static_cast<long double>(step);
      isOutside = isOutside || at < 0 || at >= labels.size[axis];
    }
    least = isOutside ? std::min(least, labels.Square(offset)) : least;
  }
  return least;
}

TEST_P(TrueDistances, ShearedLabelMapsEqualBruteForce)
{
  for (int seed = 0; seed < CaseCount(90) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(13'000'000 + seed);
    const bool blackBorder = seed % 15 < 2;
    const Extents small = seed % 30 < 15 ? Extents{ 3, 4, 3 } : Extents{ 7, 1, 9 };
    SlantedLabels labels(random, seed % 2 == 0 ? Slant::Tilt : Slant::Any, blackBorder ? small : SizeFor(seed));
    LabelDistanceOptions options{ {}, blackBorder };
    labels.ChooseVolume(random, options);
    ChooseFinish(random, options);
    Values squares = LeastSquares(labels,
                                  [&](std::int64_t voxel, std::int64_t other)
                                  { return !labels.IsChosen(voxel) || labels.values[other] != labels.values[voxel]; });
    for (std::int64_t voxel = 0; voxel < Count(labels.size) && blackBorder; ++voxel)
      squares[voxel] = squares[voxel] > 0 ? std::min(squares[voxel], SquareToOutside(labels, voxel)) : 0;
    ExpectMap(LabelDistance, labels.Image(random), options, squares, random);
  }
}

TEST_P(TrueDistances, ShearedFeaturesPointToANearestSite)
{
  for (int seed = 0; seed < CaseCount(120) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(14'000'000 + seed);
    SlantedLabels labels(random, seed % 3 == 0 ? Slant::Any : Slant::Tilt, SizeFor(seed));
    DistanceOptions options;
    labels.ChooseVolume(random, options);
    const auto components = static_cast<std::int64_t>(labels.size.size() - options.batchAxes.size());
    Extents vectors = labels.size;
    vectors.insert(vectors.begin(), components);
    TestImage input = labels.Image(random);
    FeatureImages found{ TestImage(PixelType::Float32, labels.size, &random),
                         TestImage(input.HostView().type, labels.size, &random),
                         TestImage(PixelType::Int64, vectors, &random),
                         TestImage(PixelType::Int32, vectors),
                         Extents(labels.size.size(), -3) };
    engine.Run(input, found, options);
    const Values squares = LeastSquares(labels, [&](std::int64_t, std::int64_t site) { return labels.IsChosen(site); });
    for (std::int64_t voxel = 0; voxel < Count(labels.size) && !HasFailure(); ++voxel)
    {
      const bool isEmpty = std::isinf(squares[voxel]);
      std::int64_t site = 0, stride = 1, component = voxel * components;
      for (std::size_t axis = 0; axis < labels.size.size(); stride *= labels.size[axis++])
      {
        std::int64_t at = labels.positions[voxel][axis];
        if (!labels.isBatch[axis])
        {
          at += static_cast<std::int64_t>(found.offset->Get(component));
          EXPECT_EQ(found.index->Get(component++), at - 3);
          ASSERT_TRUE(isEmpty ? at == -1 : at >= 0 && at < labels.size[axis]);
        }
        site += at * stride;
      }
      EXPECT_EQ(found.label->Get(voxel), isEmpty ? labels.background : labels.values[site]);
      if (isEmpty)
        continue;
      EXPECT_TRUE(labels.IsChosen(site));
      EXPECT_NEAR(labels.Square(labels.Offset(voxel, site)), squares[voxel], 2e-6 * squares[voxel]);
      EXPECT_NEAR(found.distance->Get(voxel), std::sqrt(squares[voxel]), 1e-6 * std::sqrt(squares[voxel]));
    }
  }
}

TEST_P(TrueDistances, FarVoxelsOfALargeTiltedImageEqualBruteForce)
{
  Random random(15'000'000);
  SlantedLabels labels(random, Slant::None, { 45, 90, 24 });
  labels.spacing = { 0.7, 0.7, 2.66 };
  labels.directions[2] = { 0, std::sin(0.35), std::cos(0.35) };
  // A thin slanted plate has many sites that are almost equally near.
  std::vector<std::int64_t> sites;
  for (std::int64_t voxel = 0; voxel < Count(labels.size); ++voxel)
  {
    const Extents & at = labels.positions[voxel];
    labels.values[voxel] = at[0] / 3 == 7 && at[1] > 20 && at[2] < 12 && (at[1] + 2 * at[2]) / 2 == 25 ? 1 : 0;
    if (labels.values[voxel] != 0)
      sites.push_back(voxel);
  }
  Values squares(labels.values.size(), Infinity);
  for (std::int64_t voxel = 0; voxel < Count(labels.size); ++voxel)
    for (const std::int64_t site : sites)
      squares[voxel] = std::min(squares[voxel], labels.Square(labels.Offset(voxel, site)));
  for (int round = 0; round < 2; ++round)
    ExpectMap(Distance, labels.Image(random), DistanceOptions{}, squares, random);
}

GPUDISTANCE_ON_ROUTES(TrueDistances, Cpu, CudaOnHost, CudaOnDevice, CpuOnDevice);
} // namespace
} // namespace gpudistance::test
