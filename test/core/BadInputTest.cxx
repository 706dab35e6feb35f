// What the engine refuses, before it chooses a back end.
#include "support/Route.h"

#include <cmath>

namespace gpudistance::test
{
namespace
{
class BadInput : public testing::Test
{
protected:
  void
  ExpectRefusal(const std::string & part)
  {
    ExpectError<InvalidArgument>([&] { Distance(input, output, options); }, part);
    EXPECT_EQ(distances, std::vector<float>(6, -1));
  }

  std::vector<std::int16_t> labels{ 0, 1, 0, 0, 0, 0 };
  std::vector<float> distances = std::vector<float>(6, -1);
  ConstView input{ labels.data(), { 3, 2 } };
  View output{ distances.data(), { 3, 2 } };
  DistanceOptions options;
};

TEST_F(BadInput, SpacingMustBeFiniteAndPositive)
{
  for (const double spacing : { 0.0, -1.0, Infinity, std::nan(""), 1e-200 })
  {
    input.spacing = { 1, spacing };
    ExpectRefusal("spacing along y is");
  }
  input.spacing = { 1, 1, 1 };
  ExpectRefusal("3 numbers for an image with 2 axes");
}

TEST_F(BadInput, SizesMustAgreeAndBeWithinTheLimits)
{
  output.size = { 2, 3 };
  ExpectRefusal("size is 2 x 3; it must be 3 x 2");
  input.size = output.size = { MaximumSide + 1, 1 };
  ExpectRefusal("size along x is 16777217");
  input.size = output.size = Extents(4, MaximumSide);
  ExpectRefusal("more voxels than memory can address");
  input.size = output.size = Extents(MaximumRank + 1, 1);
  ExpectRefusal("33 axes");
}

TEST_F(BadInput, ViewsMustHavePixels)
{
  output.stride = { 1 };
  ExpectRefusal("1 strides for 2 axes");
  input.data = reinterpret_cast<const char *>(labels.data()) + 1;
  ExpectRefusal("not aligned for int16");
  input.data = nullptr;
  output.stride.clear();
  ExpectRefusal("pointer is null");
}

TEST_F(BadInput, ValuesMustFitThePixelType)
{
  for (const Value & label : { Value(32768), Value(-32769), Value(0.5), Value(UINT64_MAX), Value(Infinity) })
  {
    options.labels = { 1, label };
    ExpectRefusal("int16 image cannot hold");
  }
  options.labels.clear();
  options.background = std::nan("");
  ExpectRefusal("background value is NaN");
}

TEST_F(BadInput, SomeAxisMustBeMeasured)
{
  options.batchAxes = { 2 };
  ExpectRefusal("batch axis 2");
  options.batchAxes = { 0, 1 };
  ExpectRefusal("every axis is a batch axis");
}

TEST_F(BadInput, TheMaximumDistanceCannotBeNegative)
{
  for (const double maximum : { -1.0, std::nan("") })
  {
    options.maximumDistance = maximum;
    ExpectRefusal("the maximum distance is");
  }
}

TEST_F(BadInput, OutputsMustHoldTheirValues)
{
  output.type = PixelType::UInt32;
  ExpectError<InvalidArgument>([&] { SignedDistance(input, output); }, "uint32 output cannot hold a signed distance");

  Features features;
  const auto transform = [&] { FeatureTransform(input, features); };
  ExpectError<InvalidArgument>(transform, "no output");
  std::vector<std::int32_t> indices(12);
  features.index = View(indices.data(), { 2, 3, 2 });
  features.startIndex = { INT32_MAX - 1, 0 };
  ExpectError<InvalidArgument>(transform, "does not fit in int32");
  features.label = output;
  ExpectError<InvalidArgument>(transform, "label output is uint32; it must be int16");
}
} // namespace
} // namespace gpudistance::test
