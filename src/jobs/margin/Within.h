// Finds the voxels within a margin where the nearest site is not needed, or is found afterwards. This serves margins
// from the surface or on a sheared grid, and openings and closings.
#ifndef gpudistance_jobs_margin_Within_h
#define gpudistance_jobs_margin_Within_h

#include "geometry/Search.h"
#include "jobs/margin/Groups.h"

namespace gpudistance
{
/** Returns the group's grid in units of its margin. Its axes must have been sorted by SpatialAxesFirst(). */
Space
SpaceOf(const MarginGroup & group);

/** Writes what ReachOnBits() would return, by whichever method suits the group. The labels must be dense. For a group
 * of one label only their size is read, and `chosen` may be any voxels. */
void
FindWithin(const MarginGroup & group,
           const LabelImage & labels,
           std::uint32_t * chosen,
           std::uint32_t * within,
           const Call & call);

/** Finds the nearest site of a growing group for the `wanted` voxels, which must be within its margin.
 * \param order What has sorted the caller's axes into those of the labels. */
Search
SearchNearest(const MarginGroup & group,
              const LabelImage & labels,
              const std::uint32_t * chosen,
              const std::uint32_t * wanted,
              const AxisOrder & order,
              const Call & call);
} // namespace gpudistance

#endif
