// Small inputs whose distances are known.
#include "support/Route.h"

#include <cmath>

namespace gpudistance::test
{
namespace
{
using KnownDistances = RouteTest;

const SignedDistanceOptions ToContour{ {}, Boundary::Contour };
const SignedDistanceOptions ToBetween{ {}, Boundary::Between };

TEST_P(KnownDistances, NoSiteIsImaginedOutsideTheImage)
{
  const TestImage ones(PixelType::UInt8, { 3, 4, 2 }, Values(24, 1));
  EXPECT_EQ(engine.Map(ones, DistanceOptions{ {}, Target::Background }), Values(24, Infinity));
}

TEST_P(KnownDistances, SignedMapsWithoutABoundaryAreInfinite)
{
  for (const SignedDistanceOptions & options : { ToContour, ToBetween })
  {
    EXPECT_EQ(engine.Map({ PixelType::UInt8, { 3, 4, 2 }, Values(24, 0) }, options), Values(24, Infinity));
    EXPECT_EQ(engine.Map({ PixelType::UInt8, { 3, 4, 2 }, Values(24, 1) }, options), Values(24, -Infinity));
  }
}

TEST_P(KnownDistances, TheContourIsZeroAndBetweenIsNot)
{
  const TestImage line = Line({ 0, 0, 1, 1, 1, 1, 1, 0, 0 });
  EXPECT_EQ(engine.Map(line, ToContour), (Values{ 2, 1, 0, -1, -2, -1, 0, 1, 2 }));
  EXPECT_EQ(engine.Map(line, ToBetween), (Values{ 2, 1, -1, -2, -3, -2, -1, 1, 2 }));
}

TEST_P(KnownDistances, TheImagesEdgeIsNotABoundary)
{
  EXPECT_EQ(engine.Map(Line({ 1, 1, 1, 0 }), ToContour), (Values{ -2, -1, 0, 1 }));
}

TEST_P(KnownDistances, ZeroIsForegroundBesideAnotherBackground)
{
  SignedDistanceOptions options;
  options.background = 5;
  EXPECT_EQ(engine.Map(Line({ 5, 5, 0, 0, 0, 5 }), options), (Values{ 2, 1, 0, -1, 0, 1 }));
}

TEST_P(KnownDistances, LabelsAreNeitherNarrowedNorRounded)
{
  const std::pair<PixelType, double> labels[] = {
    { PixelType::UInt16, 256 },     { PixelType::Int32, 65536 },         { PixelType::UInt64, 0x1p32 },
    { PixelType::Int8, -1 },        { PixelType::Float32, 0.25 },        { PixelType::Float32, 1e-44 },
    { PixelType::Float64, 1e-300 }, { PixelType::Float32, std::nan("") }
  };
  for (const auto & [type, label] : labels)
    EXPECT_EQ(engine.Map({ type, { 3 }, { 0, label, 0 } }), (Values{ 1, 0, 1 })) << label;
}

TEST_P(KnownDistances, MinusZeroIsZero)
{
  for (const PixelType type : { PixelType::Float32, PixelType::Float64 })
    EXPECT_EQ(engine.Map({ type, { 3 }, { -0.0, 0, 1 } }), (Values{ 2, 1, 0 }));
}

TEST_P(KnownDistances, LabelsBeyondADoublesPrecisionStayApart)
{
  TestImage input(PixelType::UInt64, { 3 });
  auto * pixels = static_cast<std::uint64_t *>(input.HostView().data);
  for (std::uint64_t k = 0; k < 3; ++k)
    pixels[k] = UINT64_MAX - k;
  DistanceOptions options;
  options.labels = { UINT64_MAX - 2 };
  EXPECT_EQ(engine.Map(input, options), (Values{ 2, 1, 0 }));
}

TEST_P(KnownDistances, ASiteThatDanielssonMissesIsFound)
{
  TestImage input(PixelType::UInt8, { 16, 16 }, Values(256, 0));
  for (const int site : { 2 + 16 * 9, 4 + 16 * 11, 7 + 16 * 13 })
    input.Set(site, 1);
  DistanceOptions options;
  options.squared = true;
  EXPECT_EQ(engine.Map(input, options)[11 + 16 * 3], 113);
}

TEST_P(KnownDistances, ABatchIsEmptyItemByItem)
{
  const TestImage input(PixelType::UInt8, { 3, 2 }, { 0, 0, 0, 1, 0, 0 });
  DistanceOptions named, clipped;
  named.batchAxes = clipped.batchAxes = { 1 };
  named.emptyValue = 0;
  clipped.maximumDistance = 1.5;
  EXPECT_EQ(engine.Map(input, named), (Values{ 0, 0, 0, 0, 1, 2 }));
  EXPECT_EQ(engine.Map(input, clipped), (Values{ 1.5, 1.5, 1.5, 0, 1, 1.5 }));
}

TEST_P(KnownDistances, SpacingIsSquaredToo)
{
  TestImage input = Line({ 1, 0, 0 });
  input.spacing = { 0.5 };
  DistanceOptions options;
  EXPECT_EQ(engine.Map(input, options), (Values{ 0, 0.5, 1 }));
  options.squared = true;
  EXPECT_EQ(engine.Map(input, options), (Values{ 0, 0.25, 1 }));
}

TEST_P(KnownDistances, SpacingsAtTheEndsOfFloat32GiveNoNaN)
{
  TestImage input(PixelType::UInt8, { 2, 2 }, { 1, 0, 0, 0 });
  input.spacing = { 0x1p-70, 0x1p70 };
  EXPECT_EQ(engine.Map(input), (Values{ 0, 0x1p-70, 0x1p70, 0x1p70 }));
  DistanceOptions options;
  options.squared = true;
  input.spacing = { 0x1p70, 0x1p70 };
  EXPECT_EQ(engine.Map(input, options), (Values{ 0, Infinity, Infinity, Infinity }));
}

TEST_P(KnownDistances, IntegersAreTruncatedAndSaturated)
{
  TestImage input = Line({ 1, 0, 0, 0 }), output(PixelType::UInt8, { 4 });
  input.spacing = { 99.9 };
  engine.Run(input, output);
  EXPECT_EQ(output.All(), (Values{ 0, 99, 199, 255 }));

  TestImage ones = Line({ 1 }), wide(PixelType::Int64, { 1 });
  engine.Run(ones, wide, ToContour);
  EXPECT_EQ(wide.Get(0), -0x1p63);
}

TEST_P(KnownDistances, ASiteInEachCornerGivesTheClosedForm)
{
  for (const Extents & size :
       { Extents{ 1, 31, 33 }, { 33, 1, 1025 }, { 1025, 31, 1 }, { 31, 1025, 2 }, { 33, 33, 31 }, { 1, 1, 1 } })
    for (int corner = 0; corner < 8; ++corner)
    {
      const Extents site{ corner % 2 * (size[0] - 1), corner / 2 % 2 * (size[1] - 1), corner / 4 * (size[2] - 1) };
      Values mask, expected;
      for (std::int64_t z = -site[2]; z < size[2] - site[2]; ++z)
        for (std::int64_t y = -site[1]; y < size[1] - site[1]; ++y)
          for (std::int64_t x = -site[0]; x < size[0] - site[0]; ++x)
          {
            expected.push_back(std::sqrt(static_cast<float>(x * x + y * y + z * z)));
            mask.push_back(expected.back() == 0 ? 1 : 0);
          }
      ASSERT_EQ(engine.Map({ PixelType::UInt8, size, mask }), expected) << testing::PrintToString(site);
    }
}

TEST_P(KnownDistances, ANearTieBesideTheSitesGoesToTheNearer)
{
  // A voxel has one site in its own row, and one in the row before that is nearer by a few parts in a million.
  for (const std::int64_t y : { 8, 16, 24, 32 })
    for (int far = 2; far < 8; ++far)
      for (int near = 1; near < far; ++near)
        for (const double excess : { 3e-6, 4e-6, 5e-6 })
        {
          Values mask(std::size_t{ 8 } * 64);
          mask[8 * y + far] = mask[8 * (y - 1) + near] = 1;
          TestImage input(PixelType::UInt8, { 8, 64 }, mask);
          input.spacing = { std::sqrt((1 + excess) / (far * far - near * near)), 1 };
          const double expected = std::hypot(near * input.spacing[0], 1);
          ASSERT_NEAR(engine.Map(input)[8 * y], expected, 1e-6 * expected) << y << ' ' << far << ' ' << near;
        }
}

TEST_P(KnownDistances, AnImageWithoutVoxelsIsNoError)
{
  EXPECT_EQ(engine.Map({ PixelType::UInt8, { 4, 0, 3 } }), Values());
}

GPUDISTANCE_ON_MAIN_ROUTES(KnownDistances);
} // namespace
} // namespace gpudistance::test
