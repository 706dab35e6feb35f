// Opening and closing.
#include "gpudistance/Morphology.h"
#include "support/EnvironmentScope.h"
#include "support/SlantedLabels.h"

#include <algorithm>
#include <set>

namespace gpudistance::test
{
namespace
{
using Job = Report (*)(const ConstView &, const View &, const MorphologyOptions &, const Context &);

MorphologyOptions
By(const Values & radii)
{
  MorphologyOptions options;
  options.radii = radii;
  return options;
}

class Morphology : public RouteTest
{
protected:
  Values
  Run(Job job, TestImage input, const MorphologyOptions & options, Random * scatter = nullptr)
  {
    TestImage output(input.HostView().type, input.HostView().size, scatter);
    {
      Placed placed(input, engine.route.input);
      placed.view.isBool = isBool;
      warnings = job(placed.view, Placed(output, engine.route.output).view, options, engine.context).warnings;
    }
    EXPECT_TRUE(output.GapsAreUntouched());
    return output.All();
  }

  bool isBool = false;
  std::vector<std::string> warnings;
};

TEST_P(Morphology, AClosingRemovesNothingAndDoesNotStickToTheEdge)
{
  const Values touching{ 0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 0, 0 };
  EXPECT_EQ(Run(Closing, Line(touching), By({ 1 })), touching);
  EXPECT_EQ(Run(Closing, Line({ 0, 1, 1, 0, 1, 1, 0, 0, 0, 2 }), By({ 1 })), (Values{ 0, 1, 1, 1, 1, 1, 0, 0, 0, 2 }));
}

TEST_P(Morphology, AContestedVoxelGoesToTheNearestLabelAndThenToTheLowest)
{
  const TestImage crossed(PixelType::Int8, { 9 }, { 5, -2, 0, 0, 0, 5, 0, -2, 0 });
  EXPECT_EQ(Run(Closing, crossed, By({ 3 })), (Values{ 5, -2, -2, -2, 5, 5, -2, -2, 0 }));
}

TEST_P(Morphology, AnOpeningKeepsWhatTheBallFitsInto)
{
  EXPECT_EQ(Run(Opening, Line({ 0, 1, 1, 1, 0, 2, 2, 0 }), By({ 1 })), (Values{ 0, 1, 1, 1, 0, 0, 0, 0 }));
  EXPECT_EQ(Run(Opening, Line({ 1, 1, 2, 2, 1 }), By({ 1 })), (Values{ 1, 1, 0, 0, 0 }));
}

TEST_P(Morphology, ABoolIsOneWhateverItsByte)
{
  isBool = true;
  EXPECT_EQ(Run(Closing, Line({ 255, 0, 7, 0 }), By({ 1 })), (Values{ 1, 1, 1, 0 }));
  EXPECT_EQ(Run(Opening, Line({ 0, 255, 1, 7, 0, 9, 0 }), By({ 1 })), (Values{ 0, 1, 1, 1, 0, 0, 0 }));
}

TEST_P(Morphology, BadInputIsRefusedAndASmallRadiusGetsAWarning)
{
  for (const Job job : { Opening, Closing })
  {
    const auto refuses = [&](const MorphologyOptions & options, const char * words) {
      ExpectError<InvalidArgument>([&] { Run(job, Line({ 0, 1, 0 }), options); }, words);
    };
    refuses(By({ -1 }), "the radius is -1");
    refuses(By({ Infinity }), "the radius is inf");
    refuses(By({ 1, 1 }), "2 radii for an image with 1 axes");
    refuses(By({}), "0 radii");
    MorphologyOptions options = By({ 0.5 });
    options.labels = { 1, 2 };
    refuses(options, "the input has no label 2");
    options.allowsAbsentLabels = true;
    EXPECT_EQ(Run(job, Line({ 0, 1, 0 }), options), (Values{ 0, 1, 0 }));
    EXPECT_EQ(warnings,
              std::vector<std::string>{
                "a radius under the spacing leaves the ball flat along its axis: 0.5 along x (spacing 1)" });
  }
  ExpectError<InvalidArgument>([&] { Run(Closing, Line({ 0, 1 }), By({ 1e300 })); }, "check the units of the radius");
  ExpectError<InvalidArgument>(
    [&] {
      Run(Closing, { PixelType::UInt8, { 4, 4, 4 } }, By({ 3000 }));
    },
    "spans 3000 voxels");
}

/** The voxels of a ball, nearest first, on the axes that are directions in space. */
struct BallSteps
{
  BallSteps(const SlantedLabels & image, const Values & radii)
    : labels(image)
  {
    const Margins margins{ radii, radii };
    Extents around;
    for (std::size_t axis = 0; axis < radii.size(); ++axis)
      around.push_back(labels.size[axis] > 1 && !labels.isBatch[axis]
                         ? 2 * std::llround(3 * radii[axis] / labels.spacing[axis]) + 1
                         : 1);
    for (std::int64_t number = 0; number < Count(around); ++number)
    {
      Extents step = Position(number, around);
      Place offset{};
      for (std::size_t axis = 0; axis < step.size(); ++axis)
      {
        step[axis] -= around[axis] / 2;
        offset[axis] = static_cast<long double>(step[axis]);
      }
      if (const double cost = labels.Square(offset, &margins); std::sqrt(cost) <= 1 + 1e-5)
        steps.emplace_back(cost, step);
    }
    std::sort(steps.begin(), steps.end());
  }

