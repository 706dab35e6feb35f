// What vtkGPUDistanceMap computes, from which images, and what it refuses.
#include "vtk/Support.h"

#include "vtkBitArray.h"
#include "vtkCellData.h"
#include "vtkErrorCode.h"
#include "vtkMatrix3x3.h"
#include "vtkPointData.h"

#include <cmath>
#include <sstream>

namespace gpudistance::test
{
namespace
{
using VtkMap = FilterTest;
GPUDISTANCE_ON_ROUTES(VtkMap, Cpu, CudaOnHost);

TEST_P(VtkMap, DistancesToEitherSideEqualBruteForce)
{
  const Image image = MakeScattered();
  Mask sites = NonZero(image);
  ExpectClose(Map(image), ValuesOf(DistancesTo(sites, image)));
  EXPECT_EQ(filter->GetOutput()->GetScalarType(), VTK_FLOAT);
  EXPECT_STREQ(filter->GetOutput()->GetPointData()->GetScalars()->GetName(), "Distance");
  EXPECT_EQ(filter->GetBackendUsed(), GetParam().backend);

  sites.flip();
  filter->SetDistanceToBackground();
  filter->SetOutputScalarTypeToDouble();
  ExpectClose(Map(), ValuesOf(DistancesTo(sites, image)), 1e-14);
}

TEST_P(VtkMap, SignedDistancesEqualBruteForce)
{
  const Image image = MakeScattered();
  const Mask inside = NonZero(image);
  Values expected = ValuesOf(DistancesTo(Contour(SpaceOf(image), inside), image));
  for (std::size_t point = 0; point < expected.size(); ++point)
    expected[point] *= inside[point] ? -1 : 1;
  filter->SetOutputModeToSignedDistance();
  ExpectClose(Map(image), expected);
}

TEST_P(VtkMap, ASignedMapHasEitherBoundaryAndEitherSign)
{
  filter->SetOutputModeToSignedDistance();
  EXPECT_EQ(Map(MakeRow({ 0, 0, 1, 1, 1, 1, 1, 0, 0 })), (Values{ 2, 1, 0, -1, -2, -1, 0, 1, 2 }));
  filter->SetBoundaryToBetween();
  EXPECT_EQ(Map(), (Values{ 2, 1, -1, -2, -3, -2, -1, 1, 2 }));
  filter->InsideIsPositiveOn();
  EXPECT_EQ(Map(), (Values{ -2, -1, 1, 2, 3, 2, 1, -1, -2 }));
}

TEST_P(VtkMap, TheSurfaceLiesHalfWayOrAtALevel)
{
  filter->SetOutputModeToSignedDistance();
  filter->SetBoundaryToSurface();
  EXPECT_EQ(Map(MakeRow({ 0, 0, 1, 1, 1, 0, 0 })), (Values{ 1.5, 0.5, -0.5, -1.5, -0.5, 0.5, 1.5 }));
  filter->SetLevel(0.5);
  ExpectClose(Map(MakeRow({ 0, 0.25, 1, 1 }, VTK_FLOAT)), { 4 / 3.0, 1 / 3.0, -2 / 3.0, -5 / 3.0 });
  filter->SetOutputModeToDistance();
  ExpectFailure("ClearLevel()");
  filter->ClearLevel();
  EXPECT_EQ(Map(), (Values{ 1, 0, 0, 0 }));
}

TEST_P(VtkMap, NearestLabelsEqualBruteForce)
{
  const Image image = MakeScattered();
  image->SetSpacing(0.5, 0.5, 0.5); // Only equal spacing has a rule for ties.
  const Values labels = ValuesOf(image);
  Values expected;
  for (const std::int64_t site : NearestSites(SpaceOf(image), NonZero(image)))
    expected.push_back(labels[site]);
  filter->SetOutputModeToNearestLabel();
  EXPECT_EQ(Map(image), expected);
}

TEST_P(VtkMap, EveryScalarTypeIsReadAndItsLabelsKeepIt)
{
  filter->SetOutputModeToNearestLabel();
  for (const int type : { VTK_CHAR,
                          VTK_SIGNED_CHAR,
                          VTK_UNSIGNED_CHAR,
                          VTK_SHORT,
                          VTK_UNSIGNED_SHORT,
                          VTK_INT,
                          VTK_UNSIGNED_INT,
                          VTK_LONG,
                          VTK_UNSIGNED_LONG,
                          VTK_LONG_LONG,
                          VTK_UNSIGNED_LONG_LONG,
                          VTK_ID_TYPE,
                          VTK_FLOAT,
                          VTK_DOUBLE })
  {
    SCOPED_TRACE(type);
    const Image image = MakeRow({ 7, 0, 0, 0, 0, 9 }, type);
    EXPECT_EQ(Map(image), (Values{ 7, 7, 7, 9, 9, 9 }));
    EXPECT_EQ(filter->GetOutput()->GetScalarType(), image->GetScalarType());
  }
  EXPECT_EQ(Map(MakeRow({ 65536, 0, 0, -1 }, VTK_INT)), (Values{ 65536, 65536, -1, -1 }));
  EXPECT_EQ(Map(MakeRow({ 0.25, 0 }, VTK_FLOAT)), (Values{ 0.25, 0.25 }));
}

TEST_P(VtkMap, ABitArrayIsRead)
{
  const Image image = MakeRow({ 0, 0, 0, 0 });
  const vtkNew<vtkBitArray> bits;
  for (const int bit : { 0, 1, 0, 0 })
    bits->InsertNextValue(bit);
  image->GetPointData()->SetScalars(bits);
  EXPECT_EQ(Map(image), (Values{ 1, 0, 1, 2 }));
}

TEST_P(VtkMap, TheForegroundIsChosenByBackgroundOrByLabels)
{
  filter->SetBackgroundValue(5);
  EXPECT_EQ(Map(MakeRow({ 5, 5, 0, 2, 3, 5 })), (Values{ 2, 1, 0, 0, 0, 1 }));
  filter->SetLabels({ 3, 2 });
  EXPECT_EQ(Map(), (Values{ 3, 2, 1, 0, 0, 1 }));
}

TEST_P(VtkMap, DistancesCanBeSquaredClippedAndTruncated)
{
  filter->SetMaximumDistance(2.5);
  EXPECT_EQ(Map(MakeRow({ 1, 0, 0, 0 })), (Values{ 0, 1, 2, 2.5 }));
  filter->SquaredDistanceOn();
  EXPECT_EQ(Map(), (Values{ 0, 1, 4, 6.25 }));
  filter->SetOutputScalarType(VTK_UNSIGNED_CHAR);
  EXPECT_EQ(Map(), (Values{ 0, 1, 4, 6 }));
}

TEST_P(VtkMap, WithoutASiteDistancesAreInfiniteOrTheEmptyValue)
{
  filter->SetEmptyValue(-1);
  EXPECT_EQ(Map(MakeRow({ 0, 0 })), (Values{ -1, -1 }));
  filter->ClearEmptyValue();
  EXPECT_EQ(Map(), (Values{ Infinity, Infinity }));
}

TEST_P(VtkMap, SpacingCanBeTurnedOffOrOverridden)
{
  const Image image = MakeRow({ 1, 0, 0 });
  image->SetSpacing(0.5, 1, 1);
  EXPECT_EQ(Map(image), (Values{ 0, 0.5, 1 }));
  filter->UseImageSpacingOff();
  EXPECT_EQ(Map(), (Values{ 0, 1, 2 }));
  filter->SetSampling(3, 1, 1);
  EXPECT_EQ(Map(), (Values{ 0, 3, 6 }));
  EXPECT_EQ(filter->GetOutput()->GetSpacing()[0], 0.5);
  filter->ClearSampling();
  EXPECT_EQ(Map(), (Values{ 0, 1, 2 }));
}

TEST_P(VtkMap, ANegativeSpacingIsAFlipAndAFlatAxisMayHaveNone)
{
  const Image image = MakeImage({ 0, 1, 5, 5, 0, 1 }, { 1, 0, 0, 0 });
  image->SetSpacing(-3, 0, 4);
  EXPECT_EQ(Map(image), (Values{ 0, 3, 4, 5 }));
  EXPECT_EQ(filter->GetOutput()->GetSpacing()[0], -3);
}

TEST_P(VtkMap, GeometryIsKeptAndARotationChangesNothing)
{
  const Image image = MakeScattered();
  const Values unrotated = Map(image);
  const Values direction{ 0.6, -0.8, 0, 0.8, 0.6, 0, 0, 0, -1 };
  image->SetDirectionMatrix(direction.data());
  image->SetOrigin(10, -20, 30);
  EXPECT_EQ(Map(), unrotated);

  vtkImageData * const map = filter->GetOutput();
  EXPECT_EQ(ExtentOf(map), ExtentOf(image));
  EXPECT_EQ(Values(map->GetOrigin(), map->GetOrigin() + 3), (Values{ 10, -20, 30 }));
  EXPECT_EQ(Values(map->GetSpacing(), map->GetSpacing() + 3), (Values{ 0.7, 1.1, 2.3 }));
  EXPECT_EQ(Values(map->GetDirectionMatrix()->GetData(), map->GetDirectionMatrix()->GetData() + 9), direction);
}

TEST_P(VtkMap, AShearIsMeasuredExactly)
{
  const Image image = MakeImage({ 0, 1, 0, 1, 0, 0 }, { 1, 0, 0, 0 });
  image->SetDirectionMatrix(1, 0.6, 0, 0, 0.8, 0, 0, 0, 1);
  ExpectClose(Map(image), { 0, 1, 1, std::hypot(1.6, 0.8) });
  image->SetSpacing(-1, 1, 1);
  ExpectClose(Map(), { 0, 1, 1, std::hypot(0.4, 0.8) });
  filter->UseImageSpacingOff();
  ExpectClose(Map(), { 0, 1, 1, std::sqrt(2.0) });
}

TEST_P(VtkMap, AnEmptyImageGivesAnEmptyMap)
{
  EXPECT_EQ(Map(Image::New()), Values{});
  EXPECT_EQ(filter->GetErrorCode(), vtkErrorCode::NoError);
}

TEST_P(VtkMap, AnUnsuitableArrayIsRefused)
{
  const Image image = MakeRow({ 1, 0, 0 });
  filter->SetInputData(image);
  image->SetExtent(0, 9, 0, 0, 0, 0);
  ExpectFailure("3 values for 10 points");
  image->AllocateScalars(VTK_UNSIGNED_CHAR, 3);
  ExpectFailure("3 components");
  image->GetPointData()->Initialize();
  ExpectFailure("no point scalars");

  image->GetCellData()->SetScalars(MakeRow(Values(9, 1))->GetPointData()->GetScalars());
  filter->SetInputArrayToProcess(0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_CELLS, vtkDataSetAttributes::SCALARS);
  ExpectFailure("not point data");
}

TEST_P(VtkMap, ABadSettingIsRefusedAndLeavesTheFilterUsable)
{
  const Image image = MakeRow({ 1, 0, 0 });
  EXPECT_EQ(Map(image), (Values{ 0, 1, 2 }));
  filter->SetOutputScalarType(VTK_STRING);
  ExpectFailure("output scalar type");
  filter->SetOutputScalarTypeToFloat();
  image->SetSpacing(0, 1, 1);
  ExpectFailure("spacing along x is 0");

  filter->UseImageSpacingOff();
  EXPECT_EQ(Map(), (Values{ 0, 1, 2 }));
  EXPECT_EQ(filter->GetErrorCode(), vtkErrorCode::NoError);
}

TEST_P(VtkMap, OnlyCudaFailsWithoutAGpu)
{
  filter->SetBackendToAuto();
  EXPECT_EQ(Map(MakeRow({ 1, 0 })), (Values{ 0, 1 }));
  filter->SetBackendToCUDA();
  if (const std::string problem = QueryCuda().problem; problem.empty())
    EXPECT_EQ(Map(), (Values{ 0, 1 }));
  else
    ExpectFailure(problem);
}

TEST_P(VtkMap, PrintShowsTheSettings)
{
  filter->SetOutputModeToSignedDistance();
  filter->SetLabels({ 2, 7 });
  std::ostringstream text;
  filter->Print(text);
  for (const char * line : { "OutputMode: SignedDistance\n", "Labels: 2 7\n", "Sampling: (none)\n" })
    EXPECT_PRED_FORMAT2(testing::IsSubstring, line, text.str());
}

TEST_P(VtkMap, PrintKeepsALargeLabelsDigits)
{
  filter->SetLabels({ 12345678 });
  std::ostringstream text;
  filter->Print(text);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "Labels: 12345678\n", text.str());
}
} // namespace
} // namespace gpudistance::test
