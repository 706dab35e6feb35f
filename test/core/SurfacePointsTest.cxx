// The surface metrics by area, of regions and with an ignored label, held against points that brute force finds.
#include "support/ExpectedPoints.h"
#include "support/Surfaces.h"

namespace gpudistance::test
{
namespace
{
using SurfacePointSets = SurfaceRouteTest;

void
ChooseOptions(Random & random, SurfaceOptions & options)
{
  options.percentile = OneOf<double>(random, { 0, 33.3, 95, 100 });
  options.combine = OneOf<Combine>(random, { Combine::Max, Combine::Pooled, Combine::Mean });
  options.furtherTolerances = OneOf<Values>(random, { {}, { 0, 2.7 } });
  options.allAxesAreSpatial = true;
  if (Chance(random, 0.5))
    options.ignoredLabel = 4;
  if (Chance(random, 0.3))
    options.pairs = { { 3, 4 }, { 1, 3 }, { 1, 1 } };
  if (Chance(random, 0.3))
    options.regions = { { "whole", { 1, 2, 3 } }, { "core", { 3, 2, 3 }, {}, 1.9 }, { "other", { 1, 9 }, { 2, 4 } } };
}

TEST_P(SurfacePointSets, RandomImagesEqualBruteForce)
{
  for (int seed = 0; seed < CaseCount(200) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(8'500'000 + seed);
    const RandomLabels reference(random);
    SurfaceOptions options;
    const RandomLabels prediction = RandomPrediction(random, reference, seed % 2 == 0, options);
    ChooseOptions(random, options);
    options.weighting = reference.size.size() <= 3 && Chance(random, 0.7) ? Weighting::Area : Weighting::Voxels;
    engine.context.threads = 1 + seed % 4;
    const TestImage images[] = { reference.Image(random), prediction.Image(random) };

    const std::vector<SurfaceMetrics> plain = Compare(images[0], images[1], options);
    options.listsPoints = true;
    const std::vector<SurfaceMetrics> rows = Compare(images[0], images[1], options);
    ExpectRowsAndPoints(rows, reference, prediction, options);
    for (std::size_t k = 0; k < rows.size(); ++k)
    {
      ExpectSame(plain.at(k).assd, rows[k].assd);
      ExpectSame(plain.at(k).surfaceDice, rows[k].surfaceDice);
      ExpectSame(plain.at(k).predictionArea, rows[k].predictionArea);
    }
  }
}

TEST_P(SurfacePointSets, ImagesOfManyBricksEqualBruteForce)
{
  const std::vector<Extents> sizes{ { 16, 12, 12 }, { 13, 14, 15 }, { 64, 40 }, { 33, 17, 3 } };
  for (int seed = 0; seed < CaseCount(8) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(8'600'000 + seed);
    const RandomLabels reference(random, sizes[seed % sizes.size()]);
    RandomLabels prediction(random, reference.size);
    prediction.spacing = reference.spacing;
    SurfaceOptions options;
    ChooseOptions(random, options);
    options.weighting = seed % 5 == 4 ? Weighting::Voxels : Weighting::Area;
    options.listsPoints = true;
    TestImage image = reference.Image(random);
    ExpectRowsAndPoints(Compare(std::move(image), prediction.Image(random), options), reference, prediction, options);
  }
}

TEST_P(SurfacePointSets, LongListsAreSummedByArea)
{
  Random random(8'700'000);
  const Extents size{ 41, 37, 29 };
  Values images[] = { Values(Count(size)), Values(Count(size)) };
  for (std::int64_t voxel = 0; voxel < Count(size); ++voxel)
  {
    images[0][voxel] = static_cast<double>(Between(random, 0, 2));
    images[1][voxel] = Chance(random, 0.004) ? static_cast<double>(Between(random, 1, 2)) : 0;
  }
  SurfaceOptions options;
  options.weighting = Weighting::Area;
  options.listsPoints = true;
  options.sampling = { 0.7, 1.1, 1.9 };
  options.combine = Combine::Pooled;
  options.furtherTolerances = { 3, 6 };
  const auto rows = Compare({ PixelType::UInt8, size, images[0] }, { PixelType::UInt8, size, images[1] }, options);
  ASSERT_EQ(rows.size(), 2U);
  for (const SurfaceMetrics & row : rows)
    ExpectFiguresOfPoints(row, options);
}

TEST_P(SurfacePointSets, HundredsOfLabelsSurviveAnIgnoredOne)
{
  Values reference, prediction;
  for (int label = 1; label <= 300; ++label)
  {
    reference.insert(reference.end(), { 0, 1.0 * label, 0, 0, -1 });
    prediction.insert(prediction.end(), { 0, 1.0 * label, 0, 1.0 * label, 1.0 * label });
  }
  SurfaceOptions options;
  options.ignoredLabel = -1;
  const auto rows =
    Compare({ PixelType::Int16, { 1500 }, reference }, { PixelType::Int16, { 1500 }, prediction }, options);
  ASSERT_EQ(rows.size(), 300U);
  for (const SurfaceMetrics & row : rows)
    ASSERT_EQ((Values{ row.precision, row.hausdorff, row.hausdorffIndex.at(0) }),
              (Values{ 0.5, 2, 5.0 * static_cast<double>(row.labels.reference) - 2 }));
}

TEST_P(SurfacePointSets, ALabelAmongIgnoredVoxelsIsNotMissed)
{
  SurfaceOptions options;
  options.ignoredLabel = 4;
  const auto rows = Compare(Line({ 4, 1, 4, 0 }), Line({ 2, 1, 1, 4 }), options);
  ASSERT_EQ(rows.size(), 1U);
  EXPECT_EQ(rows[0].dice, 1);
  EXPECT_TRUE(std::isnan(rows[0].hausdorff) && std::isnan(rows[0].surfaceDice));
}

TEST_P(SurfacePointSets, VolumesNeedThreeAxesAndAUnit)
{
  const TestImage block(PixelType::UInt8, { 2, 2, 2 }, Values(8, 1));
  SurfaceOptions options;
  options.sampling = { 0.5, 2, 5 };
  EXPECT_DOUBLE_EQ(Compare(block, block, options).at(0).referenceMillilitres, 0.04);
  options.millimetresPerUnit = 10;
  EXPECT_DOUBLE_EQ(Compare(block, block, options).at(0).predictionMillilitres, 40);
  options.referencePlacement =
    options.predictionPlacement = { { 1, 1, 1 }, { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0.6, 0.8 } } };
  EXPECT_DOUBLE_EQ(Compare(block, block, options).at(0).referenceMillilitres, 32);
  options.millimetresPerUnit = std::nan("");
  EXPECT_TRUE(std::isnan(Compare(block, block, options).at(0).referenceMillilitres));
  EXPECT_TRUE(std::isnan(Compare(Line({ 1, 1 }), Line({ 1, 1 }), {}).at(0).referenceMillilitres));
}

TEST_P(SurfacePointSets, APlaceHasItsItemsIndexOnABatchAxis)
{
  SurfaceOptions options;
  options.batchAxes = { 0 };
  const auto rows = Compare({ PixelType::UInt8, { 2, 3 }, { 1, 1, 0, 1, 0, 1 } },
                            { PixelType::UInt8, { 2, 3 }, { 1, 1, 1, 0, 0, 0 } },
                            options);
  EXPECT_EQ(rows.at(0).hausdorffIndex, (Values{ 0, 1 }));
  EXPECT_EQ(rows.at(1).hausdorffIndex, (Values{ 1, 2 }));
}

TEST_P(SurfacePointSets, BadChoicesAreRefused)
{
  const auto refuses = [&](const auto & change, const char * words)
  {
    const TestImage image(PixelType::UInt8, { 2, 2, 2, 2 }, Values(16, 1));
    SurfaceOptions options;
    options.allAxesAreSpatial = true;
    options.ignoredLabel = 4;
    change(options);
    ExpectError<InvalidArgument>([&] { Compare(image, image, options); }, words);
  };
  // clang-format off
  refuses([](auto & options) { options.weighting = Weighting::Area; }, "by area takes at most 3");
  refuses([](auto & options) { options.ignoredLabel = 0; }, "the ignored label 0 is the background");
  refuses([](auto & options) { options.pairs = { { 4, 1 } }; }, "label 4 is the ignored label");
  refuses([](auto & options) { options.regions = { { "a", { 1, 4 } } }; }, "label 4 of region \"a\" is the ignored");
  refuses([](auto & options) { options.regions = { { "a", { 1 }, { 0 } } }; }, "of region \"a\" is the background");
  refuses([](auto & options) { options.regions = { { "a", {} } }; }, "region \"a\" has no labels");
  refuses([](auto & options) { options.regions = { { "", { 1 } } }; }, "a region has no name");
  refuses([](auto & options) { options.regions = { { "a", { 1 } }, { "a", { 2 } } }; }, "\"a\" is given twice");
  refuses([](auto & options) { options.regions = { { "a", { 1 }, {}, -1 } }; }, "tolerance of region \"a\" is -1");
  refuses([](auto & options) { options.furtherTolerances = { Infinity }; }, "the tolerance is inf");
  // clang-format on
}

GPUDISTANCE_ON_ROUTES(SurfacePointSets, Cpu, CudaOnHost, CudaOnDevice, CudaUpwards, CpuOnDevice);
} // namespace
} // namespace gpudistance::test
