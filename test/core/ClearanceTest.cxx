// The clearance between structures, held against brute force and known answers.
#include "gpudistance/Clearance.h"
#include "support/BruteClearance.h"
#include "support/Surfaces.h"

#include <algorithm>
#include <map>
#include <set>

namespace gpudistance::test
{
namespace
{
using Rows = std::vector<ClearanceRow>;

class Clearances : public RouteTest
{
protected:
  Rows
  Measure(TestImage image, const ClearanceOptions & options = {})
  {
    Rows rows(1);
    report = Clearance(Placed(image, engine.route.input).view, rows, options, engine.context);
    return rows;
  }

  Rows
  MeasureTo(TestImage image, TestImage other, const ClearanceOptions & options = {})
  {
    Rows rows(1);
    report = Clearance(
      Placed(image, engine.route.input).view, Placed(other, engine.route.output).view, rows, options, engine.context);
    return rows;
  }

  Report report;
};

std::vector<std::int64_t>
LabelsOf(const RandomLabels & image)
{
  std::set<double> values(image.values.begin(), image.values.end());
  values.erase(0);
  return { values.begin(), values.end() };
}

TEST_P(Clearances, RandomImagesEqualBruteForce)
{
  const std::vector<Extents> sizes{ { 16, 12, 12 }, { 9, 14, 15 }, { 64, 40 }, { 33, 17, 3 } };
  std::size_t checked = 0;
  for (int seed = 0; seed < CaseCount(300) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(9'300'000 + seed);
    Extents size(Between(random, 1, 3));
    for (std::int64_t & side : size)
      side = Between(random, 1, Extents{ 150, 20, 9 }[size.size() - 1]);
    const RandomLabels image(random, seed % 25 == 0 ? sizes[seed / 25 % sizes.size()] : size);
    const bool isAlone = seed % 3 == 0;
    SurfaceOptions grids;
    const RandomLabels other = isAlone ? image : RandomPrediction(random, image, Chance(random, 0.6), grids);
    if (Chance(random, 0.5))
      ShearPlacements(random, image.size.size(), grids);
    if (LabelsOf(image).empty())
      continue;

    ClearanceOptions options;
    options.label = OneOf(random, LabelsOf(image));
    options.placement = grids.referencePlacement;
    options.otherPlacement = grids.predictionPlacement;
    options.inside = Chance(random, 0.5);
    options.margin = OneOf<std::optional<double>>(random, { std::nullopt, 0, 1, 2.6 });
    options.quantiles = OneOf<Values>(random, { {}, { 0.5 }, { 1, 0, 0.25, 0.9 } });
    std::vector<std::int64_t> labels = LabelsOf(other);
    if (isAlone)
      labels.erase(std::find(labels.begin(), labels.end(), options.label));
    if (!labels.empty() && Chance(random, 0.3))
      labels = options.labels = { labels.back(), labels.front() };
    engine.context.threads = 1 + seed % 4;

    const TestImage pixels = image.Image(random);
    const Rows rows = isAlone ? Measure(pixels, options) : MeasureTo(pixels, other.Image(random), options);
    ASSERT_EQ(rows.size(), labels.size());
    const BruteClearance expected(image, other, options);
    const auto isOfEdge = [](const std::string & text) { return text.find("uncropped") != std::string::npos; };
    EXPECT_EQ(std::any_of(report.warnings.begin(), report.warnings.end(), isOfEdge),
              options.inside && expected.IsCutOff(rows));
    for (std::size_t k = 0; k < rows.size(); ++k, ++checked)
    {
      ASSERT_EQ(rows[k].label, labels[k]);
      expected.Expect(rows[k]);
    }
  }
  EXPECT_GT(checked, static_cast<std::size_t>(CaseCount(300)));
}

TEST_P(Clearances, TouchingLabelsHaveNoneAndTheEdgeIsNoSurface)
{
  ClearanceOptions options;
  options.sampling = { 2 };
  const Rows rows = Measure(Line({ 1, 1, 2, 0, 0, 3 }), options);
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ((Values{ rows[0].distance, rows[0].index.at(0), rows[0].otherIndex.at(0) }), (Values{ 0, 1.5, 1.5 }));
  EXPECT_EQ((Values{ rows[1].distance, rows[1].index.at(0), rows[1].otherIndex.at(0) }), (Values{ 6, 1.5, 4.5 }));
  EXPECT_EQ(rows[1].signedQuantiles.at(2).distance, 6);
  EXPECT_FALSE(std::signbit(rows[0].signedMinimum));
  EXPECT_TRUE(report.warnings.empty());
}

TEST_P(Clearances, AnAblationMarginIsPositiveInsideTheZone)
{
  ClearanceOptions options;
  options.inside = true;
  options.margin = 2;
  const TestImage tumour = Line({ 0, 0, 0, 1, 1, 0, 0, 0, 0 });
  const ClearanceRow covered = MeasureTo(tumour, Line({ 0, 0, 1, 1, 1, 1, 1, 1, 0 }), options).at(0);
  EXPECT_EQ((Values{ covered.distance, covered.signedMinimum, covered.shareUnderMargin }), (Values{ 0, 1, 0.5 }));
  EXPECT_EQ(covered.overlapVoxels, 2);
  const ClearanceRow missed = MeasureTo(tumour, Line({ 1, 1, 1, 1, 0, 0, 0, 0, 0 }), options).at(0);
  EXPECT_EQ((Values{ missed.signedMinimum, missed.signedMinimumIndex.at(0) }), (Values{ -1, 4.5 }));
}

TEST_P(Clearances, MasksThatAreCroppedToTheirObjectsKeepTheirMargin)
{
  // An image that holds the voxels `from` to `to` along each axis, of a cube that lacks its last corner.
  const auto cube = [](int low, int high, int from, int to)
  {
    const int side = to - from + 1;
    TestImage image(PixelType::UInt8, Extents(3, side), Values(Count(Extents(3, side))));
    for (int voxel = 0; voxel < side * side * side; ++voxel)
    {
      const auto [least, most] = std::minmax({ voxel % side, voxel / side % side, voxel / side / side });
      image.Set(voxel, from + least >= low && from + most <= high && from + least < high ? 1 : 0);
    }
    return image;
  };
  const auto placed = [](double first) {
    return Placement{ Values(3, 20 + first), { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
  };
  const auto figures = [](const ClearanceRow & row) {
    return Values{ row.signedMinimum, row.signedQuantiles.at(1).distance, row.shareUnderMargin };
  };
  for (const int zone : { 1, 4, 5 })
  {
    ClearanceOptions options;
    options.inside = true;
    options.margin = 3;
    const ClearanceRow whole = MeasureTo(cube(4, 7, 0, 11), cube(zone, 10, 0, 11), options).at(0);
    options.placement = placed(4);
    options.otherPlacement = placed(zone);
    ClearanceRow cropped = MeasureTo(cube(4, 7, 4, 7), cube(zone, 10, zone, 10), options).at(0);
    EXPECT_TRUE(report.warnings.empty());
    EXPECT_EQ(figures(cropped), figures(whole));
    for (double & index : cropped.signedMinimumIndex)
      index += 4;
    EXPECT_EQ(cropped.signedMinimumIndex, whole.signedMinimumIndex);

    // With background on one of its sides, the tumour's image does not show that it was cropped.
    MeasureTo(cube(4, 7, 4, 8), cube(zone, 10, zone, 10), options);
    EXPECT_NE(report.warnings.at(0).find("the margin there is unknown"), std::string::npos);
  }
}

TEST_P(Clearances, ADistanceThatRoundingLeavesShortOfTheMarginIsNotUnderIt)
{
  ClearanceOptions options;
  options.margin = 3;
  options.sampling = { 0.9999999 };
  EXPECT_EQ(Measure(Line({ 1, 0, 0, 0, 2 }), options).at(0).shareUnderMargin, 0);
  options.sampling = { 0.9999 };
  EXPECT_EQ(Measure(Line({ 1, 0, 0, 0, 2 }), options).at(0).shareUnderMargin, 1);
}

TEST_P(Clearances, TheOverlapHasAVolumeWithThreeAxesAndAUnit)
{
  const TestImage block(PixelType::UInt8, { 2, 2, 2 }, { 1, 1, 1, 1, 0, 0, 0, 0 });
  ClearanceOptions options;
  options.sampling = { 0.5, 2, 5 };
  options.millimetresPerUnit = 10;
  options.placement = options.otherPlacement = { { 1, 1, 1 }, { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0.6, 0.8 } } };
  EXPECT_DOUBLE_EQ(MeasureTo(block, block, options).at(0).overlapMillilitres, 16);
  EXPECT_TRUE(std::isnan(MeasureTo(Line({ 1, 0 }), Line({ 1, 0 })).at(0).overlapMillilitres));
}

TEST_P(Clearances, AStructureThatFillsTheImageHasNoSurface)
{
  ClearanceOptions options;
  options.margin = 1;
  const ClearanceRow from = MeasureTo(Line({ 1, 1, 1 }), Line({ 0, 2, 0 }), options).at(0);
  EXPECT_EQ(from.distance, 0);
  EXPECT_TRUE(std::isnan(from.signedQuantiles.at(0).distance) && std::isnan(from.shareUnderMargin));
  const ClearanceRow to = MeasureTo(Line({ 0, 1, 0 }), Line({ 2, 2, 2 }), options).at(0);
  EXPECT_EQ((Values{ to.distance, to.signedQuantiles.at(0).distance, to.shareUnderMargin }),
            (Values{ 0, -Infinity, 1 }));
  EXPECT_EQ(MeasureTo(Line({ 1 }), Line({ 1 })).at(0).overlapVoxels, 1);
}

TEST_P(Clearances, WithoutAnotherLabelThereIsAWarningAndNoRow)
{
  EXPECT_TRUE(Measure(Line({ 0, 1 })).empty());
  EXPECT_NE(report.warnings.at(0).find("no label but 1"), std::string::npos);
  EXPECT_TRUE(MeasureTo(Line({ 0, 1 }), Line({ 0, 0 })).empty());
  EXPECT_NE(report.warnings.at(0).find("the other image has no labels"), std::string::npos);
}

TEST_P(Clearances, EachItemOfABatchIsMeasuredByItself)
{
  ClearanceOptions options;
  options.batchAxes = { 0 };
  const Rows rows = Measure({ PixelType::UInt8, { 2, 4 }, { 1, 1, 0, 0, 2, 0, 0, 3 } }, options);
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ((Extents{ rows[0].item, rows[0].label, rows[1].item, rows[1].label }), (Extents{ 0, 2, 1, 3 }));
  EXPECT_EQ((Values{ rows[0].distance, rows[1].distance }), (Values{ 1, 2 }));
  EXPECT_EQ(rows[1].otherIndex, (Values{ 1, 2.5 }));
  ExpectError<InvalidArgument>(
    [&] {
      Measure({ PixelType::UInt8, { 2, 2 }, { 1, 2, 0, 0 } }, options);
    },
    "not in the image's item 1, which has 2");
  ExpectError<InvalidArgument>(
    [&] {
      Measure({ PixelType::UInt8, Extents(5, 2), Values(32, 1) }, options);
    },
    "4 spatial axes");
}

/** A straight edge of 4000 crossings, and in each of the further rows a label that lies as far off as its number. */
TestImage
Stripes(int labels)
{
  const Extents size{ 4000, labels + 1 };
  TestImage image(PixelType::UInt16, size, Values(Count(size)));
  for (int x = 0; x < size[0]; ++x)
    image.Set(x, 9999);
  for (int label = 1; label <= labels; ++label)
    image.Set(label * size[0] + label, label);
  return image;
}

TEST_P(Clearances, ThousandsOfLabelsTakeNoMoreScratchThanHundreds)
{
  ClearanceOptions options;
  options.label = 9999;
  options.quantiles = { 1 };
  Measure(Stripes(550), options);
  const std::size_t few = report.scratchBytes;
  const Rows rows = Measure(Stripes(1700), options);
  ASSERT_EQ(rows.size(), 1700U);
  for (const ClearanceRow & row : rows)
  {
    const auto at = static_cast<double>(row.label);
    ASSERT_EQ(row.distance, at - 1);
    ASSERT_EQ(row.otherIndex, (Values{ at, at - 0.5 }));
    ASSERT_DOUBLE_EQ(row.signedQuantiles.at(0).distance,
                     std::min(std::hypot(3999 - at, at - 1), std::hypot(3998.5 - at, at - 0.5)));
  }
  // The image itself may be copied to the GPU.
  EXPECT_LT(report.scratchBytes, few * 3 / 2);
}

TEST_P(Clearances, ProgressRisesAndACancelLeavesTheRowsAlone)
{
  ClearanceOptions options;
  options.label = 9999;
  TestImage image = Stripes(600);
  Values reported;
  engine.context.progress = [&](double done)
  {
    reported.push_back(done);
    return done < 0.5;
  };
  Rows rows(3);
  EXPECT_THROW(Clearance(Placed(image, engine.route.input).view, rows, options, engine.context), Cancelled);
  EXPECT_EQ(rows.size(), 3U);
  EXPECT_TRUE(std::is_sorted(reported.begin(), reported.end()));
  EXPECT_LT(reported.back(), 0.95);
}

TEST_P(Clearances, BadInputIsRefused)
{
  const auto refuses = [&](const auto & change, const char * words)
  {
    ClearanceOptions options;
    change(options);
    ExpectError<InvalidArgument>([&] { Measure(Line({ 1, 0, 2 }), options); }, words);
  };
  // clang-format off
  refuses([](auto & options) { options.label = 300; }, "label 300 is not in the image, which has 1, 2");
  refuses([](auto & options) { options.labels = { 2, 3 }; }, "label 3 is not in the image");
  refuses([](auto & options) { options.labels = { 1 }; }, "label 1 is the one to measure from");
  refuses([](auto & options) { options.label = 0; }, "label 0 is the background");
  refuses([](auto & options) { options.margin = -1; }, "the margin is -1");
  refuses([](auto & options) { options.margin = Infinity; }, "the margin is inf");
  refuses([](auto & options) { options.quantiles = { 95 }; }, "a quantile is 95; give 0 to 1");
  refuses([](auto & options) { options.quantiles = { 0.5, 0.5 }; }, "0.5 is given twice");
  refuses([](auto & options) { options.sampling = { 0 }; }, "spacing along x is 0");
  // clang-format on
  ClearanceOptions options;
  options.labels = { 2 };
  ExpectError<InvalidArgument>(
    [&] {
      MeasureTo(Line({ 1, 2 }), Line({ 0, 0 }), options);
    },
    "label 2 is not in the other image, which has only background");
  ExpectError<InvalidArgument>([&] { MeasureTo(Line({ 1, 2 }), Line({ 1, 2, 3 })); }, "and the other image's 3");
  ExpectError<InvalidArgument>([&] { Measure({ PixelType::UInt8, { 3, 0 } }); }, "label 1 is not in the image");
  ExpectError<InvalidArgument>([&] { Measure({ PixelType::UInt8, { 2, 2, 2, 2 }, Values(16, 1) }); }, "one volume");
}

GPUDISTANCE_ON_ROUTES(Clearances, Cpu, CudaOnHost, CudaOnDevice, CudaUpwards, CpuOnDevice);

TEST(ClearanceDryRun, ChecksTheOptionsWithoutPixels)
{
  ConstView image;
  image.size = { 64, 64, 64 };
  Context dry;
  dry.dryRun = true;
  Rows rows(2);
  ClearanceOptions options;
  const Report report = Clearance(image, image, rows, options, dry);
  EXPECT_GT(report.scratchBytes, 0U);
  EXPECT_TRUE(report.warnings.empty());
  EXPECT_EQ(rows.size(), 2U);
  options.margin = -1;
  ExpectError<InvalidArgument>([&] { Clearance(image, rows, options, dry); }, "the margin is -1");
}
} // namespace
} // namespace gpudistance::test
