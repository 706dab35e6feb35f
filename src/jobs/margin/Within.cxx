#include "jobs/margin/Within.h"
#include "geometry/SurfacePasses.h"
#include "jobs/margin/ByTransform.h"
#include "jobs/margin/OnBits.h"

namespace gpudistance
{
namespace
{
Outline
OutlineOf(const MarginGroup & group, const LabelImage & labels, const std::uint32_t * chosen)
{
  return { RowsAlong(0, labels.pixels), chosen, {}, group.HasOneLabel() ? nullptr : &labels };
}

void
FindBySearch(const MarginGroup & group,
             const LabelImage & labels,
             const std::uint32_t * chosen,
             std::uint32_t * within,
             const Call & call)
{
  const Space space = SpaceOf(group);
  const BitSet wanted{ chosen, group.grows };
  Search search(space, AxisOrder::Unchanged(space.rows.rank), { HighestMarginCost }, wanted, true, call);
  const bool shrinksSeveral = !group.grows && !group.HasOneLabel();
  if (group.isFromSurface)
    search.ToSurface(OutlineOf(group, labels, chosen), shrinksSeveral && group.spec.domain.IsSheared());
  else if (shrinksSeveral)
    search.ToOtherValues(labels);
  else
  {
    Intersect(call.executor, space.rows, wanted.Others(), {}, within);
    search.ToVoxels(within, wanted);
  }
  ForEachStretch(call.executor, PackUnderTask{ space.rows, search.Costs(), HighestMarginCost, within });
}

/** Without shear, the crossing that is nearest to a label's voxel is always one of its own. */
void
FindBySurfaceMap(const MarginGroup & group, const Outline & outline, std::uint32_t * within, const Call & call)
{
  Workspace workspace(call.executor);
  TransformSpec spec = group.spec;
  spec.hasRealSites = true;
  spec.distanceType = PixelType::Float64;
  auto * const one = workspace.Keep<double>(spec.image.count);
  const Squares<double> squares = MeasureToSurface(spec, outline, one, workspace.Keep<double>(spec.image.count), call);
  const double limit = HighestMarginCost / std::pow(LastSpacing(spec.domain), 2);
  ForEachStretch(call.executor, PackUnderTask{ outline.rows, squares, limit, within });
}
} // namespace

Space
SpaceOf(const MarginGroup & group)
{
  Space space(group.spec.domain);
  for (const int axis : group.spec.domain.ActiveAxes())
  {
    space.step[axis][0] = group.stepAfter[axis];
    space.step[axis][1] = group.stepBefore[axis];
  }
  return space;
}

void
FindWithin(const MarginGroup & group,
           const LabelImage & labels,
           std::uint32_t * chosen,
           std::uint32_t * within,
           const Call & call)
{
  if (group.spec.domain.IsSheared())
    return FindBySearch(group, labels, chosen, within, call);
  Workspace workspace(call.executor);
  const auto copy = [&](const std::uint32_t * bits)
  { Intersect(call.executor, RowsAlong(0, labels.pixels), { bits }, {}, within); };
  const Shape shape(group);
  if (RunsOnBits(group, shape))
    copy(ReachOnBits(group, shape, labels, chosen, call, workspace));
  else if (!group.isFromSurface)
    copy(MarginTransform(group, shape, labels, chosen, AxisOrder::Unchanged(labels.pixels.rank), call)
           .Measure(false, false));
  else if (group.isAsymmetric)
    FindBySearch(group, labels, chosen, within, call);
  else
    FindBySurfaceMap(group, OutlineOf(group, labels, chosen), within, call);
}

Search
SearchNearest(const MarginGroup & group,
              const LabelImage & labels,
              const std::uint32_t * chosen,
              const std::uint32_t * wanted,
              const AxisOrder & order,
              const Call & call)
{
  // The limit is wide, so that a voxel finds its site even if another method has rounded it into the margin.
  constexpr double limit = 1.01 * HighestMarginCost;
  Search search(SpaceOf(group), order, { limit, true }, { wanted }, false, call);
  if (group.isFromSurface && group.spec.domain.IsSheared())
    search.ToSurface(OutlineOf(group, labels, chosen));
  else if (group.isFromSurface)
    search.ToFaces(chosen);
  else
    search.ToVoxels(chosen, { wanted });
  return search;
}
} // namespace gpudistance
