// The dense method of a margin: a distance map in units of the margin, cut off at 1. A cost is a squared distance in
// those units. To grow labels, the map measures to their voxels. To shrink labels, it measures from each voxel to the
// nearest voxel of another value.
#ifndef gpudistance_jobs_margin_ByTransform_h
#define gpudistance_jobs_margin_ByTransform_h

#include "jobs/margin/Bricks.h"
#include "transform/Transform.h"

namespace gpudistance
{
/** Runs the transform of one group, and owns its results. The labels must be dense. */
class MarginTransform
{
public:
  /** Measures the costs from the group's voxels, which are `chosen`. `isCompared` says whether they will be compared
   * with another group's. The transform also finds the way to the nearest sites if it `tracksNearest`. */
  MarginTransform(const MarginGroup & group,
                  const Shape & shape,
                  const LabelImage & labels,
                  const std::uint32_t * chosen,
                  bool isCompared,
                  bool tracksNearest,
                  const Call & call);

  /** Finds only the way to the nearest sites, and only for the contested bricks. */
  MarginTransform(const MarginGroup & group,
                  const Shape & shape,
                  const Bricks & bricks,
                  const std::uint32_t * chosen,
                  const Call & call);

  /** A dense image of Float32 or Float64. */
  Layout costs{};
  /** As ReachOnBits() returns it. */
  const std::uint32_t * within = nullptr;
  /** The way is defined only for the voxels within the margin. */
  NearestTask nearest{};

private:
  Workspace m_Workspace;
  std::optional<Transform> m_Transform;
};
} // namespace gpudistance

#endif