  /** Returns the value at a voxel plus two steps, or NaN outside the image. */
  [[nodiscard]] double
  At(std::int64_t voxel, const Extents & one, const Extents & other) const
  {
    std::int64_t index = 0, stride = 1;
    for (std::size_t axis = 0; axis < one.size(); stride *= labels.size[axis++])
    {
      const std::int64_t at = labels.positions[voxel][axis] + one[axis] + other[axis];
      if (at < 0 || at >= labels.size[axis])
        return std::nan("");
      index += at * stride;
    }
    return labels.values[index];
  }

  /** Returns whether some ball that holds the voxel passes a test of its centre's step. */
  template <typename TTest>
  [[nodiscard]] bool
  Any(const TTest & test) const
  {
    return std::any_of(steps.begin(), steps.end(), [&](const auto & step) { return test(step.second); });
  }

  [[nodiscard]] double
  Opened(std::int64_t voxel) const
  {
    const double own = labels.values[voxel];
    const auto fits = [&](const Extents & centre)
    {
      const auto isOther = [&](const Extents & step) { return std::abs(At(voxel, centre, step) - own) > 0; };
      return At(voxel, centre, steps.front().second) == own && !Any(isOther);
    };
    return !labels.IsChosen(voxel) || Any(fits) ? own : labels.background;
  }

  [[nodiscard]] double
  Closed(std::int64_t voxel) const
  {
    double best = Infinity, winner = labels.values[voxel];
    for (int label = 0; label <= 4 && labels.values[voxel] == labels.background; ++label)
    {
      const auto misses = [&](const Extents & centre)
      { return !Any([&](const Extents & step) { return At(voxel, centre, step) == label; }); };
      const bool isChosen = labels.chosen.empty() ? label != labels.background
                                                  : std::count(labels.chosen.begin(), labels.chosen.end(), label) > 0;
      if (isChosen && !Any(misses))
        for (const auto & [cost, step] : steps)
          if (At(voxel, step, steps.front().second) == label && cost < best * (1 - 1e-12))
          {
            best = cost;
            winner = label;
          }
    }
    return winner;
  }

  const SlantedLabels & labels;
  std::vector<std::pair<double, Extents>> steps;
};

TEST_P(Morphology, RandomImagesEqualBruteForce)
{
  for (int seed = 0; seed < CaseCount(200) && !HasFailure(); ++seed)
  {
    SCOPED_TRACE(seed);
    Random random(18'000'000 + seed);
    SlantedLabels labels(random, static_cast<Slant>(seed % 4 % 3), seed % 25 == 24 ? Extents{ 140, 5, 3 } : Extents{});
    MorphologyOptions options;
    options.allowsAbsentLabels = true;
    labels.ChooseVolume(random, options);
    const double widest = labels.size.size() - options.batchAxes.size() < 3 ? 6 : 2;
    for (std::size_t axis = 0; axis < labels.size.size(); ++axis)
      options.radii.push_back(seed % 3 != 0 && axis > 0 ? options.radii[0]
                                                        : OneOf<double>(random, { 0, 1, 1.3, 1.9, widest }));
    const BallSteps ball(labels, options.radii);
    Values opened, closed;
    for (std::int64_t voxel = 0; voxel < Count(labels.size); ++voxel)
    {
      opened.push_back(ball.Opened(voxel));
      closed.push_back(ball.Closed(voxel));
    }
    engine.context.threads = 1 + seed % 3;
    for (const char * method : { "sparse", "dense" })
    {
      const EnvironmentScope forced("GPUDISTANCE_METHOD", method);
      EXPECT_EQ(Run(Opening, labels.Image(random), options, Chance(random, 0.5) ? &random : nullptr), opened) << method;
      EXPECT_EQ(Run(Closing, labels.Image(random), options, Chance(random, 0.5) ? &random : nullptr), closed) << method;
    }
  }
}

GPUDISTANCE_ON_ROUTES(Morphology, Cpu, CudaOnHost, CudaOnDevice, CpuOnDevice);
} // namespace
} // namespace gpudistance::test
