// The engine's rules for axes, labels and geometry, and its warnings, as users of the filters meet them.
#include "itk/Images.h"
#include "itkGPULabelDistanceMapImageFilter.h"
#include "itkGPULocalThicknessImageFilter.h"
#include "itkGPUMarginImageFilter.h"
#include "itkGPUSurfaceDistanceImageFilter.h"

namespace gpudistance::test
{
namespace
{
using Compare3D = itk::GPUSurfaceDistanceImageFilter<Labels3D>;
using Grow3D = itk::GPUMarginImageFilter<Labels3D>;

/** A square with sides of 40 in one slice. */
Labels3D::Pointer
Square(int first, itk::SizeValueType side = 64)
{
  auto image = MakeImage<Labels3D>({ side, side, 1 });
  for (int y = first; y < first + 40; ++y)
    for (int x = first; x < first + 40; ++x)
      image->SetPixel({ x, y, 0 }, 1);
  return image;
}

class FilterConventions : public FilterRouteTest
{
protected:
  template <typename TFilter>
  static bool
  Warns(const TFilter & filter, const char * words)
  {
    return WarningsOf([&] { filter->Update(); }).find(words) != std::string::npos;
  }
};

TEST_P(FilterConventions, OneSliceIsAPlane)
{
  auto compare = Make<Compare3D>(Square(10));
  compare->SetInput2(Square(13));
  compare->Update();
  EXPECT_NEAR(compare->GetMetricsOfLabel(1).assd, 2.902425, 1e-6);

  auto depth = Make<itk::GPULabelDistanceMapImageFilter<Labels3D>>(Square(0, 40));
  depth->BlackBorderOn();
  EXPECT_EQ(Result(depth).at(20 * 40 + 20), 20);
}

TEST_P(FilterConventions, AFourthAxisIsSpaceOnlyOnRequest)
{
  using Series = itk::Image<short, 4>;
  const auto series = MakeImage<Series>({ 2, 2, 2, 2 }, { 1 });
  auto grow = Make<itk::GPUMarginImageFilter<Series>>(series);
  grow->SetMargin(1);
  ExpectError<itk::ExceptionObject>([&] { grow->Update(); }, "AllAxesAreSpatialOn()");
  grow->AllAxesAreSpatialOn();
  EXPECT_TRUE(Warns(grow, "cut off at the image's edge"));
  EXPECT_EQ(Result(grow).at(8), 1);

  auto compare = Make<itk::GPUSurfaceDistanceImageFilter<Series>>(series);
  compare->SetInput2(series);
  ExpectError<itk::ExceptionObject>([&] { compare->Update(); }, "time, or else call AllAxesAreSpatialOn()");
  compare->AllAxesAreSpatialOn();
  compare->Update();
  EXPECT_EQ(compare->GetMetricsOfLabel(1).dice, 1);
}

TEST_P(FilterConventions, NoMessageRecommendsASwitchThatTheFilterLacks)
{
  using Series = itk::Image<short, 4>;
  auto thickness = Make<itk::GPULocalThicknessImageFilter<Series>>(MakeImage<Series>({ 2, 2, 2, 2 }, { 1 }));
  std::string message;
  try
  {
    thickness->Update();
  }
  catch (const itk::ExceptionObject & error)
  {
    message = error.what();
  }
  EXPECT_NE(message.find("only three can be space"), std::string::npos) << message;
  EXPECT_EQ(message.find("AllAxesAreSpatial"), std::string::npos) << message;
}

TEST_P(FilterConventions, ScaledLabelsAreRoundedAndCanHaveTheirOwnMargins)
{
  auto grow =
    Make<itk::GPUMarginImageFilter<Floats2D>>(MakeImage<Floats2D>({ 9, 1 }, { 0, 6.999999, 0, 0, 0, 0, 2.0235 }));
  grow->SetLabelMargins({ { 7, 1 }, { 2, 2 } });
  EXPECT_EQ(Result(grow), (Values{ 7, 7, 7, 0, 2, 2, 2, 2, 2 }));
}

TEST_P(FilterConventions, AMarginUnderTheSpacingGetsAWarning)
{
  const auto image = MakeImage<Labels3D>({ 3, 3, 3 });
  image->SetSpacing(Values{ 1, 1, 3 }.data());
  auto grow = Make<Grow3D>(image);
  grow->SetMargin(2);
  EXPECT_TRUE(Warns(grow, "moves nothing: 2 along z (spacing 3)"));
}

TEST_P(FilterConventions, ALostGeometryIsRefusedUnlessIgnored)
{
  const auto prediction = Square(13);
  prediction->SetSpacing(2.0);
  prediction->SetOrigin(Values{ 5, 6, 7 }.data());
  auto compare = Make<Compare3D>(Square(10));
  compare->SetInput2(prediction);
  ExpectError<itk::ExceptionObject>([&] { compare->Update(); }, "IgnoreGeometryOn()");
  compare->IgnoreGeometryOn();
  compare->Update();
  EXPECT_NEAR(compare->GetMetricsOfLabel(1).assd, 2 * 2.902425, 1e-6);
}

TEST_P(FilterConventions, TinyVoxelsHaveNoSurfaceDiceUntilAToleranceIsSet)
{
  const auto image = Square(10);
  image->SetSpacing(0.0005);
  auto compare = Make<Compare3D>(image);
  compare->SetInput2(image);
  EXPECT_TRUE(Warns(compare, "SetTolerance()"));
  EXPECT_TRUE(std::isnan(compare->GetMetricsOfLabel(1).surfaceDice));
  compare->SetTolerance(1);
  compare->Update();
  EXPECT_EQ(compare->GetMetricsOfLabel(1).surfaceDice, 1);
}

GPUDISTANCE_ON_ROUTES(FilterConventions, Cpu, CudaOnHost);
} // namespace
} // namespace gpudistance::test
