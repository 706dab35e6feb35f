// What an image's axes, labels, units and place mean. Every interface gets these rules from the engine.
#include "gpudistance/Labels.h"
#include "gpudistance/Margin.h"
#include "gpudistance/Surface.h"
#include "gpudistance/Units.h"
#include "support/Route.h"

#include <algorithm>

namespace gpudistance::test
{
namespace
{
using Warnings = std::vector<std::string>;

/** A cube of ones that starts at `first` on every axis that is longer than 1, and `shift` further along the first few.
 */
TestImage
Cube(const Extents & size, std::int64_t first, std::int64_t side, const Extents & shift = {})
{
  TestImage image(PixelType::UInt8, size);
  for (std::int64_t voxel = 0; voxel < Count(size); ++voxel)
  {
    const Extents position = Position(voxel, size);
    bool isInside = true;
    for (std::size_t axis = 0, moved = 0; axis < size.size(); ++axis)
      if (size[axis] > 1)
      {
        const std::int64_t at = position[axis] - first - (moved < shift.size() ? shift[moved++] : 0);
        isInside = isInside && at >= 0 && at < side;
      }
    image.Set(voxel, isInside ? 1 : 0);
  }
  return image;
}

MarginOptions
By(double margin, std::size_t rank = 1)
{
  MarginOptions options;
  options.margins = { Values(rank, margin), Values(rank, margin) };
  return options;
}

class Conventions : public RouteTest
{
protected:
  /** The view of an input, with what the test has said of it. */
  [[nodiscard]] ConstView
  Described(const Placed & placed) const
  {
    ConstView view = placed.view;
    view.isBool = isBool;
    return view;
  }

  std::vector<SurfaceMetrics>
  Compare(TestImage reference, TestImage prediction, const SurfaceOptions & options = {})
  {
    std::vector<SurfaceMetrics> rows;
    const Placed first(reference, engine.route.input), second(prediction, engine.route.input);
    warnings = SurfaceDistances(Described(first), Described(second), rows, options, engine.context).warnings;
    return rows;
  }

  Values
  Move(TestImage input, const MarginOptions & options)
  {
    TestImage output(input.HostView().type, input.HostView().size);
    warnings =
      Margin(
        Described(Placed(input, engine.route.input)), Placed(output, engine.route.output).view, options, engine.context)
        .warnings;
    return output.All();
  }

  template <typename TCall, typename TOptions>
  Values
  Map(const TCall & call, TestImage input, const TOptions & options)
  {
    TestImage output(PixelType::Float32, input.HostView().size);
    warnings =
      call(
        Described(Placed(input, engine.route.input)), Placed(output, engine.route.output).view, options, engine.context)
        .warnings;
    return output.All();
  }

  [[nodiscard]] bool
  Warned(const std::string & words) const
  {
    return warnings.size() == 1 && warnings.front().find(words) != std::string::npos;
  }

