// Each setting of the three filters reaches the engine, and geometry reaches the outputs.
#include "itk/Images.h"
#include "itkAbsImageAdaptor.h"

#include <array>
#include <cmath>

namespace gpudistance::test
{
namespace
{
using Filters = FilterRouteTest;
using Unsigned = itk::GPUDistanceMapImageFilter<Labels2D>;
using Signed = itk::GPUSignedDistanceMapImageFilter<Labels2D>;
using Nearest = itk::GPUFeatureTransformImageFilter<Labels2D>;

TEST_P(Filters, TheUnsignedMapFollowsItsSettings)
{
  auto image = MakeImage({ 5, 1 }, { 3, 0, 0, 0, 4 });
  image->SetSpacing(0.5);
  auto filter = Make<Unsigned>(image);
  EXPECT_EQ(filter->GetBackendUsed(), Backend::Auto);
  EXPECT_EQ(Result(filter), (Values{ 0, 0.5, 1, 0.5, 0 }));
  EXPECT_EQ(filter->GetBackendUsed(), GetParam().backend);
  filter->UseImageSpacingOff();
  EXPECT_EQ(Result(filter), (Values{ 0, 1, 2, 1, 0 }));
  filter->SetSampling(Unsigned::SpacingType(2.0));
  EXPECT_EQ(Result(filter), (Values{ 0, 2, 4, 2, 0 }));
  filter->ClearSampling();
  filter->SetLabels({ 4 });
  EXPECT_EQ(Result(filter), (Values{ 4, 3, 2, 1, 0 }));
  filter->SetMaximumDistance(3);
  filter->SquaredDistanceOn();
  EXPECT_EQ(Result(filter), (Values{ 9, 9, 4, 1, 0 }));
  filter->SetDistanceTo(itk::GPUDistanceEnums::Target::Background);
  EXPECT_EQ(Result(filter), (Values{ 0, 0, 0, 0, 1 }));
  filter->SetLabels({});
  filter->SetBackgroundValue(8);
  filter->SetEmptyValue(-1);
  EXPECT_EQ(Result(filter), Values(5, -1));
  filter->ClearEmptyValue();
  EXPECT_EQ(Result(filter), Values(5, 9));
}

TEST_P(Filters, TheSignedMapFollowsItsSettings)
{
  auto filter = Make<Signed>(MakeImage({ 1, 5 }, { 0, 1, 1, 1, 0 }));
  EXPECT_EQ(Result(filter), (Values{ 1, 0, -1, 0, 1 }));
  filter->SetBoundary(itk::GPUDistanceEnums::Boundary::Between);
  EXPECT_EQ(Result(filter), (Values{ 1, -1, -2, -1, 1 }));
  filter->InsideIsPositiveOn();
  EXPECT_EQ(Result(filter), (Values{ -1, 1, 2, 1, -1 }));
}

TEST_P(Filters, OtherDimensionsAndPixelTypesWork)
{
  using Line = itk::Image<bool, 1>;
  using Series = itk::Image<double, 4>;
  EXPECT_EQ(
    Result(Make<itk::GPUDistanceMapImageFilter<Line, itk::Image<unsigned char, 1>>>(MakeImage<Line>({ { 3 } }, { 1 }))),
    (Values{ 0, 1, 2 }));
  EXPECT_EQ(
    Result(Make<itk::GPUDistanceMapImageFilter<Series, Series>>(MakeImage<Series>({ 2, 2, 2, 2 }, { 0.25 }))).back(),
    2);
}

TEST_P(Filters, TheFeatureTransformCountsFromTheStartIndex)
{
  auto image = MakeImage({ 4, 3 }, { 0, 0, 0, 0, 0, 0, 0, 7 });
  image->SetRegions(Labels2D::RegionType({ -10, 20 }, { 4, 3 }));
  auto filter = Make<Nearest>(image);
  filter->ComputeDistanceOn();
  filter->ComputeIndexOn();
  filter->ComputeOffsetOn();
  EXPECT_EQ(Result(filter), Values(12, 7));
  const itk::Index<2> voxel{ -10, 22 };
  EXPECT_EQ(filter->GetIndexMap()->GetPixel(voxel), (itk::Index<2>{ -7, 21 }));
  EXPECT_EQ(filter->GetOffsetMap()->GetPixel(voxel), (itk::Offset<2>{ 3, -1 }));
  EXPECT_EQ(filter->GetDistanceMap()->GetPixel(voxel), std::sqrt(10.0F));

  filter->SetLabels({ 8 });
  EXPECT_EQ(Result(filter), Values(12, 0));
  EXPECT_EQ(filter->GetIndexMap()->GetPixel(voxel), (itk::Index<2>{ -11, 19 }));
  EXPECT_EQ(filter->GetOffsetMap()->GetPixel(voxel), (itk::Offset<2>{ -1, -3 }));
}

TEST_P(Filters, IndicesAndOffsetsCanBeRealVectors)
{
  using Index = itk::Vector<float, 2>;
  using Offset = itk::Vector<double, 2>;
  using DeviceOffsets = itk::DeviceImage<Offset, 2>;
  using Filter = itk::GPUFeatureTransformImageFilter<Labels2D, Labels2D, Floats2D, itk::Image<Index, 2>, DeviceOffsets>;
  constexpr int limit = 1 << 24;
  auto image = MakeImage({ 4, 3 }, { 0, 0, 0, 0, 0, 0, 0, 7 });
  image->SetRegions(Labels2D::RegionType({ limit - 3, -20 }, { 4, 3 }));
  auto filter = Make<Filter>(image);
  filter->ComputeIndexOn();
  filter->ComputeOffsetOn();
  auto offsets = Make<itk::DeviceImageToImageFilter<DeviceOffsets>>(filter->GetOffsetMap());
  offsets->Update();
  const itk::Index<2> voxel{ limit - 3, -18 };
  EXPECT_EQ(filter->GetIndexMap()->GetPixel(voxel), Index(std::array<float, 2>{ limit, -19 }.data()));
  EXPECT_EQ(offsets->GetOutput()->GetPixel(voxel), Offset(std::array<double, 2>{ 3, -1 }.data()));

  for (const int start : { limit - 2, -limit })
  {
    image->SetRegions(Labels2D::RegionType({ start, 0 }, { 4, 3 }));
    ExpectError<itk::ExceptionObject>([&] { filter->UpdateLargestPossibleRegion(); }, "would round");
  }
}

TEST_P(Filters, AnOutputThatIsOffSaysHowToSwitchItOn)
{
  auto filter = Make<Nearest>(MakeImage({ 3, 1 }, { 7, 0, 9 }));
  EXPECT_EQ(Result(filter), (Values{ 7, 7, 9 }));
  ExpectError<itk::ExceptionObject>([&] { filter->GetIndexMap(); }, "ComputeIndexOn()");
}

TEST_P(Filters, GeometryIsKeptAndARotationChangesNothing)
{
  auto image = MakeImage({ 3, 2 }, { 1 });
  image->SetRegions(Labels2D::RegionType({ 5, -3 }, { 3, 2 }));
  image->SetOrigin(Labels2D::PointType(12.5));
  const double spacing[] = { 1.5, 4 };
  image->SetSpacing(spacing);
  Labels2D::DirectionType direction;
  direction(0, 0) = 0.6;
  direction(0, 1) = direction(1, 0) = 0.8;
  direction(1, 1) = -0.6;
  image->SetDirection(direction);

  auto filter = Make<Unsigned>(image);
  const Values distances = Result(filter);
  EXPECT_FLOAT_EQ(distances[1], 1.5);
  EXPECT_FLOAT_EQ(distances[5], 5);
  const Floats2D * output = filter->GetOutput();
  EXPECT_EQ(output->GetBufferedRegion(), image->GetLargestPossibleRegion());
  EXPECT_EQ(output->GetOrigin(), image->GetOrigin());
  EXPECT_EQ(output->GetSpacing(), image->GetSpacing());
  EXPECT_EQ(output->GetDirection(), direction);
}

TEST_P(Filters, AShearChangesTheDistancesAndARotationDoesNot)
{
  const auto squaredDiagonal = [](double upper, double lower)
  {
    auto image = MakeImage({ 2, 2 }, { 1 });
    Labels2D::DirectionType direction;
    direction(0, 0) = std::sqrt(1 - lower * lower);
    direction(1, 0) = lower;
    direction(0, 1) = upper;
    direction(1, 1) = std::sqrt(1 - upper * upper);
    image->SetDirection(direction);
    auto filter = Make<Unsigned>(image);
    filter->SquaredDistanceOn();
    EXPECT_EQ(WarningsOf([&] { filter->Update(); }), "");
    return Result(filter)[3];
  };
  EXPECT_NEAR(squaredDiagonal(0.6, 0), 1.6 * 1.6 + 0.8 * 0.8, 1e-5);
  EXPECT_EQ(squaredDiagonal(0.6, -0.6), 2);
}

TEST_P(Filters, AnAdaptorIsReadThroughItsAccessor)
{
  using Adaptor = itk::AbsImageAdaptor<Labels2D, short>;
  auto adaptor = Adaptor::New();
  adaptor->SetImage(MakeImage({ 3, 1 }, { -2, 0, 0 }));
  auto filter = Make<itk::GPUDistanceMapImageFilter<Adaptor>>(adaptor);
  filter->SetLabels({ 2 });
  EXPECT_EQ(Result(filter), (Values{ 0, 1, 2 }));
}

TEST_P(Filters, PrintingShowsTheSettings)
{
  auto filter = Make<Signed>(MakeImage({ 1, 1 }));
  filter->SetLabels({ 4, 9 });
  std::ostringstream text;
  filter->Print(text);
  for (const char * part : { "GPUSignedDistanceMapImageFilter", "Labels: 4 9", "Boundary: contour" })
    EXPECT_NE(text.str().find(part), std::string::npos) << part;
}

TEST_P(Filters, AGpuMemoryLimitReachesTheEngine)
{
  auto filter = Make<Signed>(MakeImage({ 1, 1 }));
  filter->SetBackend(Backend::Auto);
  filter->SetGPUMemory(100);
  ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, "limit of 100 bytes");
  filter->SetGPUMemory(0);
  EXPECT_NO_THROW(filter->Update());
}

GPUDISTANCE_ON_ROUTES(Filters, Cpu, CudaOnHost);
} // namespace
} // namespace gpudistance::test
