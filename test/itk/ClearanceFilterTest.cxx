// Each setting of the clearance filter, and each input's place in space, reaches the engine.
#include "itk/Images.h"
#include "itkGPUClearanceImageFilter.h"
#include "itkGPUSurfaceDistanceImageFilter.h"

#include <cmath>

namespace gpudistance::test
{
namespace
{
using Bytes2D = itk::Image<std::uint8_t, 2>;
using ClearanceFilter = FilterRouteTest;

template <typename TFilterPointer>
ClearanceRow
RowOf(const TFilterPointer & filter, std::int64_t label)
{
  filter->Update();
  return filter->GetClearanceOfLabel(label);
}

TEST_P(ClearanceFilter, MeasuresToTheOtherLabelsAndPassesTheImageThrough)
{
  const auto image = MakeImage({ { 6, 1 } }, { 1, 1, 2, 0, 0, 3 });
  image->SetSpacing(2.0);
  image->SetRegions(Labels2D::RegionType({ { 10, 20 } }, { { 6, 1 } }));
  const auto filter = Make<itk::GPUClearanceImageFilter<Labels2D>>(image);
  EXPECT_EQ(RowOf(filter, 2).distance, 0);
  EXPECT_EQ(RowOf(filter, 3).distance, 6);
  EXPECT_EQ(RowOf(filter, 3).index, (Values{ 11.5, 20 }));
  EXPECT_EQ(RowOf(filter, 3).otherIndex, (Values{ 14.5, 20 }));
  EXPECT_EQ(filter->GetBackendUsed(), GetParam().backend);
  EXPECT_EQ(filter->GetOutput()->GetBufferPointer(), image->GetBufferPointer());

  filter->SetLabel(2);
  filter->SetLabels({ 3 });
  filter->SetSampling(Labels2D::SpacingType(5.0));
  EXPECT_EQ(RowOf(filter, 3).distance, 10);
  ExpectError<itk::ExceptionObject>([&] { RowOf(filter, 1); }, "label 1 has not been measured to");
  filter->SetLabel(9);
  ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, "label 9 is not in the image");
  EXPECT_TRUE(filter->GetClearances().empty());
}

TEST_P(ClearanceFilter, ASecondImageMayBeCroppedAndHaveWiderLabels)
{
  const auto tumour = MakeImage<Bytes2D>({ { 2, 1 } }, { 1, 1 });
  tumour->SetOrigin(Bytes2D::PointType(std::array<double, 2>{ 3, 0 }.data()));
  const auto zone = MakeImage({ { 9, 1 } }, { 5, 0, 300, 300, 300, 300, 300, 300, 0 });
  const auto filter = Make<itk::GPUClearanceImageFilter<Bytes2D, DeviceLabels2D>>(tumour);
  filter->SetInput2(Upload(zone));
  filter->SetOtherLabels({ 300 });
  filter->InsideOn();
  filter->SetMargin(2);
  filter->SetQuantiles({ 1 });
  const ClearanceRow row = RowOf(filter, 300);
  EXPECT_EQ(filter->GetClearances().size(), 1U);
  EXPECT_EQ((Values{ row.signedMinimum, row.signedQuantiles.at(0).distance, row.shareUnderMargin }),
            (Values{ 1, 3, 0.5 }));
  EXPECT_EQ(row.signedMinimumIndex, (Values{ -0.5, 0 }));
}

TEST_P(ClearanceFilter, AShearCountsHereAndInTheMetricsUnlessDistancesAreInVoxels)
{
  // The labels lie at (0, 0) and (2, 2). A step along y is (0.6, 0.8) in space.
  const auto image = MakeImage({ { 3, 3 } }, { 1, 0, 0, 0, 0, 0, 0, 0, 2 });
  Labels2D::DirectionType direction = image->GetDirection();
  direction(0, 1) = 0.6;
  direction(1, 1) = 0.8;
  image->SetDirection(direction);
  const auto filter = Make<itk::GPUClearanceImageFilter<Labels2D>>(image);
  const auto compare = Make<itk::GPUSurfaceDistanceImageFilter<Labels2D>>(image);
  compare->SetInput2(image);
  compare->SetPairs({ { 1, 2 } });
  EXPECT_EQ(WarningsOf([&] { compare->Update(); }), "");
  EXPECT_NEAR(compare->GetMetricsOfLabel(1).hausdorff, std::hypot(2 + 2 * 0.6, 2 * 0.8), 1e-14);
  EXPECT_NEAR(RowOf(filter, 2).distance, std::hypot(1.5 + 1.5 * 0.6, 1.5 * 0.8), 1e-14);

  filter->UseImageSpacingOff();
  compare->UseImageSpacingOff();
  compare->Update();
  EXPECT_DOUBLE_EQ(compare->GetMetricsOfLabel(1).hausdorff, std::hypot(2, 2));
  EXPECT_DOUBLE_EQ(RowOf(filter, 2).distance, std::hypot(1.5, 1.5));
}

GPUDISTANCE_ON_ROUTES(ClearanceFilter, Cpu, CudaOnHost);
} // namespace
} // namespace gpudistance::test
