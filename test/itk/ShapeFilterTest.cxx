// The surface boundary, sheared grids, opening, closing and local thickness, through the filters.
#include "itk/Images.h"
#include "itkGPUClosingImageFilter.h"
#include "itkGPULocalThicknessImageFilter.h"
#include "itkGPUMarginImageFilter.h"
#include "itkGPUOpeningImageFilter.h"
#include "itkGPUSurfaceDistanceImageFilter.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::test
{
namespace
{
using ShapeFilters = FilterRouteTest;
using Open = itk::GPUOpeningImageFilter<Labels2D>;
using Close = itk::GPUClosingImageFilter<Labels2D>;
using Thickness = itk::GPULocalThicknessImageFilter<Labels2D>;

template <typename TImage = Labels2D>
typename TImage::Pointer
Row(const Values & values)
{
  return MakeImage<TImage>({ values.size(), 1 }, values);
}

void
ExpectNear(const Values & found, const Values & expected)
{
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t voxel = 0; voxel < found.size(); ++voxel)
    ASSERT_NEAR(found[voxel], expected[voxel], 2e-6 * std::abs(expected[voxel])) << "voxel " << voxel;
}

/** A scan with a gantry tilt of 20 degrees: its slices are 2.5 mm apart, and each lies 0.909926 mm further along y. */
Labels3D::Pointer
Tilted(const Labels3D::IndexType & site)
{
  auto image = MakeImage<Labels3D>({ 9, 31, 9 });
  image->SetPixel(site, 1);
  const double step = std::hypot(0.909926, 2.5);
  Labels3D::SpacingType spacing(0.5);
  spacing[2] = step;
  image->SetSpacing(spacing);
  Labels3D::DirectionType direction = image->GetDirection();
  direction(1, 2) = 0.909926 / step;
  direction(2, 2) = 2.5 / step;
  image->SetDirection(direction);
  return image;
}

/** Where ITK places a voxel, by its linear index. */
template <typename TImage>
typename TImage::PointType
PointOf(const itk::SmartPointer<TImage> & image, std::size_t voxel)
{
  typename TImage::PointType point;
  image->TransformIndexToPhysicalPoint(image->ComputeIndex(static_cast<itk::OffsetValueType>(voxel)), point);
  return point;
}

TEST_P(ShapeFilters, TheSurfaceOfAMaskLiesHalfWayBetweenVoxels)
{
  auto filter = Make<itk::GPUSignedDistanceMapImageFilter<Labels2D>>(Row({ 0, 0, 1, 1, 1, 0, 0 }));
  filter->SetBoundary(Boundary::Surface);
  EXPECT_EQ(Result(filter), (Values{ 1.5, 0.5, -0.5, -1.5, -0.5, 0.5, 1.5 }));
}

TEST_P(ShapeFilters, ALevelIsInterpolatedUntilItIsCleared)
{
  auto filter = Make<itk::GPUSignedDistanceMapImageFilter<Floats2D>>(Row<Floats2D>({ 0, 0.25, 1, 1 }));
  filter->SetLevel(0.5);
  EXPECT_EQ(Result(filter), (Values{ 2, 1, 0, -1 }));
  filter->SetBoundary(Boundary::Surface);
  ExpectNear(Result(filter), { 4 / 3.0, 1 / 3.0, -2 / 3.0, -5 / 3.0 });
  filter->SetLevel(2);
  EXPECT_EQ(Result(filter), Values(4, Infinity));
  filter->SetLabels({ 1 });
  ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, "level");
  filter->ClearLevel();
  EXPECT_EQ(Result(filter), (Values{ 1.5, 0.5, -0.5, -1.5 }));
}

TEST_P(ShapeFilters, TheSurfaceOfASeededGreyImageOnATiltedGridEqualsBruteForce)
{
  Random random(21);
  Values grey(6 * 5 * 4);
  for (double & value : grey)
    value = static_cast<double>(Between(random, 0, 20));
  auto image = MakeImage<Labels3D>({ 6, 5, 4 }, grey);
  const auto tilted = Tilted({});
  image->SetSpacing(tilted->GetSpacing());
  image->SetDirection(tilted->GetDirection());

  constexpr double level = 17.25;
  Values expected(grey.size(), Infinity);
  for (std::size_t from = 0; from < grey.size(); ++from)
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      auto next = image->ComputeIndex(static_cast<itk::OffsetValueType>(from));
      ++next[axis];
      const auto to = static_cast<std::size_t>(image->ComputeOffset(next));
      if (!image->GetBufferedRegion().IsInside(next) || (grey[from] > level) == (grey[to] > level))
        continue;
      const double share = (level - grey[from]) / (grey[to] - grey[from]);
      const auto crossing = PointOf(image, from) + (PointOf(image, to) - PointOf(image, from)) * share;
      for (std::size_t voxel = 0; voxel < grey.size(); ++voxel)
        expected[voxel] = std::min(expected[voxel], crossing.EuclideanDistanceTo(PointOf(image, voxel)));
    }
  for (std::size_t voxel = 0; voxel < grey.size(); ++voxel)
    expected[voxel] *= grey[voxel] > level ? -1 : 1;

  auto filter = Make<itk::GPUSignedDistanceMapImageFilter<Labels3D>>(image);
  filter->SetBoundary(Boundary::Surface);
  filter->SetLevel(level);
  ExpectNear(Result(filter), expected);
}

