// The passes, run apart on pieces.
#include "gpudistance/Passes.h"
#include "support/BruteForce.h"
#include "support/Route.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::test
{
namespace
{
class Stages : public RouteTest
{
protected:
  /** Runs a stage on each slice across `cutAxis` in turn, or on the whole if that is negative. */
  void
  RunInPieces(TestImage & from, TestImage & to, const Stage & stage, int cutAxis)
  {
    const Placed input(from, engine.route.input), output(to, engine.route.output);
    for (std::int64_t slice = 0; slice < (cutAxis < 0 ? 1 : stage.wholeSize[cutAxis]); ++slice)
      RunStage(
        Slice(input.view, from, cutAxis, slice), Slice(output.view, to, cutAxis, slice), stage, {}, engine.context);
  }

  /** The distance map, in two stages that meet before `axis`. */
  Values
  InTwoStages(TestImage & input, PixelType type, int axis)
  {
    const Extents size = input.HostView().size;
    const auto rank = static_cast<int>(size.size());
    const Stage first{ size, input.spacing, type, 0, axis }, second{ size, input.spacing, type, axis, rank };
    TestImage between(IntermediateType(first), size), output(type, size);
    RunInPieces(input, between, first, size[rank - 1] < 100 ? rank - 1 : -1);
    RunInPieces(between, output, second, size[0] < 100 ? 0 : -1);
    return output.All();
  }

private:
  static View
  Slice(View view, const TestImage & image, int axis, std::int64_t slice)
  {
    if (axis < 0)
      return view;
    for (std::int64_t stride = 1; view.stride.size() < view.size.size(); stride *= view.size[view.stride.size() - 1])
      view.stride.push_back(stride);
    view.data = static_cast<char *>(view.data) + slice * view.stride[axis] * (image.bytes.size() / Count(view.size));
    view.size[axis] = 1;
    return view;
  }
};

TEST_P(Stages, PiecesGiveTheDistancesOfTheWhole)
{
  Random random(11);
  for (const Extents & size :
       { Extents{ 9, 40, 7 }, { 35, 1, 6 }, { 1, 6, 5, 4 }, { 6, 7, 1 }, { 5000, 2, 3 }, { 70000, 2 } })
    for (const bool equal : { true, false })
    {
      TestImage input(PixelType::UInt8, size, Values(Count(size), 0));
      Mask sites(Count(size));
      for (int site = 0; site < 4; ++site)
      {
        const std::int64_t voxel = Between(random, 0, Count(size) - 1);
        input.Set(voxel, 1);
        sites[voxel] = true;
      }
      for (std::size_t axis = 0; axis < size.size(); ++axis)
        input.spacing.push_back(equal ? 1 : 0.4 + 0.3 * static_cast<double>(axis));
      const Space space{ size, { input.spacing.begin(), input.spacing.end() } };
      const auto nearest = NearestSites(space, sites);

      for (int axis = 1; axis < static_cast<int>(size.size()); ++axis)
      {
        const Values single = InTwoStages(input, PixelType::Float32, axis),
                     wide = InTwoStages(input, PixelType::Float64, axis);
        for (std::int64_t voxel = 0; voxel < Count(size); ++voxel)
        {
          const auto squared = static_cast<double>(space.Squared(voxel, nearest[voxel]));
          const auto root = std::sqrt(squared);
          ASSERT_NEAR(single[voxel], equal ? std::sqrt(static_cast<float>(squared)) : root, equal ? 0 : 1e-6 * root);
          ASSERT_NEAR(wide[voxel], root, equal ? 0 : 1e-14 * root);
        }
      }
    }
}

TEST_P(Stages, TheIntermediateHoldsSquaredVoxels)
{
  TestImage input(PixelType::UInt8, { 3, 2 }, { 1, 0, 0, 0, 0, 0 }), between(PixelType::Float32, { 3, 2 });
  const Stage stage{ { 3, 2 }, { 0.5, 2 }, PixelType::Float32, 0, 1 };
  RunInPieces(input, between, stage, -1);
  EXPECT_EQ(between.All(), (Values{ 0, 1, 4, Infinity, Infinity, Infinity }));
}

TEST_P(Stages, APieceMustBeWholeAlongItsAxes)
{
  TestImage input(PixelType::UInt8, { 3, 2 }), between(PixelType::Float32, { 3, 2 });
  const Stage stage{ { 4, 2 }, {}, PixelType::Float32, 0, 1 };
  ExpectError<InvalidArgument>([&] { RunInPieces(input, between, stage, -1); }, "along x is 3; it must be the whole 4");
}

GPUDISTANCE_ON_MAIN_ROUTES(Stages);
} // namespace
} // namespace gpudistance::test
