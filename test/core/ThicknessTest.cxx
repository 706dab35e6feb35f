// Local thickness.
#include "gpudistance/Thickness.h"
#include "support/SlantedLabels.h"

#include <algorithm>

namespace gpudistance::test
{
namespace
{
class Thickness : public RouteTest
{
protected:
  Values
  Map(TestImage input,
      const ThicknessOptions & options = {},
      PixelType type = PixelType::Float32,
      Random * scatter = nullptr)
  {
    TestImage output(type, input.HostView().size, scatter);
    LocalThickness(
      Placed(input, engine.route.input).view, Placed(output, engine.route.output).view, options, engine.context);
    EXPECT_TRUE(output.GapsAreUntouched());
    return output.All();
  }

  static void
  ExpectClose(const Values & found, const Values & expected, double error)
  {
    for (std::size_t voxel = 0; voxel < found.size(); ++voxel)
      if (found[voxel] != expected[voxel])
      {
        ASSERT_LE(std::abs(found[voxel] / expected[voxel] - 1), error) << "voxel " << voxel;
      }
  }
};

/** Lets every ball write all its voxels. `radii` is 0 outside the object. */
Values
PaintEveryBall(const SlantedLabels & labels, const Values & radii)
{
  Values diameters(radii.size());
  for (std::int64_t centre = 0; centre < Count(labels.size); ++centre)
    for (std::int64_t voxel = 0; voxel < Count(labels.size) && radii[centre] > 0; ++voxel)
      if (diameters[voxel] < 2 * radii[centre] &&
          std::sqrt(labels.Square(labels.Offset(voxel, centre))) < (1 - 1e-5) * radii[centre])
        diameters[voxel] = 2 * radii[centre];
  return diameters;
}

TEST_P(Thickness, ALineIsAsThickAsItsLargestBall)
{
  EXPECT_EQ(Map(Line({ 0, 1, 0 })), (Values{ 0, 2, 0 }));
  EXPECT_EQ(Map(Line({ 0, 1, 1, 1, 1, 0 })), (Values{ 0, 4, 4, 4, 4, 0 }));
  EXPECT_EQ(Map(Line({ 0, 1, 1, 1, 1, 1, 0 })), (Values{ 0, 6, 6, 6, 6, 6, 0 }));
  EXPECT_EQ(Map(Line({ 1, 1, 0 })), (Values{ 4, 4, 0 }));
  EXPECT_EQ(Map(Line({ 3, 3 })), Values(2, Infinity));
}

TEST_P(Thickness, LabelsAreMeasuredApartOrTogetherOrBetween)
{
  const TestImage line = Line({ 0, 1, 2, 2, 0, 0, 0, 3 });
  ThicknessOptions options;
  EXPECT_EQ(Map(line, options), (Values{ 0, 2, 2, 2, 0, 0, 0, 2 }));
  options.perLabel = false;
  EXPECT_EQ(Map(line, options), (Values{ 0, 4, 4, 4, 0, 0, 0, 2 }));
  options.to = Target::Background;
  EXPECT_EQ(Map(line, options), (Values{ 2, 0, 0, 0, 4, 4, 4, 0 }));
}

TEST_P(Thickness, BadInputIsRefused)
{
  const auto refuses = [&](const TestImage & image, const std::vector<Value> & labels, const char * words)
  {
    ThicknessOptions options;
    options.labels = labels;
    ExpectError<InvalidArgument>([&] { Map(image, options); }, words);
  };
  refuses(Line({ 0, 1 }), { 1, 7 }, "the input has no label 7");
  refuses(Line({ 0, 1 }), { 0 }, "the background value is among the labels");
  refuses({ PixelType::Float32, { 2 }, { 0, 0.75 } }, {}, "probability map");
  refuses({ PixelType::UInt8, { 2, 2, 1, 2 } }, {}, "only three can be space");
  TestImage sheared(PixelType::UInt8, { 2, 2 });
  sheared.directions = { { 1, 0 }, { 0.6, 0.8 } };
  refuses(sheared, {}, "the image is sheared");
}

TEST_P(Thickness, RandomImagesEqualBruteForce)
{
  for (int seed = 0; seed < CaseCount(250) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(19'000'000 + seed);
    SlantedLabels labels(random, Slant::None);
    ThicknessOptions options;
    labels.ChooseVolume(random, options);
    for (const double label : labels.chosen)
      labels.values[Between(random, 0, Count(labels.size) - 1)] = label;
    if (std::count(labels.values.begin(), labels.values.end(), 1) == 0)
    {
      labels.chosen.clear();
      options.labels.clear();
    }
    options.perLabel = Chance(random, 0.6);
    options.to = Chance(random, 0.4) ? Target::Background : Target::Foreground;
    const auto objectOf = [&](std::int64_t voxel)
    {
      const bool isInside = labels.IsChosen(voxel) == (options.to == Target::Foreground);
      return !isInside ? -1 : options.perLabel && options.to == Target::Foreground ? labels.values[voxel] : 0;
    };
    Values radii(labels.values.size(), Infinity);
    for (std::int64_t voxel = 0; voxel < Count(labels.size); ++voxel)
      for (std::int64_t other = 0; other < Count(labels.size); ++other)
        if (objectOf(voxel) < 0 || objectOf(other) != objectOf(voxel))
          radii[voxel] = std::min(radii[voxel], std::sqrt(labels.Square(labels.Offset(voxel, other))));
    engine.context.threads = 1 + seed % 3;
    const bool wide = Chance(random, 0.5);
    ExpectClose(Map(labels.Image(random),
                    options,
                    wide ? PixelType::Float64 : PixelType::Float32,
                    Chance(random, 0.5) ? &random : nullptr),
                PaintEveryBall(labels, radii),
                wide ? 1e-14 : 1e-6);
  }
}

/** Thick objects have balls that are cut to crescents, that look far for a cover, and that are painted in parts. */
TEST_P(Thickness, ThickObjectsEqualBruteForce)
{
  for (int seed = 0; seed < CaseCount(6) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(20'000'000 + seed);
    const Extents size = std::vector<Extents>{ { 12, 11, 44 }, { 80, 60 }, { 36, 13, 12 } }[seed % 3];
    SlantedLabels labels(random, Slant::None, size);
    labels.spacing.back() = seed % 3 == 0 ? 0.25 * labels.spacing[0] : labels.spacing.back();
    // The background is a few voxels, or all that lies outside a slanted plate.
    std::vector<std::int64_t> outside;
    for (std::int64_t voxel = 0; voxel < Count(size); ++voxel)
    {
      const Extents & at = labels.positions[voxel];
      const auto height = static_cast<double>(at[1]) + 0.23 * static_cast<double>(at[0] - at.back());
      const bool isOffPlate = std::abs(height / static_cast<double>(size[1]) - 0.5) > 0.45;
      labels.values[voxel] = (seed % 6 < 3 ? Chance(random, 0.003) : isOffPlate) ? 0 : 1;
      if (labels.values[voxel] == 0)
        outside.push_back(voxel);
    }
    Values radii(labels.values.size(), Infinity);
    for (std::int64_t voxel = 0; voxel < Count(size); ++voxel)
      for (const std::int64_t other : outside)
        radii[voxel] = std::min(radii[voxel], std::sqrt(labels.Square(labels.Offset(voxel, other))));
    ExpectClose(Map(labels.Image(random)), PaintEveryBall(labels, radii), 1e-6);
  }
}

GPUDISTANCE_ON_ROUTES(Thickness, Cpu, CudaOnHost, CudaOnDevice, CpuOnDevice);
} // namespace
} // namespace gpudistance::test
