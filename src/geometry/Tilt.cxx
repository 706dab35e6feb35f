#include "geometry/SiteTasks.h"
#include "geometry/TiltTask.h"
#include "run/Method.h"
#include "transform/Plan.h"

namespace gpudistance
{
namespace
{
/** The search for one word takes about as long as a pass takes for this many voxels. */
constexpr int WordEffort = 256;

/** A slice may always be padded by this many rows, and otherwise by no more than it has. */
constexpr int LongestFreePadding = 64;

template <typename T>
void
RunTilt(TiltTask<T> task, const Layout & padded, Arithmetic arithmetic, const Call & call)
{
  Workspace workspace(call.executor);
  T * const alongRow = workspace.Keep<T>(padded.count);
  T * const inSlice = workspace.Keep<T>(padded.count);
  PassTask pass = PassOverCells(
    DenseLayout(padded, nullptr, PixelTypeOf<T>(), padded.memory), 1, arithmetic, task.weightX, alongRow, inSlice);
  task.alongRow = alongRow;
  task.inSlice = inSlice;
  task.bestRow = pass.nearest = workspace.Keep<std::int32_t>(padded.count);

  const Rows & rows = task.space.rows;
  call.progress.Start(4);
  call.executor.ForEach(SeedRowsTask<T>{ rows, task.sites, alongRow, task.space.size[1], task.padding },
                        padded.count / rows.length,
                        rows.length);
  call.progress.BeginStep(1);
  call.executor.RunPass(pass);
  call.progress.BeginStep(3);
  call.executor.ForEach(task, rows.TotalWords(), WordEffort);
}
} // namespace

bool
TrySearchBySlices(const SearchState & state, const SearchOptions & options, const Call & call)
{
  const Space & space = state.space;
  const bool hasPlainSites =
    state.sites.axis < 0 || (state.nearest == nullptr && state.ownLabels.pixels.data == nullptr &&
                             (state.sites.axis == 0 || state.sites.grey.pixels == nullptr));
  if (space.angles.xy != 0 || space.angles.xz != 0 || space.angles.yz == 0 || !hasPlainSites || !space.IsSymmetric() ||
      !space.rows.measured[0])
    return false;

  const double x = space.step[0][0] / space.step[1][0], z = space.step[2][0] / space.step[1][0];
  const double unit = std::pow(space.step[1][0], 2), weightZ = space.angles.weight[2] * z * z,
               slant = space.angles.yz * z;
  const auto reach = static_cast<int>(Min<double>(space.size[2] - 1, std::sqrt(options.limit / unit / weightZ) + 1));
  const double longestShift = std::abs(slant) * (reach + 1);
  if (longestShift > Max(LongestFreePadding, space.size[1]) || 4 * std::int64_t{ space.size[1] } > MaximumSide ||
      !TakesSparseMethod(true))
    return false;

  const int padding = static_cast<int>(longestShift) + 2;
  TransformSpec spec;
  spec.domain = { { space.size[0], space.size[1] + 2 * padding, space.size[2] * space.items },
                  { x, 1, 1 },
                  { true, true, false } };
  spec.hasRealSites = spec.squared = true;
  spec.distanceType = options.mayRound ? PixelType::Float32 : PixelType::Float64;
  const Arithmetic arithmetic = ChooseNumberTypes(spec).arithmetic;
  const auto run = [&](auto zero)
  {
    const TiltTask<decltype(zero)> task{
      state, nullptr, nullptr, nullptr, padding, reach, unit, x * x, weightZ, slant
    };
    RunTilt(task, SizedLayout(spec.domain.size), arithmetic, call);
  };
  arithmetic == Arithmetic::Float32 ? run(float{}) : run(double{});
  return true;
}
} // namespace gpudistance
