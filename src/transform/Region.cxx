#include "transform/Region.h"
#include "run/Method.h"

namespace gpudistance
{
namespace
{
/** On a GPU, starting the survey's kernels takes a few percent of the time for this many voxels. */
constexpr std::int64_t FewestVoxelsOnGpu = 20'000'000;

/** On a GPU, skipping less than the rest of the work does not pay for the region's checks. */
constexpr float LargestShareOnGpu = 0.85F;

/** Each slice has a fixed cost in the survey, which smaller slices do not repay. */
constexpr std::int64_t FewestVoxelsInSlice = 1 << 12;

/** With fewer slices than this, the survey cuts them into pieces of some words, so that all the threads have work. */
constexpr std::int64_t FewestWholeSlices = 64;
constexpr int WordsInPiece = 8192;

/** Below this cost, rounding cannot mislead a search with brackets. So trying the listed rows gives the same bits. */
constexpr double HighestListedCost = 0x1p23;

/** Returns how many steps of this length certainly reach the maximum distance, even after the results' rounding. */
int
StepsToMaximum(const TransformSpec & spec, double spacing)
{
  return static_cast<int>(std::ceil(Min<double>(MaximumSide, spec.maximumDistance / spacing * (1 + 1e-6))));
}
} // namespace

std::optional<ExtentRule>
PlanRegion(const TransformSpec & spec, const std::vector<PlannedPass> & passes, bool tracksNearest, Memory memory)
{
  if (spec.stage || passes.size() != 2)
    return std::nullopt;
  const Rows & rows = passes[0].task.bits.rows;
  const Columns &alongY = passes[0].task.columns, &alongZ = passes[1].task.columns;
  if (!rows.measured[rows.axis] || alongY.step != rows.length || alongZ.step != alongY.step * alongY.length)
    return std::nullopt;
  if (!TakesSparseMethod(alongZ.step >= FewestVoxelsInSlice &&
                         (memory == Memory::Host || spec.image.count >= FewestVoxelsOnGpu)))
    return std::nullopt;

  // The passes tell a voxel without a site from a voxel past the maximum only if their results differ.
  const bool isClipped = !spec.emptyValue && (!tracksNearest || spec.clipsNearest);
  const auto reach = [&](int axis)
  { return isClipped ? StepsToMaximum(spec, spec.domain.spacing[axis]) : static_cast<int>(MaximumSide); };
  return ExtentRule{ BoxOf::Selected,
                     { CeilDivide(reach(rows.axis), WordBits), reach(passes[0].axis), 0 },
                     spec.rule == SiteRule::Selected && !tracksNearest ? BoxOf::Others : BoxOf::Everything,
                     memory == Memory::Device ? WordBits : 1,
                     memory == Memory::Device ? LargestShareOnGpu : 1 };
}

void
SurveyRegion(const ExtentRule & rule,
             const std::uint32_t * selected,
             std::vector<PlannedPass> & passes,
             Executor & executor,
             Workspace & workspace)
{
  const PassTask & first = passes[0].task;
  const Rows & rows = first.bits.rows;
  const int sizeY = first.columns.length, sizeZ = passes[1].task.columns.length;
  const std::int64_t slices = rows.count / sizeY;
  const int rowsInPiece = slices < FewestWholeSlices ? Min(sizeY, CeilDivide(WordsInPiece, rows.words)) : sizeY;
  SurveyTask task{ rows, selected, { rows.words, sizeY, sizeZ }, rowsInPiece, nullptr, nullptr };
  const std::int64_t pieces = slices * task.PiecesInSlice();
  const double highestCost = first.scale * rows.length * rows.length + 1.0 * sizeY * sizeY;
  const bool listsRows = executor.OwnMemory() == Memory::Device && first.bits.rule == SiteRule::Selected &&
                         pieces == slices && highestCost < HighestListedCost;

  // The three arrays share one allocation, in the order of their alignment.
  const std::size_t bytes = sizeof(Extent) + pieces * (sizeof(Boxes) + (listsRows ? sizeof(FewRows) : 0));
  auto * const extent = workspace.Keep<Extent>(static_cast<std::int64_t>(CeilDivide(bytes, sizeof(Extent))));
  task.pieces = reinterpret_cast<Boxes *>(extent + 1);
  task.fewRows = listsRows ? reinterpret_cast<FewRows *>(task.pieces + pieces) : nullptr;
  executor.ForEach(task, pieces, std::int64_t{ rowsInPiece } * rows.words);
  executor.ForEach(ExtentTask{ rule, { rows.words, sizeY, sizeZ }, task.pieces, pieces, extent }, 1);
  const Region region{ extent, task.fewRows, { rows.words, sizeY, sizeZ }, first.nearest != nullptr };
  for (PlannedPass & pass : passes)
    pass.task.bits.region = region;
}

void
FillOutsideRegion(const PassTask & last, Executor & executor)
{
  const Rows & rows = last.bits.rows;
  // No selected voxel is far from the sites' box.
  const bool isNegative = last.isSigned && !last.selectedIsNegative;
  const double far =
    last.resultType == PixelType::Float32 ? last.finish32.Empty(isNegative) : last.finish64.Empty(isNegative);
  const std::int64_t rowsEach = CeilDivide(rows.count, FillOutsideTask::MostItems);
  executor.ForEach(FillOutsideTask{ rows, last.bits.region, rowsEach, last.target, last.resultType, far },
                   CeilDivide(rows.count, rowsEach),
                   CeilDivide(rowsEach * rows.length, 4));
}
} // namespace gpudistance
