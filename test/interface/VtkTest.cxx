// Every setting of the VTK filter, with the defaults that the manual gives, and the manual's snippet.
#include "interface/Settings.h"
#include "support/Route.h"
#include "vtkGPUDistanceMap.h"
#include "vtkImageData.h"
#include "vtkNew.h"
#include "vtkTrivialProducer.h"

#include <algorithm>

namespace gpudistance::test
{
namespace
{
#define EXPECT_SHORTHAND(name, word, value) \
  filter->Set##name##word();                \
  EXPECT_TRUE(filter->Get##name() == value) << #name << ' ' << #word

using Mode = vtkGPUDistanceMap::Mode;

TEST(VtkInterface, Settings)
{
  const vtkNew<vtkGPUDistanceMap> filter;
  const Backend other = DefaultBackend() == Backend::CPU ? Backend::Auto : Backend::CPU;
  EXPECT_SETTING(filter, Backend, DefaultBackend(), other);
  EXPECT_EQ(filter->GetBackendUsed(), Backend::Auto);
  EXPECT_SETTING(filter, OutputMode, Mode::Distance, Mode::NearestLabel);
  EXPECT_SETTING(filter, OutputScalarType, VTK_FLOAT, VTK_SHORT);
  EXPECT_SETTING(filter, DistanceTo, Target::Foreground, Target::Background);
  EXPECT_SETTING(filter, Boundary, Boundary::Contour, Boundary::Between);
  EXPECT_SETTING(filter, NumberOfThreads, 0, 3);
  EXPECT_SETTING(filter, Device, -1, 1);
  EXPECT_SETTING(filter, GPUMemory, 0U, 4096U);
  EXPECT_SETTING(filter, BackgroundValue, 0, 3);
  EXPECT_SETTING(filter, Labels, Values(), Values({ 17, 53 }));
  EXPECT_SETTING(filter, MaximumDistance, Infinity, 5);
  EXPECT_SETTING(filter, EmptyValue, std::nullopt, -1.0);
  EXPECT_SETTING(filter, Level, std::nullopt, 0.5);
  EXPECT_SWITCH(filter, UseImageSpacing, true);
  EXPECT_SWITCH(filter, SquaredDistance, false);
  EXPECT_SWITCH(filter, InsideIsPositive, false);
  filter->SetSampling(1, 2, 3);
  EXPECT_EQ(filter->GetSampling(), (Values{ 1, 2, 3 }));
  filter->ClearSampling();
  filter->ClearEmptyValue();
  filter->ClearLevel();
  EXPECT_TRUE(filter->GetSampling().empty() && !filter->GetEmptyValue() && !filter->GetLevel());
}

TEST(VtkInterface, Shorthands)
{
  const vtkNew<vtkGPUDistanceMap> filter;
  EXPECT_SHORTHAND(OutputMode, ToNearestLabel, Mode::NearestLabel);
  EXPECT_SHORTHAND(OutputMode, ToSignedDistance, Mode::SignedDistance);
  EXPECT_SHORTHAND(OutputMode, ToDistance, Mode::Distance);
  EXPECT_SHORTHAND(OutputScalarType, ToDouble, VTK_DOUBLE);
  EXPECT_SHORTHAND(OutputScalarType, ToFloat, VTK_FLOAT);
  EXPECT_SHORTHAND(DistanceTo, Background, Target::Background);
  EXPECT_SHORTHAND(DistanceTo, Foreground, Target::Foreground);
  EXPECT_SHORTHAND(Boundary, ToBetween, Boundary::Between);
  EXPECT_SHORTHAND(Boundary, ToSurface, Boundary::Surface);
  EXPECT_SHORTHAND(Boundary, ToContour, Boundary::Contour);
  EXPECT_SHORTHAND(Backend, ToCUDA, Backend::CUDA);
  EXPECT_SHORTHAND(Backend, ToCPU, Backend::CPU);
  EXPECT_SHORTHAND(Backend, ToAuto, Backend::Auto);
}

TEST(Manual, TheVtkFilter)
{
  const Values row{ 0, 1, 1, 1, 0 };
  const vtkNew<vtkImageData> image;
  image->SetDimensions(5, 1, 1);
  image->AllocateScalars(VTK_DOUBLE, 1);
  std::copy(row.begin(), row.end(), static_cast<double *>(image->GetScalarPointer()));
  const vtkNew<vtkTrivialProducer> reader;
  reader->SetOutput(image);
#include "snippets/vtk-1.inc"
  const auto * const map = static_cast<float *>(distance->GetOutput()->GetScalarPointer());
  EXPECT_EQ(Values(map, map + 5), (Values{ 1, 0, -1, 0, 1 }));
}
} // namespace
} // namespace gpudistance::test
