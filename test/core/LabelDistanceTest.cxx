// Each voxel's distance to another value.
#include "support/EnvironmentScope.h"
#include "support/RandomLabels.h"

namespace gpudistance::test
{
namespace
{
class LabelDistances : public RouteTest
{
protected:
  Values
  Map(TestImage input, const LabelDistanceOptions & options = {}, PixelType type = PixelType::Float32)
  {
    TestImage output(type, input.HostView().size);
    LabelDistance(
      Placed(input, engine.route.input).view, Placed(output, engine.route.output).view, options, engine.context);
    return output.All();
  }
};

double
BruteForce(const RandomLabels & labels, std::int64_t voxel, const LabelDistanceOptions & options)
{
  if (!labels.IsChosen(voxel))
    return 0;
  const Extents & own = labels.positions[voxel];
  const auto square = [&](std::size_t axis, std::int64_t steps)
  {
    return labels.isBatch[axis] && steps != 0 ? Infinity
                                              : std::pow(labels.spacing[axis] * static_cast<double>(steps), 2);
  };
  double least = Infinity;
  for (std::size_t other = 0; other < labels.values.size(); ++other)
    if (labels.values[other] != labels.values[voxel])
    {
      double sum = 0;
      for (std::size_t axis = 0; axis < own.size(); ++axis)
        sum += square(axis, labels.positions[other][axis] - own[axis]);
      least = std::min(least, sum);
    }
  for (std::size_t axis = 0; axis < own.size() && options.blackBorder; ++axis)
    if (labels.size[axis] > 1)
      least = std::min(least, square(axis, std::min(own[axis] + 1, labels.size[axis] - own[axis])));
  if (least == Infinity && options.emptyValue)
    return *options.emptyValue;
  return std::pow(std::min(std::sqrt(least), options.maximumDistance), options.squared ? 2 : 1);
}

TEST_P(LabelDistances, TouchingLabelsAreEachOthersEdge)
{
  EXPECT_EQ(Map(Line({ 1, 1, 2, 2, 2, 0 })), (Values{ 2, 1, 1, 2, 1, 0 }));
  EXPECT_EQ(Map({ PixelType::UInt8, { 2, 2 }, { 1, 1, 2, 1 } }), (Values{ 1, std::sqrt(2.0F), 1, 1 }));
}

TEST_P(LabelDistances, TheOutsideCountsOnlyWithABlackBorder)
{
  EXPECT_EQ(Map(Line({ 3, 3, 3 })), Values(3, Infinity));
  EXPECT_EQ(Map(Line({ 3, 3, 3 }), { {}, true }), (Values{ 1, 2, 1 }));
  EXPECT_EQ(Map(Line({ 0, 0 })), (Values{ 0, 0 }));
}

TEST_P(LabelDistances, EachItemThatOneLabelFillsIsPlusInfinity)
{
  LabelDistanceOptions options;
  options.batchAxes = { 0 };
  EXPECT_EQ(Map({ PixelType::UInt8, { 2, 1 }, { 1, 2 } }, options), Values(2, Infinity));
  EXPECT_EQ(Map({ PixelType::UInt8, { 2, 2 }, { 1, 2, 1, 2 } }, options), Values(4, Infinity));
}

TEST_P(LabelDistances, LabelsThatDifferOnlyInHighBitsAreApart)
{
  EXPECT_EQ(Map({ PixelType::Int64, { 3 }, { 1, 1, 0x1p40 + 1 } }), (Values{ 2, 1, 1 }));
}

TEST_P(LabelDistances, AColumnTooLongForATile)
{
  constexpr std::int64_t length = 30000, edge = 12345;
  Values values, expected;
  for (std::int64_t y = 0; y < length; ++y)
  {
    values.insert(values.end(), 3, y < edge ? 4 : 5);
    expected.insert(expected.end(), 3, static_cast<double>(y < edge ? edge - y : y + 1 - edge));
  }
  EXPECT_EQ(Map({ PixelType::UInt8, { 3, length }, values }, {}, PixelType::Float64), expected);
}

TEST_P(LabelDistances, OnlyWholeNumbersAreLabels)
{
  for (const PixelType type : { PixelType::Float16, PixelType::Float32, PixelType::Float64 })
    for (const auto & bad : { std::pair(0.25, "0.25"), { -1.5, "-1.5" }, { Infinity, "inf" }, { std::nan(""), "nan" } })
    {
      Values values(100, 7);
      values[70] = bad.first;
      ExpectError<InvalidArgument>(
        [&] {
          Map({ type, { 100 }, values });
        },
        std::string("the input has the value ") + bad.second + ", and labels are whole");
    }
  EXPECT_EQ(Map({ PixelType::Float64, { 2 }, { 1e300, -3 } }), (Values{ 1, 1 }));
}

TEST_P(LabelDistances, RandomImagesEqualBruteForce)
{
  for (int seed = 0; seed < CaseCount(200) && !HasFailure(); ++seed)
  {
    Random random(6'000'000 + seed);
    // Every fourth image has rows of several words, and is transformed only in the box around its foreground.
    const bool inBox = seed % 4 == 3;
    const EnvironmentScope method("GPUDISTANCE_METHOD", inBox ? "sparse" : "");
    RandomLabels labels(random, inBox ? Extents{ OneOf<std::int64_t>(random, { 64, 67, 97 }), 4, 5 } : Extents{});
    LabelDistanceOptions options;
    labels.Choose(random, options);
    options.blackBorder = Chance(random, 0.4);
    options.squared = Chance(random, 0.3);
    options.maximumDistance = Chance(random, 0.2) ? 2.2 : Infinity;
    if (Chance(random, 0.3))
      options.emptyValue = 0.5;
    engine.context.threads = 1 + seed % 3;
    const bool wide = Chance(random, 0.5);
    const Values found = Map(labels.Image(random), options, wide ? PixelType::Float64 : PixelType::Float32);
    for (std::int64_t voxel = 0; voxel < Count(labels.size); ++voxel)
      if (const double expected = BruteForce(labels, voxel, options); found[voxel] != expected)
      {
        ASSERT_LE(std::abs(found[voxel] / expected - 1), wide ? 1e-14 : 1e-6) << "seed " << seed << ", voxel " << voxel;
      }
  }
}

GPUDISTANCE_ON_ROUTES(LabelDistances, Cpu, CudaOnHost, CudaOnDevice, CpuOnDevice);
} // namespace
} // namespace gpudistance::test
