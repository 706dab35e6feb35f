// The dense method of a margin: a distance map in units of the margin, cut off at 1. A cost is a squared distance in
// those units. To grow labels, the map measures to their voxels. To shrink labels, it measures from each voxel to the
// nearest voxel of another value.
#ifndef gpudistance_jobs_margin_ByTransform_h
#define gpudistance_jobs_margin_ByTransform_h

#include "base/AxisOrder.h"
#include "jobs/margin/Tasks.h"
#include "transform/Transform.h"

namespace gpudistance
{
/** Runs one transform of a group, and owns its results. The labels must be dense, and the group's voxels are `chosen`.
 * Both have been sorted into `order`. The way to the nearest sites is found in the caller's order, which decides ties.
 */
class MarginTransform
{
public:
  MarginTransform(const MarginGroup & group,
                  const Shape & shape,
                  const LabelImage & labels,
                  const std::uint32_t * chosen,
                  const AxisOrder & order,
                  const Call & call);

  /** Measures the costs, and returns what ReachOnBits() would. `isCompared` says whether the costs will be compared
   * with another group's. */
  const std::uint32_t *
  Measure(bool isCompared, bool tracksNearest);

  /** Finds only the way to the nearest sites, and only for the contested bricks. */
  void
  TrackContests(const Bricks & bricks);

  /** Gives the task the costs and the way, as far as they were found. They hold for the voxels within the margin. */
  void
  Describe(TakeNearestTask & task) const;

private:
  /** Returns a spec whose costs are clipped to the least value of its type that lies outside the margin. */
  TransformSpec
  Plan(bool isCompared, bool tracksNearest);

  void
  RunAsymmetric(bool tracksNearest, const Counter * needed);

  const MarginGroup & m_Group;
  const Shape & m_Shape;
  const LabelImage & m_Labels;
  const std::uint32_t * m_Chosen;
  const AxisOrder & m_CallersOrder;
  /** What sorts the transform's axes into those of the labels. */
  AxisOrder m_Order;
  const Call & m_Call;
  Workspace m_Workspace;
  std::optional<Transform> m_Transform;
  /** In the transform's axes. */
  Layout m_Costs;
  NearestTask m_Nearest{};
};
} // namespace gpudistance

#endif
