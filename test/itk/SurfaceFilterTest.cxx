// Each setting of the surface distance filter, and each input's place in space, reaches the engine.
#include "itk/Images.h"
#include "itkGPUSurfaceDistanceImageFilter.h"

#include <cmath>

namespace gpudistance::test
{
namespace
{
using Filter = itk::GPUSurfaceDistanceImageFilter<Labels2D, Floats2D>;

/** 24 x 3 voxels, with a label in the middle row from x = 1 to `last`. */
template <typename TImage>
typename TImage::Pointer
Bar(int last, typename TImage::PixelType label = 1)
{
  auto image = MakeImage<TImage>({ 24, 3 });
  for (int x = 1; x <= last; ++x)
    image->SetPixel({ x, 1 }, label);
  return image;
}

/** For the bars to 20 and to 10. */
void
ExpectTheBarsMetrics(const SurfaceMetrics & row)
{
  EXPECT_DOUBLE_EQ(row.dice, 2.0 / 3);
  EXPECT_EQ(row.hausdorff, 10);
  EXPECT_NEAR(row.hausdorffPercentile, 9.05, 1e-6);
  EXPECT_NEAR(row.assd, 55.0 / 30, 1e-6);
  EXPECT_DOUBLE_EQ(row.surfaceDice, 0.7);
  EXPECT_EQ(row.referenceToPrediction.maximum, 10);
  EXPECT_EQ(row.predictionToReference.maximum, 0);
}

class SurfaceFilter : public FilterRouteTest
{
protected:
  SurfaceFilter()
  {
    filter->SetInput2(prediction);
  }

  SurfaceMetrics
  Row(std::int64_t label = 1)
  {
    filter->Update();
    return filter->GetMetricsOfLabel(label);
  }

  void
  ExpectFailure(const std::string & part)
  {
    ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, part);
  }

