#include "jobs/margin/ByTransform.h"
#include "jobs/margin/Asymmetric.h"
#include "labels/PerLabel.h"

namespace gpudistance
{
namespace
{
/** Returns a spec whose costs are clipped to the least value of its type that lies outside the margin. */
TransformSpec
ClippedSpec(const MarginGroup & group, const Shape & shape, bool isCompared)
{
  // Equal steps make each cost an exact integer times one factor, for which float32 is enough.
  const bool inFloat32 = group.hasEqualSteps || (!isCompared && shape.IsSafeInFloat32());
  TransformSpec spec = group.spec;
  spec.rule = group.grows || group.HasOneLabel() ? SiteRule::Selected : SiteRule::OtherKind;
  spec.squared = true;
  spec.clipsNearest = true;
  spec.distanceType = inFloat32 ? PixelType::Float32 : PixelType::Float64;
  const auto rounded = static_cast<float>(HighestMarginCost);
  const double outside = rounded > HighestMarginCost ? rounded : std::nextafter(rounded, 2.0F);
  spec.maximumDistance = inFloat32 ? std::sqrt(outside) : MarginSlack;
  return spec;
}
} // namespace

MarginTransform::MarginTransform(const MarginGroup & group,
                                 const Shape & shape,
                                 const LabelImage & labels,
                                 const std::uint32_t * chosen,
                                 bool isCompared,
                                 bool tracksNearest,
                                 const Call & call)
  : m_Workspace(call.executor)
{
  const Rows rows = MakeRows(group.spec);
  double outside = NoSite<double>();
  if (group.isAsymmetric)
  {
    const MarginCosts measured = MeasureAsymmetric(group, labels, chosen, tracksNearest, nullptr, call, m_Workspace);
    costs = DenseLayout(labels.pixels, measured.costs, PixelType::Float64, call.executor.OwnMemory());
    nearest = measured.nearest;
  }
  else
  {
    const TransformSpec spec = ClippedSpec(group, shape, isCompared);
    outside = spec.maximumDistance * spec.maximumDistance;
    costs = m_Workspace.KeepImage(labels.pixels, ChooseNumberTypes(spec).result);
    Transform & transform = m_Transform.emplace(spec, TransformOutputs{ costs, tracksNearest }, call);
    if (spec.rule == SiteRule::OtherKind)
      RunPassesPerLabel(transform, call.executor, labels, chosen);
    else
    {
      transform.Select(labels.pixels, { group.selection.keys, group.selection.inverted == group.grows });
      transform.RunPasses();
    }
    transform.DeliverDistances();
    nearest = transform.Nearest();
  }
  if (costs.type == PixelType::Float32)
    outside = static_cast<float>(outside);
  auto * const bits = m_Workspace.Keep<std::uint32_t>(rows.count * rows.words);
  call.executor.PackBits(costs, { { PixelBits(outside, costs.type, "cost") }, true }, rows, bits);
  within = bits;
}

MarginTransform::MarginTransform(const MarginGroup & group,
                                 const Shape & shape,
                                 const Bricks & bricks,
                                 const std::uint32_t * chosen,
                                 const Call & call)
  : m_Workspace(call.executor)
{
  if (group.isAsymmetric)
  {
    const LabelImage unread{ DenseLayout(group.spec.image, nullptr, group.spec.image.type, Memory::Host), 0 };
    nearest = MeasureAsymmetric(group, unread, chosen, true, bricks.contestedCount, call, m_Workspace).nearest;
    return;
  }
  Transform & transform = m_Transform.emplace(ClippedSpec(group, shape, false), TransformOutputs{ {}, true }, call);
  SelectCompeting(bricks, transform.Bits().rows, chosen, transform.Bits().selected, call.executor);
  transform.RunPasses();
  transform.DeliverDistances();
  nearest = transform.Nearest();
}
} // namespace gpudistance