  bool isBool = false;
  Warnings warnings;
};

TEST_P(Conventions, AxesOfLengthOneMakeNoSurface)
{
  for (const Extents & size : { Extents{ 20, 20, 20 }, Extents{ 20, 20, 20, 1, 1 }, Extents{ 1, 20, 20, 20, 1 } })
  {
    const SurfaceMetrics row = Compare(Cube(size, 4, 10), Cube({ 20, 20, 20 }, 4, 10, { 2 })).at(0);
    EXPECT_NEAR(row.assd, 0.688525, 1e-6);
    EXPECT_NEAR(row.surfaceDice, 0.721311, 1e-6);
  }
  for (const Extents & size : { Extents{ 64, 64, 1 }, Extents{ 64, 1, 64 }, Extents{ 1, 64, 64 } })
    EXPECT_NEAR(Compare(Cube(size, 10, 40), Cube(size, 10, 40, { 3, 3 })).at(0).assd, 2.902425, 1e-6);
  EXPECT_EQ(Compare(Line({ 1 }), Line({ 1 })).at(0).hausdorff, 0);
}

TEST_P(Conventions, AxesOfLengthOneMakeNoBorder)
{
  const Values depths = Map(LabelDistance, Cube({ 40, 40, 1 }, 0, 40), LabelDistanceOptions{ {}, true });
  EXPECT_EQ(*std::max_element(depths.begin(), depths.end()), 20);
  LabelDistanceOptions options{ {}, true };
  options.emptyValue = -1;
  EXPECT_EQ(Map(LabelDistance, Line({ 1 }), options), Values{ -1 });
}

TEST_P(Conventions, OneSliceIsSolidBesideAnImageThatIsThicker)
{
  SurfaceOptions options;
  const Directions upright{ { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
  options.referencePlacement = options.predictionPlacement = { { 1, 1, 1 }, upright };
  TestImage thick(PixelType::UInt8, { 3, 3, 2 }, Values(18, 0));
  thick.Set(4, 1);
  // All nine voxels are on the surface: the middle one, four at 1 and four at the root of 2.
  const SurfaceMetrics row = Compare(Cube({ 3, 3, 1 }, 0, 3), thick, options).at(0);
  EXPECT_DOUBLE_EQ(row.referenceToPrediction.mean, (4 + 4 * std::sqrt(2.0)) / 9);
}

TEST_P(Conventions, APlaneLinesUpWithASliceInSpace)
{
  const Placement plane{ { 7, 8 }, { { 1, 0 }, { 0, 1 } } };
  const Placement slice{ { 10, 11, 50 }, { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
  SurfaceOptions options;
  options.referencePlacement = plane;
  options.predictionPlacement = slice;
  EXPECT_NEAR(Compare(Cube({ 64, 64 }, 10, 40), Cube({ 64, 64, 1 }, 10, 40), options).at(0).assd, 2.902425, 1e-6);
  std::swap(options.referencePlacement, options.predictionPlacement);
  EXPECT_NEAR(Compare(Cube({ 64, 64, 1 }, 10, 40), Cube({ 64, 64 }, 10, 40), options).at(0).assd, 2.902425, 1e-6);
  ExpectError<InvalidArgument>(
    [&] {
      Compare(Cube({ 4, 4, 2 }, 0, 1), Cube({ 4, 4 }, 0, 1), options);
    },
    "numbers of axes");
}

TEST_P(Conventions, MoreThanThreeAxesMustBeNamed)
{
  for (const Extents & size : { Extents{ 4, 4, 4, 3, 2 }, Extents{ 4, 4, 1, 2 } })
  {
    const TestImage image = Cube(size, 0, 2);
    ExpectError<InvalidArgument>([&] { Compare(image, image); }, "only three can be space");
    MarginOptions options = By(1, size.size());
    ExpectError<InvalidArgument>([&] { Move(image, options); }, "name the others in batchAxes");
    options.allAxesAreSpatial = true;
    EXPECT_EQ(Move(image, options).at(2), 1);
  }
}

TEST_P(Conventions, EachItemOfABatchIsScoredByItself)
{
  Values reference = Cube({ 24, 24 }, 2, 8).All(), prediction = Cube({ 24, 24 }, 12, 8).All();
  const Values first = reference;
  reference.insert(reference.end(), prediction.begin(), prediction.end());
  prediction.insert(prediction.end(), first.begin(), first.end());
  SurfaceOptions options;
  options.batchAxes = { 2 };
  const auto rows =
    Compare({ PixelType::UInt8, { 24, 24, 2 }, reference }, { PixelType::Float32, { 24, 24, 2 }, prediction }, options);
  ASSERT_EQ(rows.size(), 2U);
  for (const std::int64_t item : { 0, 1 })
  {
    EXPECT_EQ(rows[item].item, item);
    EXPECT_NEAR(rows[item].hausdorff, 14.142136, 1e-6);
  }
}

TEST_P(Conventions, ABoolIsZeroOrOneWhateverItsByte)
{
  isBool = true;
  const TestImage mask = Line({ 0, 255, 1, 7, 0, 0 });
  const auto rows = Compare(mask, Line({ 0, 1, 1, 1, 0, 0 }));
  ASSERT_EQ(rows.size(), 1U);
  EXPECT_EQ((Values{ static_cast<double>(rows[0].labels.reference), rows[0].dice, rows[0].hausdorff }),
            (Values{ 1, 1, 0 }));
  EXPECT_EQ(Map(LabelDistance, mask, LabelDistanceOptions{}), (Values{ 0, 1, 2, 1, 0, 0 }));
  MarginOptions margin = By(-1);
  margin.labels = { true };
  EXPECT_EQ(Move(mask, margin), (Values{ 0, 0, 1, 0, 0, 0 }));
  margin = By(1);
  margin.background = true;
  EXPECT_EQ(Move(mask, margin), (Values{ 0, 0, 1, 0, 0, 0 }));

  DistanceOptions options;
  options.labels = { true };
  EXPECT_EQ(Map(Distance, mask, options), (Values{ 1, 0, 0, 0, 1, 2 }));
  options.labels = { true, false };
  EXPECT_EQ(Map(Distance, mask, options), Values(6, 0));
  options.labels = { 255 };
  ExpectError<InvalidArgument>([&] { Map(Distance, mask, options); }, "a bool image cannot hold");
}

TEST_P(Conventions, AFloatNearAWholeNumberIsThatLabel)
{
  for (const PixelType type : { PixelType::Float16, PixelType::Float32, PixelType::Float64 })
  {
    const TestImage scaled(type, { 7 }, { -1e-7, 6.9999999, 7.000001, 7, 2.0235, 2.0235, 1e-6 });
    const auto rows = Compare(scaled, Line({ 0, 7, 7, 7, 2, 2, 0 }));
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ((Values{ rows[0].dice, rows[1].dice }), (Values{ 1, 1 }));
    EXPECT_EQ(Map(LabelDistance, scaled, LabelDistanceOptions{}), (Values{ 0, 1, 2, 1, 1, 1, 0 }));
    MarginOptions options = By(1);
    options.labels = { 2.0235 };
    EXPECT_EQ(Move(scaled, options), (Values{ 0, 7, 7, 7, 2, 2, 2 }));

    TestImage rounded = scaled;
    RoundLabels(Placed(rounded, engine.route.input).view, engine.context);
    EXPECT_EQ(rounded.All(), (Values{ 0, 7, 7, 7, 2, 2, 0 }));
  }
}

TEST_P(Conventions, RoundingLeavesTheInputAloneAndTakesThousandsOfLabels)
{
  Values values, whole;
  for (int label = 1; label <= 3000; ++label)
  {
    values.push_back(label + 0.01);
    whole.push_back(label);
  }
  TestImage input(PixelType::Float64, { 3000 }, values), output = input;
  Margin(Placed(input, engine.route.input).view, Placed(output, engine.route.output).view, By(0), engine.context);
  EXPECT_EQ(input.All(), values);
  EXPECT_EQ(output.All(), whole);
}

TEST_P(Conventions, ValuesThatWereMeantToDifferAreNotRoundedTogether)
{
  const auto refuses = [&](const Values & values, const char * words)
  {
    TestImage image(PixelType::Float64, { static_cast<std::int64_t>(values.size()) }, values);
    ExpectError<InvalidArgument>([&] { Move(image, By(1)); }, words);
    ExpectError<InvalidArgument>([&] { RoundLabels(Placed(image, engine.route.input).view, engine.context); }, words);
    EXPECT_EQ(image.Get(1), values[1]);
  };
  refuses({ 0, 1.0 / 255, 2.0 / 255 }, "the values 0 and 0.007843137, which would both be label 0");
  refuses({ 3, 3.0001 }, "both be label 3");
  refuses({ 0, 1.06 }, "has the value 1.06");
  refuses({ std::nan(""), 1.01 }, "has the value nan");
}

TEST_P(Conventions, AMaskOf255IsLabelOne)
{
  const auto only = [&](const Values & reference, const Values & prediction, const std::vector<LabelPair> & pairs)
  {
    SurfaceOptions options;
    options.pairs = pairs;
    const auto rows = Compare(Line(reference), Line(prediction), options);
    return rows.size() == 1 ? rows[0].dice : -1;
  };
  for (const auto & pairs : std::vector<std::vector<LabelPair>>{ {}, { { 1, 1 } }, { { 255, 255 } } })
  {
    EXPECT_EQ(only({ 0, 255 }, { 0, 1 }, pairs), 1);
    EXPECT_EQ(only({ 0, 1 }, { 0, 255 }, pairs), 1);
  }
  SurfaceOptions options;
  options.labelTolerances[1] = 2;
  EXPECT_EQ(Compare(Line({ 255, 0, 0 }), Line({ 0, 0, 1 }), options).at(0).surfaceDice, 1);
  EXPECT_EQ(only({ 2, 255 }, { 2, 1 }, { { 1, 1 } }), 0);
  // The 255 is not scored twice where the other image has both labels.
  EXPECT_EQ(Compare(Line({ 1, 255 }), Line({ 0, 255 })).at(0).hausdorff, Infinity);
  EXPECT_EQ(Compare(Line({ 0, 255 }), Line({ 1, 255 })).at(0).hausdorff, Infinity);
  // A mask of 1 against an empty mask is a miss, by either name.
  EXPECT_EQ(only({ 0, 0 }, { 0, 1 }, { { 255, 255 } }), 0);
  EXPECT_EQ(only({ 0, 1 }, { 0, 0 }, { { 255, 255 } }), 0);
  EXPECT_EQ(only({ 0, 254 }, { 0, 1 }, {}), -1);
  EXPECT_TRUE(Warned("only the reference has label 254, and only the prediction has label 1"));
}

TEST_P(Conventions, AToleranceHasTheSlackOfAMargin)
{
  const auto surfaceDice = [&](double spacing)
  {
    TestImage reference = Cube({ 24, 24, 24 }, 1, 20);
    reference.spacing = Values(3, spacing);
    return Compare(reference, Cube({ 24, 24, 24 }, 1, 20, { 1 })).at(0).surfaceDice;
  };
  EXPECT_EQ(surfaceDice(1.0000001), 1);
  EXPECT_EQ(surfaceDice(1.000009), 1);
  EXPECT_LT(surfaceDice(1.000011), 0.7);
}

TEST_P(Conventions, TinyVoxelsHaveNoDefaultTolerance)
{
  SurfaceOptions options;
  options.usesDefaultTolerance = true;
  options.millimetresPerUnit = 1e-3;
  options.labelTolerances[2] = 0.5;
  options.sampling = { 0.5 };
  const TestImage reference = Line({ 1, 0, 2, 0, 3 }), prediction = Line({ 0, 1, 0, 2, 0 });
  const auto rows = Compare(reference, prediction, options);
  EXPECT_TRUE(std::isnan(rows.at(0).surfaceDice) && std::isnan(rows.at(2).surfaceDice));
  EXPECT_EQ((Values{ rows[0].hausdorff, rows[1].surfaceDice }), (Values{ 0.5, 1 }));
  EXPECT_TRUE(Warned("no surface Dice"));
  options.sampling = { 900 };
  EXPECT_EQ(Compare(reference, prediction, options).at(0).tolerance, 1000);
  EXPECT_EQ(warnings, Warnings());
}

TEST_P(Conventions, AnImageThatLostItsGeometryIsRefusedUnlessThatIsIgnored)
{
  const Placement kept{ { 40 }, { { 1 } } }, lost{ { 0 }, { { 1 } } };
  for (const double spacing : { 1.0, 2.5 })
    for (const bool referenceLostIt : { false, true })
    {
      TestImage reference = Line({ 1, 0, 0 }), prediction = Line({ 0, 0, 1 });
      reference.spacing = { referenceLostIt ? 1 : spacing };
      prediction.spacing = { referenceLostIt ? spacing : 1 };
      SurfaceOptions options;
      options.referencePlacement = referenceLostIt ? lost : kept;
      options.predictionPlacement = referenceLostIt ? kept : lost;
      ExpectError<InvalidArgument>([&] { Compare(reference, prediction, options); },
                                   "voxel by voxel with ignoreGeometry");
      options.ignoreGeometry = true;
      EXPECT_EQ(Compare(reference, prediction, options).at(0).hausdorff, 2 * spacing);
      EXPECT_EQ(ComparedSpacing(reference.HostView(), prediction.HostView(), options), Values{ spacing });
    }

  SurfaceOptions sameBox;
  sameBox.referencePlacement = lost;
  sameBox.predictionPlacement = { { 2 }, { { -1 } } };
  EXPECT_EQ(Compare(Line({ 1, 0, 0 }), Line({ 0, 0, 1 }), sameBox).at(0).dice, 1);
}

TEST(Placements, OneBoxRatesHigherThanAxesThatRunAlike)
{
  const auto rate = [](double origin, double direction)
  {
    TestImage line = Line({ 1, 0, 0 });
    SurfaceOptions options;
    options.referencePlacement = { { 10 }, { { 1 } } };
    options.predictionPlacement = { { origin }, { { direction } } };
    return RatePlacements(line.HostView(), line.HostView(), options);
  };
  EXPECT_EQ(rate(10, 1), 4);
  EXPECT_EQ(rate(12, -1), 3);
  EXPECT_EQ(rate(11, 1), 2);
  EXPECT_EQ(rate(11, -1), 1);
  EXPECT_EQ(rate(10.5, 1), 0);
}

TEST_P(Conventions, AMarginUnderTheSpacingNamesEachAxisThatCannotMove)
{
  TestImage image = Cube({ 9, 9, 9, 1 }, 4, 1);
  image.spacing = { 1, 2.5, 3, 9 };
  Move(image, By(2, 4));
  EXPECT_TRUE(Warned("moves nothing: 2 along y (spacing 2.5), 2 along z (spacing 3)")) << warnings.at(0);
  Move(image, By(3, 4));
  EXPECT_EQ(warnings, Warnings());
  Move(image, By(0, 4));
  EXPECT_EQ(warnings, Warnings());
}

TEST_P(Conventions, AMarginThatPassesTheEdgeNeedsPadding)
{
  TestImage image(PixelType::Float32, { 70, 5, 1 }, Values(350, 0));
  image.Set(70 + 66, 1);
  image.Set(3 * 70 + 40, 2);
  MarginOptions options;
  options.margins = { { 40, 1, 9 }, { 3, 1, 9 } };
  const auto padding = [&]
  { return PaddingForMargin(Placed(image, engine.route.input).view, options, engine.context); };
  Move(image, options);
  EXPECT_EQ(warnings, Warnings());
  EXPECT_EQ(padding().high, (Extents{ 0, 0, 0 }));

  options.margins = { { 42, 1, 9 }, { 4.5, 1.9, 9 } };
  Move(image, options);
  // Data on the device is not waited for.
  EXPECT_EQ(Warned("cut off at the image's edge along x; pad"), engine.route.input == Memory::Host);
  EXPECT_EQ(padding().low, (Extents{ 2, 0, 0 }));
  EXPECT_EQ(padding().high, (Extents{ 1, 0, 0 }));
  options.labels = { 1 };
  EXPECT_EQ(padding().low, (Extents{ 0, 0, 0 }));
}

GPUDISTANCE_ON_ROUTES(Conventions, Cpu, CudaOnHost, CudaOnDevice, CpuOnDevice);

TEST(Axes, AListMayLeaveOutThoseOfLengthOne)
{
  using Axes = std::vector<int>;
  EXPECT_EQ(AxesFor(3, { 5, 1, 5 }), (Axes{ 0, 1, 2 }));
  EXPECT_EQ(AxesFor(2, { 5, 1, 5 }), (Axes{ 0, 2 }));
  EXPECT_EQ(AxesFor(3, { 1, 1, 1, 5, 5 }), (Axes{ 2, 3, 4 }));
  EXPECT_EQ(AxesFor(3, { 1, 5, 5, 1 }), std::nullopt);
  EXPECT_EQ(AxesFor(2, { 5, 5, 5 }), std::nullopt);
  EXPECT_EQ(AxesFor(4, { 5, 5, 5 }), std::nullopt);
}

TEST(Units, AreReadInTheirUsualSpellings)
{
  for (const char * micron : { "um", "\xc2\xb5m", "\xce\xbcm", "Microns", "micrometre" })
    EXPECT_EQ(MillimetresIn(micron), 1e-3) << micron;
  EXPECT_EQ(MillimetresIn("\xc3\x85"), 1e-7);
  EXPECT_EQ(MillimetresIn("meters"), 1000);
  for (const char * other : { "", "s", "ms", "pixel", "in inch" })
    EXPECT_EQ(MillimetresIn(other), std::nullopt) << other;
  EXPECT_EQ(UnitName(1e-3), "um");
  EXPECT_EQ(UnitName(2), "");
}
} // namespace
} // namespace gpudistance::test
