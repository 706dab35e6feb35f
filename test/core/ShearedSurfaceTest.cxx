// The surface metrics on grids whose axes are not perpendicular.
#include "support/ExpectedPoints.h"
#include "support/Surfaces.h"

namespace gpudistance::test
{
namespace
{
/** A gantry tilt of 20 degrees. */
const double Tilt = std::acos(-1.0) / 9;
const Directions Upright{ { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
const Directions Tilted{ { 1, 0, 0 }, { 0, 1, 0 }, { 0, std::sin(Tilt), std::cos(Tilt) } };
const Values TiltedSpacing{ 0.5, 0.5, 2.5 / std::cos(Tilt) };

class ShearedSurfaces : public SurfaceRouteTest
{
protected:
  /** Returns the Hausdorff distance between the voxels (4, 15, 4) and (4, y, 8). Each image has a spacing and
   * directions. The call must give no warning. */
  double
  Apart(int y,
        const std::pair<Values, Directions> & reference,
        const std::pair<Values, Directions> & prediction,
        const SurfaceOptions & options = {})
  {
    const Extents size{ 9, 31, 9 };
    TestImage one(PixelType::UInt8, size, Values(Count(size))), other = one;
    one.Set(4 + 9 * (15 + 31 * 4), 1);
    other.Set(4 + 9 * (y + 31 * 8), 1);
    Placed a(one, engine.route.input), b(other, engine.route.output);
    std::tie(a.view.spacing, a.view.directions) = reference;
    std::tie(b.view.spacing, b.view.directions) = prediction;
    std::vector<SurfaceMetrics> rows;
    EXPECT_EQ(SurfaceDistances(a.view, b.view, rows, options, engine.context).warnings, std::vector<std::string>());
    return rows.at(0).hausdorff;
  }

  const std::pair<Values, Directions> tilted{ TiltedSpacing, Tilted };
};

TEST_P(ShearedSurfaces, RandomImagesEqualBruteForce)
{
  const std::vector<Extents> sizes{ { 16, 12, 12 }, { 9, 14, 15 }, { 64, 40 }, { 33, 17, 3 } };
  for (int seed = 0; seed < CaseCount(120) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(8'800'000 + seed);
    Extents size(Between(random, 2, 3));
    for (std::int64_t & side : size)
      side = Between(random, 1, size.size() == 2 ? 20 : 8);
    const RandomLabels reference(random, seed % 15 == 0 ? sizes[seed / 15 % sizes.size()] : size);
    SurfaceOptions options;
    const RandomLabels prediction = RandomPrediction(random, reference, Chance(random, 0.5), options);
    ShearPlacements(random, reference.size.size(), options);
    options.weighting = Chance(random, 0.5) ? Weighting::Area : Weighting::Voxels;
    options.listsPoints = true;
    if (Chance(random, 0.2))
      options.regions = { { "whole", { 1, 2, 3 } } };
    TestImage image = reference.Image(random);
    const auto rows = Compare(std::move(image), prediction.Image(random), options);
    ExpectRowsAndPoints(rows, reference, prediction, options, true);
  }
}

TEST_P(ShearedSurfaces, ATiltedGantryGivesTheTrueDistances)
{
  EXPECT_NEAR(Apart(0, tilted, tilted), 10.719230, 1e-6);
  EXPECT_NEAR(Apart(30, tilted, tilted), 14.969735, 1e-6);
}

TEST_P(ShearedSurfaces, ASamplingKeepsTheAngles)
{
  SurfaceOptions options;
  options.sampling = TiltedSpacing;
  EXPECT_NEAR(Apart(0, { { 3, 2, 1 }, Tilted }, { { 3, 2, 1 }, Tilted }, options), 10.719230, 1e-6);
  EXPECT_NEAR(Apart(0, { {}, Tilted }, {}, options), 10.719230, 1e-6);
}

TEST_P(ShearedSurfaces, TheShearCanBeIgnored)
{
  SurfaceOptions options;
  options.sampling = { 1, 1, 1 };
  options.ignoresShear = true;
  EXPECT_DOUBLE_EQ(Apart(0, tilted, tilted, options), std::hypot(15, 4));
}

TEST_P(ShearedSurfaces, TheAnglesComeWithTheSpacing)
{
  EXPECT_NEAR(Apart(0, tilted, {}), 10.719230, 1e-6);
  EXPECT_NEAR(Apart(0, {}, tilted), 10.719230, 1e-6);

  const Placement kept{ { 5, 5, 5 }, Tilted }, lost{ { 0, 0, 0 }, Upright };
  const auto ignoring =
    [&](const Placement & reference, const Values & own, const Placement & other, const Values & its)
  {
    SurfaceOptions options;
    options.ignoreGeometry = true;
    options.referencePlacement = reference;
    options.predictionPlacement = other;
    return Apart(0, { own, {} }, { its, {} }, options);
  };
  const Values ones{ 1, 1, 1 };
  EXPECT_NEAR(ignoring(kept, TiltedSpacing, lost, ones), 10.719230, 1e-6);
  EXPECT_NEAR(ignoring(lost, ones, kept, TiltedSpacing), 10.719230, 1e-6);
  EXPECT_DOUBLE_EQ(ignoring({ { 1, 1, 1 }, Upright }, ones, kept, TiltedSpacing), std::hypot(15, 4));
  EXPECT_NEAR(ignoring({ lost.origin, Tilted }, ones, lost, ones),
              std::hypot(15 - 4 * std::sin(Tilt), 4 * std::cos(Tilt)),
              1e-13);
}

/** Brute force has no formula for the corners whose surface is bent. */
TEST_P(ShearedSurfaces, EveryCornersAreaIsTheSameInEachOrderAndSenseOfTheAxes)
{
  Random random(8'900'000);
  const Extents size{ 14, 14, 14 };
  Values values(Count(size)), turned = values;
  for (std::int64_t voxel = 0; voxel < Count(size); ++voxel)
    values[voxel] = Chance(random, 0.5) ? 1 : 0;
  SurfaceOptions options;
  options.weighting = Weighting::Area;
  options.sampling = { 0.7, 1.1, 1.9 };
  ShearPlacements(random, 3, options);
  const auto area = [&](const Values & pixels, const SurfaceOptions & chosen)
  {
    const TestImage image(PixelType::UInt8, size, pixels);
    return Compare(image, image, chosen).at(0).referenceArea;
  };
  for (int turn = 0; turn < 3; ++turn)
  {
    // One axis is flipped, and swapped with the next.
    const int next = (turn + 1) % 3;
    for (std::int64_t voxel = 0; voxel < Count(size); ++voxel)
    {
      Extents at = Position(voxel, size);
      at[turn] = size[turn] - 1 - at[turn];
      std::swap(at[turn], at[next]);
      turned[at[0] + size[0] * (at[1] + size[1] * at[2])] = values[voxel];
    }
    SurfaceOptions other = options;
    Directions & directions = other.referencePlacement->directions;
    for (double & part : directions[turn])
      part = -part;
    std::swap(directions[turn], directions[next]);
    std::swap(other.sampling[turn], other.sampling[next]);
    other.predictionPlacement = other.referencePlacement;
    EXPECT_NEAR(area(turned, other) / area(values, options), 1, 1e-13);
  }
}

TEST_P(ShearedSurfaces, OnlyTheSpatialAxesAnglesCount)
{
  const TestImage image(PixelType::UInt8, { 2, 2, 2, 2 }, Values(16, 1));
  SurfaceOptions options;
  options.referencePlacement =
    options.predictionPlacement = { Values(4), { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0.6, 0.8 } } };
  options.allAxesAreSpatial = true;
  ExpectError<InvalidArgument>([&] { Compare(image, image, options); }, "sheared and has 4 spatial axes");
  options.batchAxes = { 3 };
  EXPECT_EQ(Compare(image, image, options).at(1).referenceMillilitres, 0.008);
}

GPUDISTANCE_ON_MAIN_ROUTES(ShearedSurfaces);
} // namespace
} // namespace gpudistance::test