TEST_P(ShapeFilters, AMarginFromTheSurfaceReachesTheNextThickSlice)
{
  auto image = Row({ 0, 0, 1, 0, 0 });
  image->SetSpacing(2.5);
  auto filter = Make<itk::GPUMarginImageFilter<Labels2D>>(image);
  filter->SetMargin(2);
  EXPECT_NE(WarningsOf([&] { filter->Update(); }), "");
  EXPECT_EQ(Result(filter), (Values{ 0, 0, 1, 0, 0 }));
  filter->SetBoundary(Boundary::Surface);
  EXPECT_EQ(WarningsOf([&] { filter->Update(); }), "");
  EXPECT_EQ(Result(filter), (Values{ 0, 1, 1, 1, 0 }));
  filter->SetBoundary(Boundary::Contour);
  ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, "contour");
}

TEST_P(ShapeFilters, AGantryTiltIsMeasuredExactly)
{
  const auto image = Tilted({ 4, 15, 4 });
  auto distance = Make<itk::GPUDistanceMapImageFilter<Labels3D>>(image);
  EXPECT_EQ(WarningsOf([&] { distance->Update(); }), "");
  EXPECT_NEAR(distance->GetOutput()->GetPixel({ 4, 0, 8 }), 10.719230, 2e-5);
  EXPECT_NEAR(distance->GetOutput()->GetPixel({ 4, 30, 8 }), 14.969735, 2e-5);
  distance->UseImageSpacingOff();
  distance->SquaredDistanceOn();
  distance->Update();
  EXPECT_EQ(distance->GetOutput()->GetPixel({ 4, 0, 8 }), 15 * 15 + 4 * 4);

  auto grow = Make<itk::GPUMarginImageFilter<Labels3D>>(image);
  grow->SetMargin(2.6);
  WarningsOf([&] { grow->Update(); }); // The margin passes the image's edge along x.
  const Values grown = Result(grow);
  const auto site = PointOf(image, grown.size() / 2);
  for (std::size_t voxel = 0; voxel < grown.size(); ++voxel)
    ASSERT_EQ(grown[voxel] == 1, site.EuclideanDistanceTo(PointOf(image, voxel)) <= 2.6) << "voxel " << voxel;

  auto compare = Make<itk::GPUSurfaceDistanceImageFilter<Labels3D>>(image);
  compare->SetInput2(Tilted({ 4, 0, 8 }));
  compare->Update();
  EXPECT_NEAR(compare->GetMetricsOfLabel(1).hausdorff, 10.719230, 2e-5);

  auto thickness = Make<itk::GPULocalThicknessImageFilter<Labels3D>>(image);
  ExpectError<itk::ExceptionObject>([&] { thickness->Update(); }, "shear");
}

TEST_P(ShapeFilters, AnOpeningFollowsItsSettings)
{
  const Values labels{ 0, 1, 1, 1, 0, 2, 2, 0 };
  auto filter = Make<Open>(Row(labels));
  EXPECT_EQ(Result(filter), labels);
  filter->SetRadius(1);
  EXPECT_EQ(Result(filter), (Values{ 0, 1, 1, 1, 0, 0, 0, 0 }));
  EXPECT_EQ(filter->GetBackendUsed(), GetParam().backend);
  filter->SetSampling(Open::SpacingType(0.5));
  filter->SetLabels({ 1 });
  EXPECT_EQ(Result(filter), (Values{ 0, 0, 0, 0, 0, 2, 2, 0 }));
  filter->SetBackgroundValue(2);
  EXPECT_EQ(Result(filter), (Values{ 0, 2, 2, 2, 0, 2, 2, 0 }));
}

