#include "transform/Region.h"
#include "run/Method.h"
#include "steps/RegionTasks.h"
#include "steps/TableTasks.h"

namespace gpudistance
{
namespace
{
/** On a GPU, starting the survey's kernels takes about as long as the passes over this many voxels. */
constexpr std::int64_t FewestVoxelsOnGpu = 1 << 22;

/** Each slice has a fixed cost in the survey, which smaller slices do not repay. */
constexpr std::int64_t FewestVoxelsInSlice = 1 << 12;

/** Returns how many steps of this length certainly reach the maximum distance, even after the results' rounding. */
int
StepsToMaximum(const TransformSpec & spec, double spacing)
{
  return static_cast<int>(std::ceil(Min<double>(MaximumSide, spec.maximumDistance / spacing * (1 + 1e-6))));
}
} // namespace

std::optional<Region>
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
  return Region{ nullptr,
                 nullptr,
                 { rows.words, alongY.length, alongZ.length },
                 BoxOf::Selected,
                 { CeilDivide(reach(rows.axis), WordBits), reach(passes[0].axis), 0 },
                 spec.rule == SiteRule::Selected && !tracksNearest ? BoxOf::Others : BoxOf::Everything,
                 tracksNearest };
}

Region
SurveyRegion(Region region,
             const SiteBits & bits,
             const std::uint32_t * selected,
             Executor & executor,
             Workspace & workspace)
{
  const std::int64_t slices = bits.rows.count / region.size[1];
  const bool listsRows = executor.OwnMemory() == Memory::Device && bits.rule == SiteRule::Selected;
  const auto words = static_cast<std::int64_t>((sizeof(Survey) + (listsRows ? slices * sizeof(FewRows) : 0)) / 4);
  auto * const scratch = workspace.Keep<std::uint32_t>(words);
  FillScratch(executor, scratch, words);
  auto * const survey = reinterpret_cast<Survey *>(scratch);
  const SurveyTask task{ bits.rows,
                         selected,
                         { region.size[0], region.size[1], region.size[2] },
                         survey,
                         listsRows ? reinterpret_cast<FewRows *>(survey + 1) : nullptr };
  executor.ForEach(task, slices * task.PiecesInSlice(), Min(task.RowsInPiece(), region.size[1]) * bits.rows.words);
  region.survey = task.survey;
  region.fewRows = task.fewRows;
  return region;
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
                   rowsEach * rows.length / 4);
}
} // namespace gpudistance
