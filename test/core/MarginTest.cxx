// Growing and shrinking labels.
#include "gpudistance/Margin.h"
#include "support/EnvironmentScope.h"
#include "support/RandomLabels.h"

#include <map>
#include <numeric>
#include <set>

namespace gpudistance::test
{
namespace
{
/** The empty name leaves the choice to the estimate. */
constexpr const char * Methods[] = { "", "sparse", "dense" };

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

TEST_P(MarginTest, LabelsThatOneDoubleWouldHoldHaveTheirOwnMargins)
{
  constexpr std::int64_t first = std::int64_t{ 1 } << 62, second = first + 1;
  using Labels = std::vector<std::int64_t>;
  const Labels input{ 0, first, 0, 0, 0, 0, second };
  Labels output(input.size());
  MarginOptions options;
  options.labelMargins = { { first, { { 1 }, { 1 } } }, { second, { { 2 }, { 2 } } } };
  const auto move = [&] { Margin({ input.data(), { 7 } }, { output.data(), { 7 } }, options, engine.context); };
  move();
  EXPECT_EQ(output, (Labels{ first, first, first, 0, second, second, second }));
  options.labelMargins[1].label = std::uint64_t{ first };
  ExpectError<InvalidArgument>(move, "label 4611686018427387904 has two margins");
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
    options.allAxesAreSpatial = true;
    const bool grows = labels.ChooseMargins(random, seed % 3, options);
    engine.context.threads = 1 + seed % 4;
    std::map<std::string, Values> found;
    for (const char * method : Methods)
    {
      const EnvironmentScope forced("GPUDISTANCE_METHOD", method);
      found[method] = Move(labels.Image(random), options, Chance(random, 0.5) ? &random : nullptr);
    }
    for (std::int64_t voxel = 0; voxel < Count(labels.size); ++voxel)
    {
      const std::set<double> allowed = BruteForce(labels, voxel, options, grows);
      for (const auto & [method, values] : found)
        ASSERT_EQ(allowed.count(values[voxel]), 1U) << "seed " << seed << ", voxel " << voxel << ", method " << method;
    }
  }
}

/** Three axes with a few small boxes of labels, which may touch the edges, and much empty space between them. */
struct Scene
{
  explicit Scene(Random & random)
    : size{ OneOf<std::int64_t>(random, { 31, 128, 129, 200, 256, 300, 397 }),
            OneOf<std::int64_t>(random, { 1, 8, 17, 45 }),
            OneOf<std::int64_t>(random, { 1, 3, 16, 27 }) }
    , values(Count(size), Chance(random, 0.8) ? 0 : 1)
  {
    const auto labels = OneOf<std::int64_t>(random, { 1, 2, 4 });
    for (auto boxes = Between(random, 0, 7); boxes > 0; --boxes)
    {
      const Extents middle = Position(Between(random, 0, Count(size) - 1), size);
      const std::int64_t reach = Between(random, 0, 4), value = Between(random, boxes == 2 ? 0 : 1, labels);
      Around(middle,
             { 5 * reach, reach, reach },
             [&](std::int64_t voxel, const Extents &) { values[voxel] = static_cast<double>(value); });
    }
  }

  /** Calls `visit(voxel, step)` for each voxel of a box around `middle`. */
  template <typename TVisit>
  void
  Around(const Extents & middle, const Extents & reach, const TVisit & visit) const
  {
    Extents step(3), first(3), last(3);
    for (int axis = 0; axis < 3; ++axis)
    {
      first[axis] = -std::min(reach[axis], middle[axis]);
      last[axis] = std::min(reach[axis], size[axis] - 1 - middle[axis]);
    }
    for (step[2] = first[2]; step[2] <= last[2]; ++step[2])
      for (step[1] = first[1]; step[1] <= last[1]; ++step[1])
        for (step[0] = first[0]; step[0] <= last[0]; ++step[0])
          visit(((middle[2] + step[2]) * size[1] + middle[1] + step[1]) * size[0] + middle[0] + step[0], step);
  }

  /** Stamps the margin around each voxel that has a neighbour of another value, in the order of the linear index. The
   * margins must be whole numbers that divide 720, which makes the costs exact. Counts the voxels whose label is in
   * doubt as -1. */
  [[nodiscard]] Values
  Moved(const MarginOptions & options, bool grows, bool hasTieRule) const
  {
    const auto isChosen = [&](double value) { return options.labels.empty() ? value != 0 : value == 1; };
    Extents reach(3);
    for (int axis = 0; axis < 3; ++axis)
      reach[axis] = std::llround(std::max(std::abs(options.margins.low[axis]), std::abs(options.margins.high[axis])));
    Values moved = values, least(values.size(), Infinity);
    for (std::int64_t site = 0; site < Count(size); ++site)
    {
      const Extents position = Position(site, size);
      bool isInner = true;
      Around(position,
             { 1, 1, 1 },
             [&](std::int64_t voxel, const Extents &) { isInner = isInner && values[voxel] == values[site]; });
      if (isInner || (grows && !isChosen(values[site])))
        continue;
      Around(position,
             reach,
             [&](std::int64_t voxel, const Extents & step)
             {
               double cost = 0;
               for (int axis = 0; axis < 3; ++axis)
               {
                 const double margin = ((step[axis] > 0) == grows ? options.margins.high : options.margins.low)[axis];
                 const double length = step[axis] == 0 ? 0 : static_cast<double>(720 * step[axis]) / margin;
                 cost += length * length;
               }
               if (std::sqrt(cost) > 720 * (1 + 1e-5) || values[voxel] == values[site])
                 return;
               if (!grows && isChosen(values[voxel]))
                 moved[voxel] = 0;
               else if (grows && values[voxel] == 0 && cost < least[voxel])
                 std::tie(moved[voxel], least[voxel]) = std::pair(values[site], cost);
               else if (cost == least[voxel] && moved[voxel] != values[site] && !hasTieRule)
                 moved[voxel] = -1;
             });
    }
    return moved;
  }