  Labels2D::Pointer reference = Bar<Labels2D>(20);
  Floats2D::Pointer prediction = Bar<Floats2D>(10);
  Filter::Pointer filter = Make<Filter>(reference);
};

TEST_P(SurfaceFilter, GivesTheMetricsAndPassesTheReferenceThrough)
{
  ExpectTheBarsMetrics(Row());
  EXPECT_EQ(filter->GetMetrics().size(), 1U);
  EXPECT_EQ(filter->GetBackendUsed(), GetParam().backend);
  EXPECT_EQ(filter->GetOutput()->GetBufferPointer(), reference->GetBufferPointer());
}

TEST_P(SurfaceFilter, FollowsItsSettings)
{
  filter->SetCombine(Combine::Pooled);
  EXPECT_NEAR(Row().hausdorffPercentile, 8.55, 1e-6);
  filter->SetCombine(Combine::Mean);
  EXPECT_NEAR(Row().hausdorffPercentile, 4.525, 1e-6);
  filter->SetPercentile(100);
  EXPECT_EQ(Row().hausdorffPercentile, 5);
  filter->SetTolerance(4);
  EXPECT_DOUBLE_EQ(Row().surfaceDice, 0.8);
  filter->SetLabelTolerances({ { 1, 7 }, { 2, 0 } });
  EXPECT_DOUBLE_EQ(Row().surfaceDice, 0.9);
  filter->SetBackgroundValue(1);
  EXPECT_EQ(Row(0).referenceVoxels, 52);
}

TEST_P(SurfaceFilter, ScoresRegionsByAreaAroundAnIgnoredLabel)
{
  reference->SetPixel({ 7, 1 }, 2);
  for (int x = 16; x < 24; ++x)
    for (int y = 0; y < 3; ++y)
      reference->SetPixel({ x, y }, 4);
  filter->SetRegions({ { "whole", { 1, 2 } } });
  filter->SetRegionTolerances({ { "whole", 4 } });
  filter->SetFurtherTolerances({ 3 });
  filter->SetIgnoredLabel(4);
  filter->SetWeighting(Weighting::Area);
  filter->Update();
  const SurfaceMetrics row = filter->GetMetricsOfRegion("whole");
  EXPECT_EQ((Values{ row.dice, row.hausdorff, row.surfaceDice }), (Values{ 0.8, 4, 1 }));
  EXPECT_NEAR(row.referenceArea, 28 + std::sqrt(2), 1e-12);
  EXPECT_NEAR(row.furtherSurfaceDices.at(0), 1 - 2 / (46 + 3 * std::sqrt(2)), 1e-12);
  ExpectError<itk::ExceptionObject>([&] { filter->GetMetricsOfRegion("core"); }, "region \"core\"");
  ExpectError<itk::ExceptionObject>([&] { Row(0); }, "label 0");
  filter->SetRegionTolerances({ { "core", 4 } });
  ExpectFailure("\"core\", which is no region");
}

TEST_P(SurfaceFilter, PlacesAreIndicesOfTheReference)
{
  reference->SetRegions(Labels2D::RegionType({ 5, -7 }, { 24, 3 }));
  prediction->SetRegions(reference->GetLargestPossibleRegion());
  filter->ListPointsOn();
  EXPECT_EQ(Row().hausdorffIndex, (Values{ 25, -6 }));
  const Values indices = Row().predictionPoints.indices;
  EXPECT_EQ(Values(indices.begin(), indices.begin() + 4), (Values{ 6, -6, 7, -6 }));
}

TEST_P(SurfaceFilter, MeasuresInTheImagesUnitsUnlessToldOtherwise)
{
  reference->SetSpacing(0.5);
  prediction->SetSpacing(0.5);
  EXPECT_EQ(Row().hausdorff, 5);
  filter->UseImageSpacingOff();
  EXPECT_EQ(Row().hausdorff, 10);
  filter->SetSampling(Filter::SpacingType(3.0));
  EXPECT_EQ(Row().hausdorff, 30);
}

TEST_P(SurfaceFilter, ALabelThatIsAbsentIsARow)
{
  filter->SetInput2(Bar<Floats2D>(10, 70000));
  EXPECT_EQ(Row(1).hausdorff, Infinity);
  EXPECT_EQ(Row(70000).dice, 0);
  ExpectError<itk::ExceptionObject>([&] { Row(5); }, "label 5");

  filter->SetLabels({ 5 });
  filter->SetPairs({ { 1, 70000 } });
  ExpectTheBarsMetrics(Row(1));
  ASSERT_EQ(filter->GetMetrics().size(), 2U);
  EXPECT_EQ(filter->GetMetrics()[0].labels.prediction, 5);
  EXPECT_TRUE(std::isnan(filter->GetMetrics()[0].dice));
}

TEST_P(SurfaceFilter, AnInputCanBeCroppedByItsStartIndex)
{
  auto cropped = MakeImage<Floats2D>({ 10, 1 }, Values(10, 1));
  cropped->SetRegions(Floats2D::RegionType({ 1, 1 }, { 10, 1 }));
  filter->SetInput2(cropped);
  ExpectTheBarsMetrics(Row());
}

TEST_P(SurfaceFilter, AnInputCanBeCroppedFlippedAndTransposed)
{
  // Its y runs back along the reference's x, from x = 10.
  auto turned = MakeImage<Floats2D>({ 1, 11 }, Values(10, 1));
  const double origin[] = { 10, 1 };
  turned->SetOrigin(origin);
  Floats2D::DirectionType direction;
  direction(1, 0) = 1;
  direction(0, 1) = -1;
  turned->SetDirection(direction);
  filter->SetInput2(turned);
  ExpectTheBarsMetrics(Row());
}

TEST_P(SurfaceFilter, TakesDeviceImagesBesideEitherKind)
{
  const auto onDevice = Upload(reference);
  auto both = Make<itk::GPUSurfaceDistanceImageFilter<DeviceLabels2D, DeviceFloats2D>>(onDevice);
  both->SetInput2(Upload(prediction));
  const Transfers before = CountTransfers();
  both->Update();
  EXPECT_EQ(CountTransfers().downloads, before.downloads);
  ExpectTheBarsMetrics(both->GetMetricsOfLabel(1));
  EXPECT_EQ(both->GetOutput()->GetBuffer(), onDevice->GetBuffer());

  auto mixed = Make<itk::GPUSurfaceDistanceImageFilter<DeviceLabels2D, Floats2D>>(onDevice);
  mixed->SetInput2(prediction);
  mixed->Update();
  ExpectTheBarsMetrics(mixed->GetMetricsOfLabel(1));
}

TEST_P(SurfaceFilter, NothingRunsUntilAskedOrAgainUntilChanged)
{
  int runs = 0;
  filter->AddObserver(itk::StartEvent(), [&](const itk::EventObject &) { ++runs; });
  EXPECT_TRUE(filter->GetMetrics().empty());
  for (int round = 0; round < 2; ++round)
  {
    filter->SetPairs({ { 1, 1 } });
    filter->SetLabelTolerances({ { 1, 2 } });
    filter->Update();
  }
  EXPECT_EQ(runs, 1);
  prediction->SetPixel({ 11, 1 }, 1);
  prediction->Modified();
  EXPECT_EQ(Row().hausdorff, 9);
}

TEST_P(SurfaceFilter, AnErrorLeavesNoRowsAndTheFilterUsable)
{
  filter->Update();
  filter->SetPercentile(101);
  ExpectFailure("percentile");
  EXPECT_TRUE(filter->GetMetrics().empty());
  filter->SetPercentile(95);
  filter->SetTolerance(Infinity);
  ExpectFailure("tolerance");
  filter->SetTolerance(1);

  prediction->SetOrigin(Floats2D::PointType(0.5));
  ExpectFailure("0.5");
  prediction->SetOrigin(Floats2D::PointType(0.0));
  filter->SetInput2(Bar<Floats2D>(10, 0.25));
  ExpectFailure("whole");
  filter->SetInput2(nullptr);
  ExpectFailure("required");
  filter->SetInput(1, reference);
  ExpectFailure("SetInput2()");

  filter->SetInput2(prediction);
  ExpectTheBarsMetrics(Row());
}

TEST_P(SurfaceFilter, ALabelThatNoRowCanHoldIsRefused)
{
  auto floats = Make<itk::GPUSurfaceDistanceImageFilter<Floats2D>>(prediction);
  floats->SetInput2(prediction);
  floats->SetLabels({ 1.5 });
  ExpectError<itk::ExceptionObject>([&] { floats->Update(); }, "the label is 1.5");

  using Wide = itk::Image<std::uint64_t, 2>;
  auto wide = Make<itk::GPUSurfaceDistanceImageFilter<Wide, Floats2D>>(Bar<Wide>(20));
  wide->SetInput2(prediction);
  wide->SetLabels({ std::uint64_t{ 1 } << 63 });
  ExpectError<itk::ExceptionObject>([&] { wide->Update(); }, "the label is 9223372036854775808");
}

GPUDISTANCE_ON_ROUTES(SurfaceFilter, Cpu, CudaOnHost);
} // namespace
} // namespace gpudistance::test
