// Each setting of the per-label distance and of the margin reaches the engine.
#include "itk/Images.h"
#include "itkGPULabelDistanceMapImageFilter.h"
#include "itkGPUMarginImageFilter.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::test
{
namespace
{
using LabelFilters = FilterRouteTest;
using Depth = itk::GPULabelDistanceMapImageFilter<Labels2D>;
using Grow2D = itk::GPUMarginImageFilter<Labels2D>;
using Grow3D = itk::GPUMarginImageFilter<Labels3D>;

/** A cube of 13 voxels a side, with label 1 at its centre. */
Labels3D::Pointer
OneVoxel()
{
  auto image = MakeImage<Labels3D>({ 13, 13, 13 });
  image->SetPixel({ 6, 6, 6 }, 1);
  return image;
}

/** How far label 1 reaches from that centre: to low x, high x, low y, and so on. */
Values
Reach(const Grow3D::Pointer & filter)
{
  filter->Update();
  Values reach;
  for (unsigned int axis = 0; axis < 3; ++axis)
    for (const int step : { -1, 1 })
    {
      double & steps = reach.emplace_back(0);
      Labels3D::IndexType voxel{ 6, 6, 6 };
      for (int k = 1; k <= 6; ++k)
      {
        voxel[axis] += step;
        steps += filter->GetOutput()->GetPixel(voxel);
      }
    }
  return reach;
}

TEST_P(LabelFilters, TheLabelDistanceFollowsItsSettings)
{
  auto filter = Make<Depth>(MakeImage({ 6, 1 }, { 1, 1, 2, 2, 2, 0 }));
  EXPECT_EQ(Result(filter), (Values{ 2, 1, 1, 2, 1, 0 }));
  EXPECT_EQ(filter->GetBackendUsed(), GetParam().backend);
  filter->SetLabels({ 2 });
  filter->SquaredDistanceOn();
  EXPECT_EQ(Result(filter), (Values{ 0, 0, 1, 4, 1, 0 }));
  filter->SetLabels({});
  filter->SetBackgroundValue(2);
  filter->SetSampling(Depth::SpacingType(2.0));
  EXPECT_EQ(Result(filter), (Values{ 16, 4, 0, 0, 0, 4 }));
}

TEST_P(LabelFilters, ABlackBorderIsBackground)
{
  auto filter = Make<Depth>(MakeImage({ 2, 2 }, { 1, 1, 2, 1 }));
  EXPECT_EQ(Result(filter), (Values{ 1, std::sqrt(2.0F), 1, 1 }));
  filter->BlackBorderOn();
  EXPECT_EQ(Result(filter), Values(4, 1));
}

TEST_P(LabelFilters, AMarginIsInTheImagesUnits)
{
  auto image = OneVoxel();
  image->SetSpacing(static_cast<double>(0.6F));
  auto filter = Make<Grow3D>(image);
  EXPECT_EQ(Result(filter), Pixels(image.GetPointer()));
  filter->SetMargin(3);
  EXPECT_EQ(Reach(filter), Values(6, 5));
  EXPECT_EQ(filter->GetBackendUsed(), GetParam().backend);
  filter->UseImageSpacingOff();
  EXPECT_EQ(Reach(filter), Values(6, 3));
  filter->SetSampling(Grow3D::SpacingType(0.7));
  filter->SetMargin(2.8);
  EXPECT_EQ(Reach(filter), Values(6, 4));
}

TEST_P(LabelFilters, AMarginForEachAxisMakesAnEllipsoid)
{
  auto filter = Make<Grow3D>(OneVoxel());
  filter->SetMargins({ 3, 1, 2 });
  EXPECT_EQ(Reach(filter), (Values{ 3, 3, 1, 1, 2, 2 }));
  const Values labels = Result(filter);
  EXPECT_EQ(std::count(labels.begin(), labels.end(), 1), 21);
}

TEST_P(LabelFilters, SixMarginsFollowTheDirection)
{
  auto image = OneVoxel();
  auto filter = Make<Grow3D>(image);
  filter->SetMargins({ 1, 2, 3, 4, 5, 6 });
  EXPECT_EQ(Reach(filter), (Values{ 2, 1, 3, 4, 5, 6 }));

  // x runs to posterior, y to inferior and z to the left.
  Labels3D::DirectionType direction;
  direction(1, 0) = 1;
  direction(2, 1) = -1;
  direction(0, 2) = 1;
  image->SetDirection(direction);
  EXPECT_EQ(WarningsOf([&] { filter->Update(); }), "");
  EXPECT_EQ(Reach(filter), (Values{ 3, 4, 6, 5, 2, 1 }));
}

TEST_P(LabelFilters, OnlySixMarginsWarnOfObliqueAxes)
{
  auto image = OneVoxel();
  Labels3D::DirectionType direction;
  direction(0, 0) = direction(1, 1) = 0.8;
  direction(0, 1) = -0.6;
  direction(1, 0) = 0.6;
  direction(2, 2) = 1;
  image->SetDirection(direction);
  auto filter = Make<Grow3D>(image);
  filter->SetMargins({ 1, 2, 3 });
  EXPECT_EQ(WarningsOf([&] { filter->Update(); }), "");
  filter->SetMargins({ 1, 2, 3, 4, 5, 6 });
  EXPECT_NE(WarningsOf([&] { filter->Update(); }).find("oblique"), std::string::npos);
}

TEST_P(LabelFilters, TheNamedSideShrinks)
{
  auto filter = Make<Grow3D>(MakeImage<Labels3D>({ 6, 1, 1 }, { 0, 1, 1, 1, 1, 0 }));
  filter->SetMargins({ 0, -1, 0, 0, 0, 0 });
  EXPECT_EQ(Result(filter), (Values{ 0, 0, 1, 1, 1, 0 }));
}

TEST_P(LabelFilters, OtherLabelsAreKeptUnlessOverwritten)
{
  auto filter = Make<Grow2D>(MakeImage({ 6, 1 }, { 0, 0, 1, 2, 2, 0 }));
  filter->SetMargin(1);
  EXPECT_EQ(Result(filter), (Values{ 0, 1, 1, 2, 2, 2 }));
  filter->SetLabels({ 1 });
  EXPECT_EQ(Result(filter), (Values{ 0, 1, 1, 2, 2, 0 }));
  filter->OverwriteOn();
  EXPECT_EQ(Result(filter), (Values{ 0, 1, 1, 1, 2, 0 }));
  filter->OverwriteOff();
  filter->SetBackgroundValue(2);
  EXPECT_EQ(Result(filter), (Values{ 0, 0, 1, 1, 2, 0 }));
}

TEST_P(LabelFilters, AShellIsTheBandBetweenTheEdges)
{
  auto filter = Make<Grow2D>(MakeImage({ 7, 1 }, { 0, 0, 1, 1, 1, 0, 0 }));
  filter->ShellOn();
  filter->SetMargin(1);
  EXPECT_EQ(Result(filter), (Values{ 0, 1, 0, 0, 0, 1, 0 }));
  filter->SetMargin(-1);
  EXPECT_EQ(Result(filter), (Values{ 0, 0, 1, 0, 1, 0, 0 }));
}

TEST_P(LabelFilters, DeviceImagesChainWithoutCopiesAndRunOnlyOnAChange)
{
  auto grow = Make<itk::GPUMarginImageFilter<DeviceLabels2D>>(Upload(MakeImage({ 7, 1 }, { 1, 0, 0, 0, 2 })));
  auto depth = Make<itk::GPULabelDistanceMapImageFilter<DeviceLabels2D>>(grow->GetOutput());
  int runs = 0;
  grow->AddObserver(itk::StartEvent(), [&](const itk::EventObject &) { ++runs; });
  grow->SetMargin(1);
  EXPECT_EQ(runs, 0);

  const Transfers before = CountTransfers();
  depth->Update();
  EXPECT_EQ(CountTransfers().uploads, before.uploads);
  EXPECT_EQ(CountTransfers().downloads, before.downloads);
  grow->SetMargins({ 1 });
  EXPECT_EQ(Result(depth), (Values{ 2, 1, 0, 1, 2, 1, 0 }));
  EXPECT_EQ(runs, 1);
}

TEST_P(LabelFilters, BadMarginsAreErrorsThatLeaveTheFilterUsable)
{
  auto filter = Make<Grow2D>(MakeImage({ 3, 1 }, { 1 }));
  for (const Values & margins : { Values{}, Values{ 1, 2, 3 }, Values(6, 1), Values{ 1, -1 }, Values{ Infinity } })
  {
    filter->SetMargins(margins);
    ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, "margin");
  }
  filter->SetMargin(1);
  EXPECT_EQ(Result(filter), (Values{ 1, 1, 0 }));
}

TEST_P(LabelFilters, AProbabilityMapIsRefused)
{
  const auto image = MakeImage<Floats2D>({ 3, 1 }, { 1, 0.25 });
  auto grow = Make<itk::GPUMarginImageFilter<Floats2D>>(image);
  grow->SetMargin(1);
  ExpectError<itk::ExceptionObject>([&] { grow->Update(); }, "whole");
  ExpectError<itk::ExceptionObject>([&] { Make<itk::GPULabelDistanceMapImageFilter<Floats2D>>(image)->Update(); },
                                    "whole");
}

GPUDISTANCE_ON_ROUTES(LabelFilters, Cpu, CudaOnHost);
} // namespace
} // namespace gpudistance::test