  Extents size;
  Values values;
};

TEST_P(MarginTest, WideImagesWithEmptySpaceEqualBruteForceByEachMethod)
{
  for (int seed = 0; seed < CaseCount(60) && !HasFailure(); ++seed)
  {
    Random random(8'000'000 + seed);
    const Scene scene(random);
    const bool grows = seed % 2 == 0, isBall = seed % 3 == 0;
    const auto any = [&](bool isLong) {
      return (grows ? 1 : -1) * OneOf(random, isLong ? Values{ 0, 1, 3, 9, 36, 60, 72 } : Values{ 0, 1, 2, 5, 9 });
    };
    const Values low = isBall ? Values(3, any(false)) : Values{ any(true), any(false), any(false) };
    MarginOptions options = By(low, seed % 3 == 2 ? Values{ any(true), any(false), any(false) } : low);
    options.labels.assign(Chance(random, 0.3) ? 1 : 0, 1);
    const Values expected = scene.Moved(options, grows, isBall);
    const auto type =
      OneOf<PixelType>(random, { PixelType::UInt8, PixelType::Int16, PixelType::Float32, PixelType::Int64 });
    for (const char * method : Methods)
    {
      const EnvironmentScope forced("GPUDISTANCE_METHOD", method);
      const Values found = Move({ type, scene.size, scene.values }, options, seed % 5 < 2 ? &random : nullptr);
      for (std::size_t voxel = 0; voxel < found.size(); ++voxel)
        ASSERT_TRUE(expected[voxel] < 0 ? found[voxel] > 0 : found[voxel] == expected[voxel])
          << "seed " << seed << ", voxel " << voxel << ", method " << method << ": " << found[voxel];
    }
  }
}

TEST_P(MarginTest, TiesDoNotDependOnTheOrderInMemory)
{
  for (int seed = 0; seed < CaseCount(40) && !HasFailure(); ++seed)
  {
    Random random(9'000'000 + seed);
    const RandomLabels labels(random, { 20, 17, 18 });
    const Values low{ 3, OneOf<double>(random, { 3, 5 }), 3 }, high{ 3, low[1], OneOf<double>(random, { 3, 5 }) };
    const EnvironmentScope forced("GPUDISTANCE_METHOD", Methods[seed % 3]);
    const TestImage image(PixelType::UInt8, labels.size, labels.values);
    EXPECT_EQ(Move(image, By(low, high), &random), Move(image, By(low, high))) << "seed " << seed;
  }
}

TEST_P(MarginTest, AStepAtTheVeryEdgeOfTheMarginCountsAlikeByEachMethod)
{
  // The step (3, 4) is 1e-9 inside the margin, and then as far outside. Float32 could not tell the two apart.
  const double length = std::hypot(3 * 1.1, 4 * 0.9) / (1 + 1e-5);
  for (const char * method : Methods)
  {
    const EnvironmentScope forced("GPUDISTANCE_METHOD", method);
    EXPECT_EQ(Grown({ 1.1, 0.9 }, Values(2, length + 1e-9)) - Grown({ 1.1, 0.9 }, Values(2, length - 1e-9)), 4);
  }
}

TEST_P(MarginTest, ANarrowMarginOfAMaskNeedsUnderHalfAByteAVoxel)
{
  const Extents size{ 256, 200, 200 };
  TestImage mask(PixelType::UInt8, size), moved(PixelType::UInt8, size);
  std::fill(mask.bytes.begin(), mask.bytes.end(), 0);
  mask.Set(Count(size) / 2, 1);
  // A GPU also holds copies of images that are on the host, as the CPU does of those on the device.
  const double copies = (engine.route.backend == Backend::CPU) == (engine.route.input == Memory::Host) ? 0 : 2;
  for (const double margin : { 19, -19 })
  {
    MarginOptions options = By(Values(3, margin));
    options.labels = { 1 };
    const Report report =
      Margin(Placed(mask, engine.route.input).view, Placed(moved, engine.route.output).view, options, engine.context);
    EXPECT_LT(static_cast<double>(report.scratchBytes) / static_cast<double>(Count(size)), copies + 0.5);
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
