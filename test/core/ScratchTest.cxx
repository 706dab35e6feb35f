// The need that the programs check a header against, beside what a call then holds.
#include "core/Scratch.h"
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

class ForecastScratch : public testing::TestWithParam<Shape>
{
protected:
  ForecastScratch()
  {
    header.size = GetParam().size;
    header.spacing = GetParam().spacing;
    std::fill(labels.bytes.begin(), labels.bytes.end(), 0);
    labels.Set(0, 1);
    input.spacing = header.spacing;
    context.backend = Backend::CPU;
    context.threads = 1;
  }

  static void
  ExpectHeld(const Report & report, std::size_t forecast)
  {
    constexpr std::size_t threadsBuffer = 750'000;
    EXPECT_GE(report.scratchBytes, forecast);
    EXPECT_LE(report.scratchBytes, forecast + threadsBuffer);
  }

  ConstView header;
  TestImage labels{ PixelType::UInt8, GetParam().size };
  TestImage moved{ PixelType::UInt8, GetParam().size };
  View input = labels.HostView();
  Context context;
};

TEST_P(ForecastScratch, IsWhatADistanceMapHolds)
{
  for (const PixelType type : { PixelType::Float32, PixelType::Float64 })
  {
    SCOPED_TRACE(static_cast<int>(type));
    TestImage output(type, header.size);
    const std::size_t forecast = detail::ScratchForMap(header, type, false);
    ExpectHeld(Distance(input, output.HostView(), {}, context), forecast);
    ExpectHeld(SignedDistance(input, output.HostView(), {}, context), forecast);
    ExpectHeld(LabelDistance(input, output.HostView(), {}, context), forecast);
  }
}

TEST_P(ForecastScratch, IsWhatAFeatureTransformHolds)
{
  Features outputs;
  outputs.label = moved.HostView();
  ExpectHeld(FeatureTransform(input, outputs, {}, context), detail::ScratchForMap(header, std::nullopt, true));

  TestImage distances(PixelType::Float32, header.size);
  outputs.distance = distances.HostView();
  ExpectHeld(FeatureTransform(input, outputs, {}, context), detail::ScratchForMap(header, PixelType::Float32, true));
}

TEST_P(ForecastScratch, IsWhatAMarginHolds)
{
  const std::size_t rank = header.size.size();
  for (const auto & [low, high] : { std::pair(2.0, 2.0), { -2, -2 }, { 0, 2 }, { -2, 0 }, { 0, 0 } })
    for (const std::vector<Value> & chosen : { std::vector<Value>(), std::vector<Value>{ 1 } })
    {
      SCOPED_TRACE(testing::Message() << low << " and " << high << " for " << chosen.size() << " labels");
      MarginOptions options;
      options.allAxesAreSpatial = true;
      options.margins = { std::vector(rank, low), std::vector(rank, high) };
      options.labels = chosen;
      ExpectHeld(Margin(input, moved.HostView(), options, context), detail::ScratchForMargin(header, options));
    }
}

// Each has over a million voxels, so that a byte a voxel outweighs the thread's buffer.
INSTANTIATE_TEST_SUITE_P(,
                         ForecastScratch,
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
