// The subclass of ITK's Maurer filter beside that filter itself.
#include "itk/Images.h"
#include "itkGPUSignedMaurerDistanceMapImageFilter.h"
#include "itkStreamingImageFilter.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::test
{
namespace
{
using Doubles2D = itk::Image<double, 2>;
using Ours = itk::GPUSignedMaurerDistanceMapImageFilter<Floats2D, Doubles2D>;

class Maurer : public FilterRouteTest
{
protected:
  /** Under every setting, and down to the sign of 0. ITK's own error reaches 1e-4. */
  template <typename TOutput, typename TInput>
  static void
  ExpectITKsResults(const itk::SmartPointer<TInput> & image, typename TInput::PixelType background = 0)
  {
    for (int settings = 0; settings < 8; ++settings)
    {
      const auto run = [&](const auto & filter)
      {
        filter->SetInput(image);
        filter->SetBackgroundValue(background);
        filter->SetUseImageSpacing((settings & 1) != 0);
        filter->SetSquaredDistance((settings & 2) != 0);
        filter->SetInsideIsPositive((settings & 4) != 0);
        return Result(filter);
      };
      const auto filter = Make<itk::GPUSignedMaurerDistanceMapImageFilter<TInput, TOutput>>(image);
      const Values ours = run(filter);
      const Values theirs = run(itk::SignedMaurerDistanceMapImageFilter<TInput, TOutput>::New());
      SCOPED_TRACE(testing::Message() << "settings " << settings << ", size " << image->GetBufferedRegion().GetSize());
      EXPECT_EQ(filter->GetBackendUsed(), GetParam().backend);
      ASSERT_EQ(ours.size(), theirs.size());
      for (std::size_t voxel = 0; voxel < ours.size(); ++voxel)
      {
        const double magnitude = std::abs(theirs[voxel]);
        ASSERT_NEAR(ours[voxel], theirs[voxel], magnitude < 1e9 ? 1e-4 * std::max(1.0, magnitude) : 0)
          << "voxel " << voxel;
        // ITK 5.2's abs() keeps the sign of -0, which turns the contour's round.
        if (magnitude != 0 || !std::signbit(itk::Math::abs(-0.0)))
        {
          ASSERT_EQ(std::signbit(ours[voxel]), std::signbit(theirs[voxel])) << "voxel " << voxel;
        }
      }
    }
  }

  /** Sparse or dense labels 1 and 2, with any start index and spacing, and at times a side of 1. */
  template <typename TImage>
  static typename TImage::Pointer
  RandomImage(Random & random)
  {
    typename TImage::RegionType region;
    typename TImage::SpacingType spacing;
    for (unsigned int axis = 0; axis < TImage::ImageDimension; ++axis)
    {
      region.SetIndex(axis, Between(random, -9, 9));
      region.SetSize(axis, Chance(random, 0.15) ? 1 : Between(random, 2, 18));
      spacing[axis] = OneOf<double>(random, { 0.6, 1, 2.5 });
    }
    const auto share = OneOf<double>(random, { 0.02, 0.5, 0.98 });
    Values values(region.GetNumberOfPixels());
    for (double & value : values)
      value = Chance(random, share) ? 2 : static_cast<double>(Chance(random, 0.02));
    auto image = MakeImage<TImage>(region.GetSize(), values);
    image->SetRegions(region);
    image->SetSpacing(spacing);
    return image;
  }
};

TEST_P(Maurer, SeededImagesGetITKsResults)
{
  Random random(5);
  for (int round = 0; round < 12; ++round)
  {
    ExpectITKsResults<Floats3D>(RandomImage<Labels3D>(random), OneOf<short>(random, { 0, 2 }));
    ExpectITKsResults<Doubles2D>(RandomImage<Floats2D>(random), OneOf<float>(random, { 0, 2 }));
  }
}

TEST_P(Maurer, AShearedImageGetsITKsResults)
{
  auto image = MakeImage<Floats2D>({ 5, 4 }, { 0, 1 });
  Floats2D::DirectionType direction = image->GetDirection();
  direction(0, 1) = 0.6;
  direction(1, 1) = 0.8;
  image->SetDirection(direction);
  ExpectITKsResults<Doubles2D>(image);
}

TEST_P(Maurer, AnImageWithoutAContourGetsITKsLargeValues)
{
  for (const double value : { 0, 3 })
  {
    ExpectITKsResults<Floats3D>(MakeImage<Labels3D>({ 3, 2, 2 }, Values(12, value)));
    ExpectITKsResults<Doubles2D>(MakeImage<Floats2D>({ 3, 2 }, Values(6, value)));
  }
}

TEST_P(Maurer, NaNAndFractionsAreInside)
{
  ExpectITKsResults<Doubles2D>(MakeImage<Floats2D>({ 7, 2 }, { std::nan(""), 0.25, 1, -0.0, 0, 0, -1 }));
}

TEST_P(Maurer, WhatTheEngineRefusesIsLeftToITKUnlessCudaIsDemanded)
{
  auto filter = Make<Ours>(MakeImage<Floats2D>({ 3, 1 }, { 1 }));
  filter->SetBackgroundValue(std::nanf(""));
  if (GetParam().backend == Backend::CUDA)
  {
    ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, "NaN");
    filter->SetBackend(Backend::Auto);
  }
  EXPECT_EQ(Result(filter), Values(3, -std::sqrt(std::numeric_limits<double>::max())));
  EXPECT_EQ(filter->GetBackendUsed(), Backend::CPU);
}

TEST_P(Maurer, AStreamingConsumerGetsRightValuesFromOneRun)
{
  auto filter = Make<Ours>(MakeImage<Floats2D>({ 1, 9 }, { 0, 0, 1, 1, 1, 1, 1 }));
  int runs = 0;
  filter->AddObserver(itk::StartEvent(), [&](const itk::EventObject &) { ++runs; });
  auto streamer = itk::StreamingImageFilter<Doubles2D, Doubles2D>::New();
  streamer->SetInput(filter->GetOutput());
  streamer->SetNumberOfStreamDivisions(3);
  EXPECT_EQ(Result(streamer), (Values{ 2, 1, 0, -1, -2, -1, 0, 1, 2 }));
  EXPECT_EQ(runs, 1);
}

GPUDISTANCE_ON_ROUTES(Maurer, Cpu, CudaOnHost);
} // namespace
} // namespace gpudistance::test