TEST_P(ShapeFilters, AClosingRemovesNothingAndDoesNotStickToTheEdge)
{
  const Values touching{ 0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 0, 0 };
  auto filter = Make<Close>(Row(touching));
  filter->SetRadius(1);
  EXPECT_EQ(Result(filter), touching);
  filter->SetInput(Row({ 0, 1, 1, 0, 1, 1, 0, 0, 0, 2 }));
  EXPECT_EQ(Result(filter), (Values{ 0, 1, 1, 1, 1, 1, 0, 0, 0, 2 }));
}

TEST_P(ShapeFilters, RadiiAreGivenXFirst)
{
  auto filter = Make<Close>(MakeImage({ 3, 3 }, { 1, 0, 1, 0, 0, 0, 1, 0, 0 }));
  filter->SetRadii({ 1, 0 });
  EXPECT_EQ(Result(filter), (Values{ 1, 1, 1, 0, 0, 0, 1, 0, 0 }));
  filter->SetRadii({ 0, 1 });
  EXPECT_EQ(Result(filter), (Values{ 1, 0, 1, 1, 0, 0, 1, 0, 0 }));
}

TEST_P(ShapeFilters, TheThicknessFollowsItsSettings)
{
  auto filter = Make<Thickness>(Row({ 0, 1, 0, 1, 1, 1, 1, 2, 0, 0, 0, 3 }));
  EXPECT_EQ(Result(filter), (Values{ 0, 2, 0, 4, 4, 4, 4, 2, 0, 0, 0, 2 }));
  EXPECT_EQ(filter->GetBackendUsed(), GetParam().backend);
  filter->PerLabelOff();
  EXPECT_EQ(Result(filter), (Values{ 0, 2, 0, 6, 6, 6, 6, 6, 0, 0, 0, 2 }));
  filter->SetThicknessOf(Target::Background);
  EXPECT_EQ(Result(filter), (Values{ 2, 0, 2, 0, 0, 0, 0, 0, 4, 4, 4, 0 }));
  filter->SetThicknessOf(Target::Foreground);
  filter->SetLabels({ 2 });
  filter->SetSampling(Thickness::SpacingType(0.25));
  EXPECT_EQ(Result(filter), (Values{ 0, 0, 0, 0, 0, 0, 0, 0.5, 0, 0, 0, 0 }));
}

TEST_P(ShapeFilters, ABadRadiusOrLabelIsRefusedAndLeavesTheFilterUsable)
{
  auto close = Make<Close>(Row({ 1, 0, 1 }));
  for (const double radius : { -1.0, Infinity, std::nan("") })
  {
    close->SetRadius(radius);
    ExpectError<itk::ExceptionObject>([&] { close->Update(); }, "radius");
  }
  close->SetRadius(1);
  close->SetLabels({ 7 });
  ExpectError<itk::ExceptionObject>([&] { close->Update(); }, "label 7");
  close->SetLabels({});
  EXPECT_EQ(Result(close), Values(3, 1));

  auto thickness = Make<Thickness>(Row({ 1, 0, 1 }));
  thickness->SetLabels({ 7 });
  ExpectError<itk::ExceptionObject>([&] { thickness->Update(); }, "label 7");
}

TEST_P(ShapeFilters, APipelineOfDeviceImagesIsLazy)
{
  auto close = Make<itk::GPUClosingImageFilter<DeviceLabels2D>>(Upload(Row({ 0, 1, 0, 1, 1, 0, 0, 0, 2, 0 })));
  auto open = Make<itk::GPUOpeningImageFilter<DeviceLabels2D>>(close->GetOutput());
  auto thickness = Make<itk::GPULocalThicknessImageFilter<DeviceLabels2D>>(open->GetOutput());
  static_assert(std::is_same_v<decltype(thickness->GetOutput()), DeviceFloats2D *>);
  close->SetRadius(1);
  open->SetRadius(1);
  EXPECT_EQ(close->GetBackendUsed(), Backend::Auto);
  EXPECT_EQ(Result(thickness), (Values{ 0, 4, 4, 4, 4, 0, 0, 0, 0, 0 }));

  const auto closedAt = close->GetOutput()->GetUpdateMTime();
  open->SetRadius(0);
  EXPECT_EQ(Result(thickness), (Values{ 0, 4, 4, 4, 4, 0, 0, 0, 2, 0 }));
  EXPECT_EQ(close->GetOutput()->GetUpdateMTime(), closedAt);
}

GPUDISTANCE_ON_ROUTES(ShapeFilters, Cpu, CudaOnHost);
} // namespace
} // namespace gpudistance::test
