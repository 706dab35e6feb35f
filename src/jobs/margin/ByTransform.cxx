#include "jobs/margin/ByTransform.h"
#include "jobs/margin/Asymmetric.h"
#include "labels/PerLabel.h"
#include "steps/BitSet.h"
#include "steps/Packing.h"

namespace gpudistance
{
MarginTransform::MarginTransform(const MarginGroup & group,
                                 const Shape & shape,
                                 const LabelImage & labels,
                                 const std::uint32_t * chosen,
                                 const AxisOrder & order,
                                 const Call & call)
  : m_Group(group)
  , m_Shape(shape)
  , m_Labels(labels)
  , m_Chosen(chosen)
  , m_CallersOrder(order)
  , m_Order(AxisOrder::Unchanged(labels.pixels.rank))
  , m_Call(call)
  , m_Workspace(call.executor)
  , m_Costs(DenseLayout(labels.pixels, nullptr, PixelType::Float64, call.executor.OwnMemory()))
{
}

TransformSpec
MarginTransform::Plan(bool isCompared, bool tracksNearest)
{
  if (tracksNearest)
    m_Order = m_CallersOrder;
  const AxisOrder back = m_Order.Inverse();
  TransformSpec spec;
  spec.domain = back.Apply(m_Group.spec.domain);
  spec.image = back.Apply(m_Labels.pixels);
  spec.rule = m_Group.grows || m_Group.HasOneLabel() ? SiteRule::Selected : SiteRule::OtherKind;
  spec.squared = true;
  spec.clipsNearest = true;

  // Equal steps make each cost an exact integer times one factor, for which float32 is enough. Otherwise its rounding
  // may move a near tie, which the contract allows only with unequal spacing.
  const bool needsDouble = isCompared || (tracksNearest && m_Group.hasEqualSpacing);
  const bool inFloat32 = m_Group.hasEqualSteps || (!needsDouble && m_Shape.IsSafeInFloat32());
  spec.distanceType = inFloat32 ? PixelType::Float32 : PixelType::Float64;
  const auto rounded = static_cast<float>(HighestMarginCost);
  const double outside = rounded > HighestMarginCost ? rounded : std::nextafter(rounded, 2.0F);
  spec.maximumDistance = inFloat32 ? std::sqrt(outside) : MarginSlack;
  m_Costs = DenseLayout(spec.image, nullptr, ChooseNumberTypes(spec).result, m_Costs.memory);
  return spec;
}

void
MarginTransform::RunAsymmetric(bool tracksNearest, const Counter * needed)
{
  if (tracksNearest)
    m_Order = m_CallersOrder;
  const AxisOrder back = m_Order.Inverse();
  const MarginGroup group = Reordered(m_Group, back);
  LabelImage labels{ back.Apply(m_Labels.pixels), m_Labels.minusZero };
  const std::uint32_t * chosen = m_Chosen;
  if (!labels.pixels.dense)
  {
    // Growing labels are read only as bits, so the passes need no more than their size.
    const Rows rows = MakeRows(group.spec);
    auto * const bits = m_Workspace.KeepBits(rows);
    PackInMemoryOrder(m_Call.executor, labels.pixels, group.selection, rows, bits);
    chosen = bits;
    labels.pixels = DenseLayout(labels.pixels, nullptr, labels.pixels.type, labels.pixels.memory);
  }
  const MarginCosts measured = MeasureAsymmetric(group, labels, chosen, tracksNearest, needed, m_Call, m_Workspace);
  m_Costs = DenseLayout(labels.pixels, measured.costs, PixelType::Float64, m_Costs.memory);
  m_Nearest = measured.nearest;
}

const std::uint32_t *
MarginTransform::Measure(bool isCompared, bool tracksNearest)
{
  double outside = NoSite<double>();
  if (m_Group.isAsymmetric)
    RunAsymmetric(tracksNearest, nullptr);
  else
  {
    const TransformSpec spec = Plan(isCompared, tracksNearest);
    outside = spec.maximumDistance * spec.maximumDistance;
    m_Costs = m_Workspace.KeepImage(m_Costs, m_Costs.type);
    Transform & transform = m_Transform.emplace(spec, TransformOutputs{ m_Costs, tracksNearest }, m_Call);
    if (spec.rule == SiteRule::OtherKind)
      RunPassesPerLabel(transform, m_Call.executor, m_Labels, m_Chosen);
    else
    {
      if (tracksNearest)
        transform.Select(spec.image, m_Group.selection);
      else
        Intersect(m_Call.executor, transform.Bits().rows, { m_Chosen, !m_Group.grows }, {}, transform.Bits().selected);
      transform.RunPasses();
    }
    transform.DeliverDistances();
    m_Nearest = transform.Nearest();
  }

  if (m_Costs.type == PixelType::Float32)
    outside = static_cast<float>(outside);
  const Rows rows = MakeRows(m_Group.spec);
  auto * const within = m_Workspace.KeepBits(rows);
  const Selection isInside{ { PixelBits(outside, m_Costs.type, "cost") }, true };
  PackInMemoryOrder(m_Call.executor, m_Order.Apply(m_Costs), isInside, rows, within);
  return within;
}

void
MarginTransform::TrackContests(const Bricks & bricks)
{
  if (m_Group.isAsymmetric)
    return RunAsymmetric(true, &bricks.contests->count);
  const TransformSpec spec = Plan(false, true);
  Transform & transform = m_Transform.emplace(spec, TransformOutputs{ {}, true }, m_Call);
  transform.Select(spec.image, m_Group.selection);
  KeepCompeting(bricks, m_Order, transform.Bits().rows, transform.Bits().selected, m_Call.executor);
  transform.RunPasses();
  transform.DeliverDistances();
  m_Nearest = transform.Nearest();
}

void
MarginTransform::Describe(TakeNearestTask & task) const
{
  task.nearest = m_Nearest;
  task.nearest.input = m_Order.Inverse().Apply(m_Labels.pixels);
  task.costs = m_Costs.data;
  task.costType = m_Costs.type;
  for (int axis = 0; axis < m_Costs.rank; ++axis)
  {
    task.transformAxis[axis] = static_cast<std::uint8_t>(m_Order[axis]);
    task.transformStride[axis] = m_Costs.stride[m_Order[axis]];
  }
}
} // namespace gpudistance
