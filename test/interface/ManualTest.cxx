// The C++ of the README and the manual, as it is printed there.
#include "itk/Images.h"
#include "itkGPUBinaryMathImageFilter.h"
#include "itkGPUClearanceImageFilter.h"
#include "itkGPUClosingImageFilter.h"
#include "itkGPUConvertImageFilter.h"
#include "itkGPULocalThicknessImageFilter.h"
#include "itkGPUMarginImageFilter.h"
#include "itkGPUScanImageFilter.h"
#include "itkGPUSurfaceDistanceImageFilter.h"

#include <iostream>

namespace gpudistance::test
{
namespace
{
using Labels = Labels3D;

/** A row of voxels that are 2 mm apart. */
Labels::Pointer
Row(const Values & values)
{
  auto image = MakeImage<Labels>({ { values.size(), 1, 1 } }, values);
  image->SetSpacing(Labels::SpacingType(2));
  return image;
}

TEST(Manual, TheSignedMap)
{
  const auto segmentation = Row({ 0, 1, 1, 1, 0, 0 });
#include "snippets/README-1.inc"
  EXPECT_EQ(Pixels(filter->GetOutput()), (Values{ 2, 0, -2, 0, 2, 4 }));
}

TEST(Manual, TheDistanceMap)
{
  const auto labels = Row({ 0, 0, 1, 1, 0 });
#include "snippets/filters-1.inc"
  EXPECT_EQ(Pixels(distance->GetOutput()), (Values{ 4, 2, 0, 0, 2 }));
}

TEST(Manual, TheSurfaceAtALevel)
{
  using Probabilities = Floats3D;
  const auto probabilities = MakeImage<Probabilities>({ { 4, 1, 1 } }, { 0, 0.375, 0.875, 1 });
#include "snippets/filters-2.inc"
  EXPECT_EQ(Pixels(surface->GetOutput()), (Values{ 1.25, 0.25, -0.75, -1.75 }));
}

TEST(Manual, TheFeatureTransform)
{
  const auto labels = Row({ 7, 0, 0, 9 });
#include "snippets/filters-3.inc"
  EXPECT_EQ(Pixels(nearest->GetOutput()), (Values{ 7, 7, 9, 9 }));
  Values alongX;
  for (itk::IndexValueType x = 0; x < 4; ++x)
    alongX.push_back(static_cast<double>(nearest->GetOffsetMap()->GetPixel({ { x, 0, 0 } })[0]));
  EXPECT_EQ(alongX, (Values{ 0, -1, 1, 0 }));
}

TEST(Manual, TheMargin)
{
  constexpr short tumour = 3;
  const auto labels = Row({ 0, 0, 3, 0, 0, 0, 1 });
#include "snippets/filters-4.inc"
  EXPECT_EQ(Pixels(grow->GetOutput()), (Values{ 3, 3, 3, 3, 3, 0, 1 }));
}

TEST(Manual, TheClosing)
{
  const auto labels = Row({ 0, 1, 1, 0, 1, 0, 0, 2 });
#include "snippets/filters-5.inc"
  EXPECT_EQ(Pixels(closing->GetOutput()), (Values{ 0, 1, 1, 1, 1, 0, 0, 2 }));
}

TEST(Manual, TheThickness)
{
  const auto labels = Row({ 0, 1, 1, 1, 1, 0, 2, 0 });
#include "snippets/filters-6.inc"
  EXPECT_EQ(Pixels(thickness->GetOutput()), (Values{ 0, 8, 8, 8, 8, 0, 4, 0 }));
}

TEST(Manual, TheMetrics)
{
  using Reference = Labels;
  using Prediction = Labels;
  const auto reference = Row({ 4, 0, 0 }), prediction = Row({ 0, 0, 4 });
  testing::internal::CaptureStdout();
#include "snippets/filters-7.inc"
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "4 0 4\n");
}

TEST(Manual, TheClearance)
{
  const auto labels = Row({ 7, 7, 0, 0, 0, 2 });
#include "snippets/filters-8.inc"
  EXPECT_EQ(gap, 6);
}

TEST(Manual, TheDivision)
{
  const auto map = MakeImage<Floats3D>({ { 3, 1, 1 } }, { 0, 1, 7 });
#include "snippets/math-1.inc"
  EXPECT_EQ(Pixels(half->GetOutput()), (Values{ 0, 0.5, 3.5 }));
}

TEST(Manual, TheCast)
{
  const auto map = MakeImage<Floats3D>({ { 4, 1, 1 } }, { -1, 1.7, 2.5, 300 });
#include "snippets/math-2.inc"
  EXPECT_EQ(Pixels(bytes->GetOutput()), (Values{ 0, 2, 2, 255 }));
}

TEST(Manual, TheScan)
{
  const auto mask = Row({ 1, 0, 1, 1 });
#include "snippets/math-3.inc"
  EXPECT_EQ(Pixels(sums->GetOutput()), (Values{ 1, 1, 2, 3 }));
  EXPECT_EQ(Pixels(sums->GetTotals()), Values{ 3 });
}

TEST(Manual, TheEngine)
{
#include "snippets/engine-1.inc"
  EXPECT_EQ(Values(map.begin(), map.end()), (Values{ 1, 0.5, 0, 0.5 }));
}

TEST(Manual, TheDryRun)
{
#include "snippets/engine-2.inc"
  constexpr std::size_t mebibyte = 1 << 20;
  EXPECT_GT(bytes, 64 * mebibyte);
  EXPECT_LT(bytes, 65 * mebibyte);
}

TEST(Manual, ThePipelineOnTheGpu)
{
  using Mask = itk::Image<unsigned char, 3>;
  const auto labels = Row({ 1, 0, 0, 0 });
#include "snippets/device-images-1.inc"
  EXPECT_EQ(Pixels(within->GetOutput()), (Values{ 1, 1, 1, 0 }));
}

TEST(Manual, TheCallersOwnMemory)
{
  GPUDISTANCE_SKIP_WITHOUT_GPU();
  TestImage own(PixelType::Float32, { 3, 1, 1 }, { 1, 0, 0 });
  const Placed placed(own, Memory::Device);
  auto * const pixels = static_cast<float *>(placed.view.data);
  void * const stream = nullptr;
  const itk::Size<3> size{ { 3, 1, 1 } };
  const auto filter = itk::GPUDistanceMapImageFilter<itk::DeviceImage<float, 3>>::New();
#include "snippets/device-images-2.inc"
  EXPECT_EQ(Result(filter), (Values{ 0, 1, 2 }));
}
} // namespace
} // namespace gpudistance::test
