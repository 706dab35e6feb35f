// Growing and shrinking labels.
#include "gpudistance/Margin.h"
#include "support/RandomLabels.h"

#include <map>
#include <numeric>
#include <set>

namespace gpudistance::test
{
namespace
{
const Directions Upright{ { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };

MarginOptions
By(const Values & low, const Values & high = {})
{
  MarginOptions options;
  options.margins = { low, high.empty() ? low : high };
  return options;
}

class MarginTest : public RouteTest
{
protected:
  Values
  Move(TestImage input, const MarginOptions & options, Random * scatter = nullptr)
  {
    TestImage output(input.HostView().type, input.HostView().size, scatter);
    Margin(Placed(input, engine.route.input).view, Placed(output, engine.route.output).view, options, engine.context);
    EXPECT_TRUE(output.GapsAreUntouched());
    return output.All();
  }

  /** How many voxels one in the middle of a cube grows to. */
  double
  Grown(const Values & spacing, const Values & margins)
  {
    const Extents size(spacing.size(), 15);
    TestImage input(PixelType::UInt8, size, Values(Count(size), 0));
    input.Set(Count(size) / 2, 1);
    input.spacing = spacing;
    const Values grown = Move(input, By(margins));
    return std::accumulate(grown.begin(), grown.end(), 0.0);
  }
};

TEST_P(MarginTest, ARoundedSpacingStillReachesTheMargin)
{
  EXPECT_EQ(Grown({ 0.6 }, { 3 }), 11);
  EXPECT_EQ(Grown({ 0.6F }, { 3 }), 11);
  EXPECT_EQ(Grown({ 0.7 }, { 2.1 }), 7);
  EXPECT_EQ(Grown({ 1.000009 }, { 1 }), 3);
  EXPECT_EQ(Grown({ 1.000011 }, { 1 }), 1);
}

TEST_P(MarginTest, AMarginForEachAxisMakesAnEllipsoid)
{
  EXPECT_EQ(Grown({ 1, 1, 1 }, { 3, 1, 2 }), 21);
  EXPECT_EQ(Grown({ 1, 1, 1 }, { 0, 2, 0 }), 5);
  EXPECT_EQ(Grown({ 1, 1, 1 }, { 0, 0, 0 }), 1);
  EXPECT_EQ(Grown({ 1, 1 }, { 1e300, 1e-300 }), 15);
}

TEST_P(MarginTest, OtherLabelsAreKeptUnlessOverwritten)
{
  MarginOptions options = By({ 1 });
  options.labels = { 1 };
  EXPECT_EQ(Move(Line({ 0, 0, 1, 2, 2, 0 }), options), (Values{ 0, 1, 1, 2, 2, 0 }));
  options.overwrite = true;
  EXPECT_EQ(Move(Line({ 0, 0, 1, 2, 2, 0 }), options), (Values{ 0, 1, 1, 1, 2, 0 }));
}

TEST_P(MarginTest, TheNamedSideMoves)
{
  EXPECT_EQ(Move(Line({ 0, 1, 1, 1, 1, 0 }), By({ -1 }, { 0 })), (Values{ 0, 0, 1, 1, 1, 0 }));
  EXPECT_EQ(Move(Line({ 0, 0, 0, 1, 0, 0 }), By({ 2 }, { 1 })), (Values{ 0, 1, 1, 1, 1, 0 }));
}

TEST_P(MarginTest, EachLabelShrinksFromItsOwnEdgeAndNotFromTheImages)
{
  EXPECT_EQ(Move(Line({ 1, 1, 1, 2, 2, 2, 0 }), By({ -1 })), (Values{ 1, 1, 0, 0, 2, 0, 0 }));
}

TEST_P(MarginTest, AShellIsTheBandBetweenTheEdges)
{
  MarginOptions options = By({ 1 });
  options.shell = true;
  EXPECT_EQ(Move(Line({ 0, 0, 1, 1, 1, 0, 0 }), options), (Values{ 0, 1, 0, 0, 0, 1, 0 }));
  options.margins = { { -1 }, { -1 } };
  EXPECT_EQ(Move(Line({ 0, 0, 1, 1, 1, 0, 0 }), options), (Values{ 0, 0, 1, 0, 1, 0, 0 }));
}

TEST_P(MarginTest, EachLabelCanHaveItsOwnMargin)
{
  MarginOptions options;
  options.labelMargins = { { 1, { { 1 }, { 1 } } }, { 2, { { 3 }, { 3 } } } };
  EXPECT_EQ(Move(Line({ 0, 1, 0, 0, 0, 0, 0, 2 }), options), (Values{ 1, 1, 1, 0, 2, 2, 2, 2 }));
  // The third voxel is a whole margin from both labels, and the seventh a whole one from 1 but a third from 2.
  EXPECT_EQ(Move(Line({ 3, 1, 0, 0, 0, 2, 0, 1 }), options), (Values{ 3, 1, 1, 2, 2, 2, 2, 1 }));

  const auto refuses = [&](const char * words)
  { ExpectError<InvalidArgument>([&] { Move(Line({ 1 }), options); }, words); };
  options.labelMargins[1].margins = { { -1 }, { -1 } };
  refuses("mixed signs");
  options.labelMargins[1].label = 1.0;
  refuses("label 1 has two margins");
  options.labels = { 1 };
  refuses("give no other labels or margins");
}

TEST_P(MarginTest, BadInputIsRefused)
{
  const auto refuses = [&](const TestImage & input, const MarginOptions & options, const char * words)
  { ExpectError<InvalidArgument>([&] { Move(input, options); }, words); };
  refuses(Line({ 1 }), By({ 1 }, { -1 }), "mixed signs");
  refuses(Line({ 1 }), By({ Infinity }), "a margin is inf");
  refuses(Line({ 1 }), By({ 1, 1 }), "2 low and 2 high margins for 1 axes");
  refuses({ PixelType::Float32, { 2 }, { 0, 0.75 } }, By({ 1 }), "probability map");
  MarginOptions options = By({ 1 });
  options.labels = { 0, 1 };
  refuses(Line({ 1 }), options, "the background value is among the labels");
}

const Margins &
MarginsOf(double label, const MarginOptions & options)
{
  for (const LabelMargins & own : options.labelMargins)
    if (own.label.IsSameAs(label))
      return own.margins;
  return options.margins;
}

/** The values that a voxel may get: more than one where labels tie. */
std::set<double>
BruteForce(const RandomLabels & labels, std::int64_t voxel, const MarginOptions & options, bool grows)
{
  const double own = labels.values[voxel];
  if (!grows && !labels.IsChosen(voxel))
    return { own };
  std::map<double, double> costs;
  double least = Infinity;
  for (std::int64_t other = 0; other < Count(labels.size); ++other)
    if (grows ? labels.IsChosen(other) : labels.values[other] != own)
    {
      double cost = 0;
      for (std::size_t axis = 0; axis < labels.size.size(); ++axis)
        if (const auto steps = static_cast<double>(labels.positions[voxel][axis] - labels.positions[other][axis]);
            steps != 0)
        {
          const Margins & margins = MarginsOf(grows ? labels.values[other] : own, options);
          const double margin = ((steps > 0) == grows ? margins.high : margins.low)[axis];
          cost += labels.isBatch[axis] ? Infinity : std::pow(steps * labels.spacing[axis] / margin, 2);
        }
      double & best = costs.emplace(labels.values[other], cost).first->second;
      best = std::min(best, cost);
      least = std::min(least, cost);
    }

  const bool within = std::sqrt(least) <= 1 + 1e-5;
  if (labels.IsChosen(voxel))
  {
    const bool inBand = !grows && within;
    return { (options.shell ? inBand : !inBand) ? own : labels.background };
  }
  if (!within || (own != labels.background && !options.overwrite))
    return { own };
  std::set<double> nearest;
  for (const auto & [label, cost] : costs)
    if (cost <= least * (1 + 1e-12))
      nearest.insert(label);
  return nearest;
}

TEST_P(MarginTest, RandomImagesEqualBruteForce)
{
  for (int seed = 0; seed < CaseCount(300) && !HasFailure(); ++seed)
  {
    Random random(7'000'000 + seed);
    RandomLabels labels(random);
    MarginOptions options;
    labels.Choose(random, options);
    options.overwrite = Chance(random, 0.3);
    options.shell = Chance(random, 0.3);
    options.allAxesAreSpatial = true;
    const double sign = Chance(random, 0.5) ? 1 : -1;
    const auto any = [&] { return sign * OneOf<double>(random, { 0, 0.5, 1.3, 2, 3, 5, 12, 40 }); };
    const auto anyMargins = [&]
    {
      Margins margins;
      for (std::size_t axis = 0; axis < labels.size.size(); ++axis)
      {
        margins.low.push_back(seed % 3 == 0 && axis > 0 ? margins.low[0] : any());
        margins.high.push_back(seed % 3 == 2 ? any() : margins.low.back());
      }
      return margins;
    };
    options.margins = anyMargins();
    if (Chance(random, 0.3))
    {
      labels.chosen = { 1, 3, 4 };
      options.labelMargins = { { 1.0, options.margins }, { 3.0, anyMargins() }, { 4.0, options.margins } };
      options.labels.clear();
      options.margins = {};
    }
    engine.context.threads = 1 + seed % 4;
    const Values found = Move(labels.Image(random), options, Chance(random, 0.5) ? &random : nullptr);
    for (std::int64_t voxel = 0; voxel < Count(labels.size); ++voxel)
      ASSERT_EQ(BruteForce(labels, voxel, options, sign > 0).count(found[voxel]), 1U)
        << "seed " << seed << ", voxel " << voxel;
  }
}

GPUDISTANCE_ON_ROUTES(MarginTest, Cpu, CudaOnHost, CudaOnDevice, CpuOnDevice);

TEST(MarginSides, GoToTheAxesThatPointTheirWay)
{
  const Values leftRightFrontBackFeetHead{ 1, 2, 3, 4, 5, 6 };
  const ResolvedMargins upright = ResolveMargins(leftRightFrontBackFeetHead, Upright);
  EXPECT_EQ(upright.low, (Values{ 2, 3, 5 }));
  EXPECT_EQ(upright.high, (Values{ 1, 4, 6 }));
  EXPECT_EQ(upright.warning, "");

  // x runs to the back, y to the feet, and z to the right.
  const ResolvedMargins sagittal =
    ResolveMargins(leftRightFrontBackFeetHead, { { 0, 1, 0 }, { 0, 0, -1 }, { -1, 0, 0 } });
  EXPECT_EQ(sagittal.low, (Values{ 3, 6, 1 }));
  EXPECT_EQ(sagittal.high, (Values{ 4, 5, 2 }));
}

TEST(MarginSides, AnObliqueImageGetsAWarning)
{
  const Directions turned{ { 0.5, std::sqrt(0.75), 0 }, { -std::sqrt(0.75), 0.5, 0 }, { 0, 0, 1 } };
  const ResolvedMargins margins = ResolveMargins({ 1, 2, 3, 4, 5, 6 }, turned);
  EXPECT_EQ(margins.high, (Values{ 4, 2, 6 }));
  EXPECT_NE(margins.warning.find("up to 30 degrees"), std::string::npos) << margins.warning;
  EXPECT_EQ(ResolveMargins({ 1, 2, 3 }, turned).warning, "");
}

TEST(MarginSides, CanBeNamedAndSoCanAxes)
{
  const ResolvedMargins sides = ResolveNamedMargins({ { "Left", 5 }, { "inferior", 2 } }, Upright);
  EXPECT_EQ(sides.low, (Values{ 0, 0, 2 }));
  EXPECT_EQ(sides.high, (Values{ 5, 0, 0 }));
  EXPECT_EQ(ResolveNamedMargins({ { "z", 10 }, { "x", 3 } }, Upright).low, (Values{ 3, 0, 10 }));
  const Directions plane{ { 1, 0 }, { 0, 1 } };
  ExpectError<InvalidArgument>([] { ResolveNamedMargins({ { "up", 1 } }, Upright); }, "'up'; name the axes");
  ExpectError<InvalidArgument>(
    [] {
      ResolveNamedMargins({ { "x", 1 }, { "left", 1 } }, Upright);
    },
    "both axes and sides");
  ExpectError<InvalidArgument>([] { ResolveNamedMargins({ { "x", 1 }, { "X", 2 } }, Upright); }, "given twice");
  ExpectError<InvalidArgument>([&] { ResolveNamedMargins({ { "z", 1 } }, plane); }, "the image has 2 axes");
  ExpectError<InvalidArgument>([&] { ResolveNamedMargins({ { "left", 1 } }, plane); }, "sides need three");
}

TEST(MarginSides, AreDisputedByAMirroredOrientation)
{
  EXPECT_TRUE(AgreeOnSides(Upright, { { 0.99, 0.1, 0 }, { -0.1, 0.99, 0 }, { 0, 0, 1 } }));
  EXPECT_FALSE(AgreeOnSides(Upright, { { -1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }));
}

TEST(MarginSides, AreOneOrOneAnAxisOrSix)
{
  EXPECT_EQ(ResolveMargins({ -2 }, Upright).low, (Values{ -2, -2, -2 }));
  EXPECT_EQ(ResolveMargins({ 1, 0, 3 }, Upright).high, (Values{ 1, 0, 3 }));
  ExpectError<InvalidArgument>([] { ResolveMargins({ 1, 2 }, Upright); }, "2 margins for 3 axes");
  ExpectError<InvalidArgument>([] { ResolveMargins(Values(6, 1), { { 1, 0 }, { 0, 1 } }); }, "6 margins for 2 axes");
  ExpectError<InvalidArgument>([] { ResolveMargins({ 1, -1, 0 }, Upright); }, "mixed signs");
}
} // namespace
} // namespace gpudistance::test
