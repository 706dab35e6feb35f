// Margins from the surface, and margins on sheared grids.
#include "support/EnvironmentScope.h"
#include "support/SlantedLabels.h"

#include <algorithm>
#include <map>
#include <set>

namespace gpudistance::test
{
namespace
{
MarginOptions
FromSurface(const Values & margins)
{
  MarginOptions options;
  options.margins = { margins, margins };
  options.boundary = Boundary::Surface;
  return options;
}

class TrueMargins : public RouteTest
{
protected:
  Values
  Move(TestImage input, const MarginOptions & options, Random * scatter = nullptr)
  {
    TestImage output(input.HostView().type, input.HostView().size, scatter);
    warnings =
      Margin(Placed(input, engine.route.input).view, Placed(output, engine.route.output).view, options, engine.context)
        .warnings;
    EXPECT_TRUE(output.GapsAreUntouched());
    return output.All();
  }

  std::vector<std::string> warnings;
};

TEST_P(TrueMargins, AMarginFromTheSurfaceMovesAtHalfTheSpacing)
{
  TestImage line = Line({ 0, 0, 1, 0, 0 });
  line.spacing = { 2.5 };
  EXPECT_EQ(Move(line, FromSurface({ 2 })), (Values{ 0, 1, 1, 1, 0 }));
  EXPECT_TRUE(warnings.empty());
  EXPECT_EQ(Move(line, FromSurface({ -1.25 })), Values(5));
  EXPECT_EQ(Move(line, FromSurface({ 1.2 })), line.All());
  EXPECT_EQ(warnings,
            std::vector<std::string>{ "a margin under half the spacing moves nothing: 1.2 along x (spacing 2.5)" });
}

TEST_P(TrueMargins, ATieGoesToTheVoxelWithTheLowestIndex)
{
  Random random(1);
  const Values corners{ 0, 2, 0, 1, 0, 0, 0, 0, 3 };
  for (int round = 0; round < 8; ++round)
    EXPECT_EQ(Move({ PixelType::UInt8, { 3, 3 }, corners, &random }, FromSurface({ 1, 1 }), &random),
              (Values{ 2, 2, 2, 1, 2, 3, 1, 3, 3 }));
}

TEST_P(TrueMargins, AContourAndFourAxesAreRefused)
{
  MarginOptions options = FromSurface({ 1, 1, 1, 1 });
  options.allAxesAreSpatial = true;
  const TestImage image(PixelType::UInt8, { 2, 2, 2, 2 });
  ExpectError<InvalidArgument>([&] { Move(image, options); }, "a margin from the surface takes at most three");
  options.boundary = Boundary::Contour;
  ExpectError<InvalidArgument>([&] { Move(image, options); }, "a margin has no contour boundary");
}

/** The values that a voxel may get: more than one where labels tie. */
std::set<double>
BruteForce(const SlantedLabels & labels,
           const std::vector<Crossing> & crossings,
           std::int64_t voxel,
           const MarginOptions & options,
           bool grows)
{
  const double own = labels.values[voxel];
  if (labels.IsChosen(voxel) == grows)
    return { grows && options.shell ? labels.background : own };
  std::map<double, double> costs;
  double least = Infinity;
  const auto offer = [&](double label, Place offset)
  {
    const auto isOfLabel = [&](const LabelMargins & entry) { return entry.label.IsSameAs(label); };
    const auto entry = std::find_if(options.labelMargins.begin(), options.labelMargins.end(), isOfLabel);
    for (long double & part : offset)
      part = grows ? part : -part;
    const double cost = labels.Square(offset, entry != options.labelMargins.end() ? &entry->margins : &options.margins);
    double & best = costs.emplace(label, cost).first->second;
    best = std::min(best, cost);
    least = std::min(least, cost);
  };
  if (options.boundary == Boundary::Surface)
    for (const Crossing & crossing : crossings)
      for (const std::int64_t side : crossing.voxels)
      {
        if (grows ? labels.IsChosen(side) : labels.values[side] == own)
          offer(labels.values[side], labels.Offset(voxel, crossing));
      }
  else
    for (std::int64_t other = 0; other < Count(labels.size); ++other)
      if (grows ? labels.IsChosen(other) : labels.values[other] != own)
        offer(grows ? labels.values[other] : own, labels.Offset(voxel, other));

  const bool within = std::sqrt(least) <= 1 + 1e-5;
  if (!grows)
    return { within == options.shell ? own : labels.background };
  if (!within || (own != labels.background && !options.overwrite))
    return { own };
  std::set<double> nearest;
  for (const auto & [label, cost] : costs)
    if (cost <= least * (1 + 1e-12))
      nearest.insert(label);
  return nearest;
}

TEST_P(TrueMargins, RandomImagesEqualBruteForce)
{
  for (int seed = 0; seed < CaseCount(500) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(16'000'000 + seed);
    const auto slant = static_cast<Slant>(seed % 4 % 3);
    SlantedLabels labels(random, slant, seed % 25 >= 22 ? Extents{ 140, 4, 3 } : Extents{});
    MarginOptions options;
    labels.ChooseVolume(random, options);
    options.boundary = slant == Slant::None || Chance(random, 0.5) ? Boundary::Surface : Boundary::Between;
    const bool grows = labels.ChooseMargins(random, seed % 3, options);
    engine.context.threads = 1 + seed % 3;
    std::map<std::string, Values> found;
    for (const char * method : { "sparse", "dense" })
    {
      const EnvironmentScope forced("GPUDISTANCE_METHOD", method);
      found[method] = Move(labels.Image(random), options, Chance(random, 0.5) ? &random : nullptr);
    }
    const std::vector<Crossing> crossings = labels.Crossings(labels.values);
    for (std::int64_t voxel = 0; voxel < Count(labels.size); ++voxel)
    {
      const std::set<double> allowed = BruteForce(labels, crossings, voxel, options, grows);
      for (const auto & [method, values] : found)
        ASSERT_EQ(allowed.count(values[voxel]), 1U) << "voxel " << voxel << ", method " << method;
    }
  }
}

TEST_P(TrueMargins, ThePaddingHoldsAllThatGrows)
{
  for (int seed = 0; seed < CaseCount(30); ++seed)
  {
    Random random(17'000'000 + seed);
    const SlantedLabels labels(random, static_cast<Slant>(seed % 3), { 2, 2, 2 });
    MarginOptions options = FromSurface({ 2, 3.1, 1.3 });
    options.boundary = seed % 2 == 0 ? Boundary::Surface : Boundary::Between;
    const auto cube = [&](const Extents & low, const Extents & high)
    {
      const Extents size{ low[0] + 2 + high[0], low[1] + 2 + high[1], low[2] + 2 + high[2] };
      TestImage image(PixelType::UInt8, size, Values(Count(size)));
      for (const Extents & at : labels.positions)
        image.Set(low[0] + at[0] + size[0] * (low[1] + at[1] + size[1] * (low[2] + at[2])), 1);
      image.spacing = labels.spacing;
      image.directions = labels.directions;
      return image;
    };
    const auto grown = [&](const TestImage & image)
    {
      const Values values = Move(image, options);
      return std::count(values.begin(), values.end(), 1);
    };
    // A crossing needs the voxel on its far side, so the cube starts with one layer around it.
    TestImage tight = cube(Extents(3, 1), Extents(3, 1));
    Padding padding = PaddingForMargin(Placed(tight, engine.route.input).view, options, engine.context);
    for (Extents * side : { &padding.low, &padding.high })
      for (std::int64_t & voxels : *side)
        ++voxels;
    EXPECT_EQ(grown(cube(padding.low, padding.high)), grown(cube(Extents(3, 20), Extents(3, 20)))) << "seed " << seed;
  }
}

GPUDISTANCE_ON_ROUTES(TrueMargins, Cpu, CudaOnHost, CudaOnDevice, CpuOnDevice);
} // namespace
} // namespace gpudistance::test
