// Images too large for brute force over many sites. They have one site or two, and so a closed form.
#include "gpudistance/Scan.h"
#include "support/Route.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace gpudistance::test
{
namespace
{
class LargeImages : public RouteTest
{
protected:
  /** The float32 map with a site in the first corner and, if asked, in the last. Every `every`th voxel is checked. */
  TestImage
  CheckCorners(const Extents & size, bool both, std::int64_t every)
  {
    TestImage input(PixelType::UInt8, size), output(PixelType::Float32, size);
    std::fill(input.bytes.begin(), input.bytes.end(), 0);
    input.bytes.front() = 1;
    input.bytes.back() = both ? 1 : 0;
    scratchBytes = engine.Run(input, output).scratchBytes;
    for (std::int64_t voxel = Count(size) - 1; voxel >= 0 && !HasFailure(); voxel -= every)
    {
      std::int64_t toFirst = 0, toLast = 0, rest = voxel;
      for (const std::int64_t side : size)
      {
        toFirst += rest % side * (rest % side);
        toLast += (side - 1 - rest % side) * (side - 1 - rest % side);
        rest /= side;
      }
      const float expected = std::sqrt(static_cast<float>(both ? std::min(toFirst, toLast) : toFirst));
      EXPECT_EQ(output.Get(voxel), expected) << "voxel " << voxel << " of " << testing::PrintToString(size);
    }
    return output;
  }

  std::size_t scratchBytes = 0;
};

TEST_P(LargeImages, SquaresPastFloat32sIntegersStayExact)
{
  CheckCorners({ 4200, 1500 }, false, 1);
}

TEST_P(LargeImages, FarSitesThatTieByRoundingHideNoNearerOne)
{
  // From the first column, the last two sites cost the same in float32 where the squares pass 2^26.
  const Extents size{ 8104, 8192 };
  const std::vector<Extents> sites{ { 5005, 31 }, { 8102, 2111 }, { 8103, 2112 } };
  TestImage input(PixelType::UInt8, size), output(PixelType::Float32, size);
  input.spacing = { 0.792368, 1 };
  std::fill(input.bytes.begin(), input.bytes.end(), 0);
  for (const Extents & site : sites)
    input.Set(site[0] + site[1] * size[0], 1);
  engine.Run(input, output);
  for (std::int64_t y = 0; y < size[1]; ++y)
  {
    double expected = HUGE_VAL;
    for (const Extents & site : sites)
      expected = std::min(expected, std::hypot(static_cast<double>(site[0]) * input.spacing[0], site[1] - y));
    ASSERT_NEAR(output.Get(y * size[0]), expected, 1e-6 * expected) << y;
  }
}

TEST_P(LargeImages, TheLargestCostsInFloat32KeepTheAccuracy)
{
  // Across these images they come close to 2^29, where many of the sites tie by rounding.
  Random random(29);
  for (const Extents & size : { Extents{ 1000, 600, 1 }, { 1000, 70, 70 } })
  {
    TestImage input(PixelType::UInt8, size), output(PixelType::Float32, size);
    input.spacing = { 22.2, 1, 1.01 };
    std::fill(input.bytes.begin(), input.bytes.end(), 0);
    std::vector<Extents> sites;
    for (int site = 0; site < 40; ++site)
    {
      const std::int64_t voxel = Between(random, 0, size[1] * size[2] - 1) * size[0];
      input.Set(voxel, 1);
      sites.push_back(Position(voxel, size));
    }
    engine.Run(input, output);
    for (std::int64_t voxel = 0; voxel < Count(size); voxel += 23)
    {
      const Extents at = Position(voxel, size);
      const auto gap = [&](const Extents & site, int axis)
      { return static_cast<double>(at[axis] - site[axis]) * input.spacing[axis]; };
      double expected = HUGE_VAL;
      for (const Extents & site : sites)
        expected = std::min(expected, std::hypot(gap(site, 0), gap(site, 1), gap(site, 2)));
      ASSERT_NEAR(output.Get(voxel), expected, 1e-6 * expected) << voxel;
    }
  }
}

TEST_P(LargeImages, TheLongestSideWorksOnEveryAxis)
{
  CheckCorners({ MaximumSide }, false, 1);
  CheckCorners({ MaximumSide, 2 }, true, 101);
  CheckCorners({ 2, MaximumSide }, true, 101);
}

TEST_P(LargeImages, ScratchIsAtMostAByteAVoxel)
{
  // On the CPU each thread adds a buffer of its own.
  engine.context.threads = 2;
  for (const Extents & size : { Extents{ 255, 257, 129 }, { 5000, 40, 40 }, { 64, 16, 9000 } })
  {
    CheckCorners(size, true, 101);
    if (GetParam().backend == Backend::CPU || GetParam().output == Memory::Device)
    {
      EXPECT_LE(scratchBytes, Count(size)) << testing::PrintToString(size);
    }
  }
}

GPUDISTANCE_ON_MAIN_ROUTES(LargeImages);

class GiantImages : public LargeImages
{
protected:
  void
  SetUp() override
  {
    if (std::getenv("GPUDISTANCE_TEST_GIANT") == nullptr)
      GTEST_SKIP() << "set GPUDISTANCE_TEST_GIANT=1 to run this; it needs 13 GB, or 48 GB to stream";
    LargeImages::SetUp();
  }
};

TEST_P(GiantImages, ASquareOfTwentyThousand)
{
  const Extents size{ 20000, 20000 };
  EXPECT_NEAR(CheckCorners(size, false, 101).Get(Count(size) - 1), 28282.857, 1e-3);
}

TEST_P(GiantImages, MoreThanTwoToTheThirtyOneVoxels)
{
  const Extents size{ 1300, 1300, 1300 };
  EXPECT_NEAR(CheckCorners(size, false, 1009).Get(Count(size) - 1), 2249.934, 1e-3);
}

TEST_P(GiantImages, ACastAndAScanPassTwoToTheThirtyOneVoxelsToo)
{
  const Extents size{ 1300, 1300, 1300 };
  TestImage ones(PixelType::UInt8, size), sums(PixelType::UInt32, size);
  std::fill(ones.bytes.begin(), ones.bytes.end(), 1);
  for (const ScanMode mode : { ScanMode::Flattened, ScanMode::AllAxes })
  {
    Scan(Placed(ones, GetParam().input).view,
         Placed(sums, GetParam().output).view,
         { mode, 0, false, {} },
         engine.context);
    for (std::int64_t voxel = Count(size) - 1; voxel >= 0; voxel -= 1009)
    {
      const Extents at = Position(voxel, size);
      ASSERT_EQ(sums.Get(voxel), mode == ScanMode::Flattened ? voxel + 1 : (at[0] + 1) * (at[1] + 1) * (at[2] + 1));
    }
  }
}

GPUDISTANCE_ON_MAIN_ROUTES(GiantImages);

using GiantStreams = GiantImages;

TEST_P(GiantStreams, ACubeOf2048PassesThroughTwoGigabytes)
{
  engine.context.gpuMemory = 2'000'000'000;
  CheckCorners({ 2048, 2048, 2048 }, true, 10007);
  EXPECT_LE(scratchBytes, engine.context.gpuMemory);
}

GPUDISTANCE_ON_ROUTES(GiantStreams, CudaOnHost);
} // namespace
} // namespace gpudistance::test
