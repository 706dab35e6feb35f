// What a dry run reports without pixels, beside what the real call then holds.
#include "gpudistance/Margin.h"
#include "gpudistance/Surface.h"
#include "support/Route.h"

namespace gpudistance::test
{
namespace
{
struct Shape
{
  const char * name;
  Extents size;
  std::vector<double> spacing;
};

std::ostream &
operator<<(std::ostream & stream, const Shape & shape)
{
  return stream << shape.name;
}

ConstView
WithoutPixels(ConstView view)
{
  view.data = nullptr;
  return view;
}

View
WithoutPixels(View view)
{
  view.data = nullptr;
  return view;
}

class DryRun : public testing::TestWithParam<Shape>
{
protected:
  DryRun()
  {
    std::fill(labels.bytes.begin(), labels.bytes.end(), 0);
    labels.Set(0, 1);
    input.spacing = GetParam().spacing;
    real.backend = Backend::CPU;
    real.threads = dry.threads = 2;
    dry.dryRun = true;
  }

  /** `job` is called with an input, an output and a context. */
  template <typename TJob>
  void
  ExpectForecast(const View & output, const TJob & job)
  {
    EXPECT_EQ(job(WithoutPixels(input), WithoutPixels(output), dry).scratchBytes,
              job(input, output, real).scratchBytes);
  }

  const Extents size = GetParam().size;
  TestImage labels{ PixelType::UInt8, size };
  TestImage moved{ PixelType::UInt8, size };
  ConstView input = labels.HostView();
  Context real, dry;
};

TEST_P(DryRun, ReportsWhatADistanceMapHolds)
{
  for (const PixelType type : { PixelType::Float32, PixelType::Float64 })
  {
    SCOPED_TRACE(static_cast<int>(type));
    TestImage map(type, size);
    const View output = map.HostView();
    ExpectForecast(
      output, [](const auto & in, const auto & out, const auto & context) { return Distance(in, out, {}, context); });
    ExpectForecast(output,
                   [](const auto & in, const auto & out, const auto & context)
                   { return SignedDistance(in, out, {}, context); });
    ExpectForecast(output,
                   [](const auto & in, const auto & out, const auto & context)
                   { return LabelDistance(in, out, {}, context); });
  }
}

TEST_P(DryRun, ReportsWhatAFeatureTransformHolds)
{
  TestImage distances(PixelType::Float32, size);
  Features outputs;
  const auto job = [&](const auto & in, const auto & out, const auto & context)
  {
    outputs.label = out;
    return FeatureTransform(in, outputs, {}, context);
  };
  ExpectForecast(moved.HostView(), job);
  outputs.distance = distances.HostView();
  ExpectForecast(moved.HostView(), job);
}

TEST_P(DryRun, ReportsWhatAMarginHoldsWhereLabelsCompete)
{
  labels.Set(2, 2);
  for (const auto & [low, high] : { std::pair(2.0, 2.0), { -2, -2 }, { 0, 2 }, { -2, 0 }, { 0, 0 } })
    for (const std::vector<Value> & chosen : { std::vector<Value>(), std::vector<Value>{ 1 } })
    {
      SCOPED_TRACE(testing::Message() << low << " and " << high << " for " << chosen.size() << " labels");
      MarginOptions options;
      options.allAxesAreSpatial = true;
      options.margins = { std::vector(size.size(), low), std::vector(size.size(), high) };
      options.labels = chosen;
      ExpectForecast(moved.HostView(),
                     [&](const auto & in, const auto & out, const auto & context)
                     { return Margin(in, out, options, context); });
    }
}

TEST_P(DryRun, ReportsWhatMetricsHoldForALabelThatSpansTheImage)
{
  labels.Set(Count(size) - 1, 1);
  std::vector<SurfaceMetrics> rows;
  const std::size_t forecast = SurfaceDistances(WithoutPixels(input), WithoutPixels(input), rows, {}, dry).scratchBytes;
  EXPECT_TRUE(rows.empty());
  constexpr double rowsAndSurfaceVoxels = 1000;
  EXPECT_NEAR(SurfaceDistances(input, input, rows, {}, real).scratchBytes, forecast, rowsAndSurfaceVoxels);
}

TEST_P(DryRun, ChecksTheOptionsAndLeavesThePixelsAlone)
{
  MarginOptions options;
  options.margins = { std::vector(size.size(), 3.0), std::vector(size.size(), 3.0) };
  const auto untouched = moved.bytes;
  Margin(input, moved.HostView(), options, dry);
  EXPECT_EQ(moved.bytes, untouched);
  options.labels = { 256 };
  ExpectError<InvalidArgument>([&] { Margin(input, moved.HostView(), options, dry); }, "cannot hold");
}

INSTANTIATE_TEST_SUITE_P(,
                         DryRun,
                         testing::Values(Shape{ "Cube", { 104, 104, 104 }, { 1, 1, 1 } },
                                         Shape{ "ThickSlices", { 104, 104, 104 }, { 0.5, 0.7, 5 } },
                                         Shape{ "OneSlice", { 1100, 1, 1000 }, { 1, 1, 2 } },
                                         Shape{ "OneLine", { 1100000 }, { 1 } },
                                         Shape{ "ShortRows", { 3, 600, 600 }, { 1, 1, 1 } },
                                         Shape{ "LongRows", { 70000, 4, 4 }, { 1, 1, 1 } },
                                         Shape{ "SpacingsFarApart", { 104, 104, 104 }, { 1e-10, 1, 1 } }),
                         testing::PrintToStringParamName());
} // namespace
} // namespace gpudistance::test
