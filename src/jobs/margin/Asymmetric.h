#ifndef gpudistance_jobs_margin_Asymmetric_h
#define gpudistance_jobs_margin_Asymmetric_h

#include "jobs/margin/Groups.h"
#include "labels/LabelImage.h"
#include "run/Run.h"
#include "run/Workspace.h"

namespace gpudistance
{
/** What a group's transform leaves for the step that writes the labels. */
struct MarginCosts
{
  /** A dense image of squared distances in units of the margin, in the type of the group's spec. */
  const void * costs;
  /** The group's voxels as selected bits and, if the group tracks them, the way from each voxel to its nearest site. */
  NearestTask nearest;
};

/** The transform of a group whose two sides differ on some axis. The labels must be dense. The result's memory belongs
 * to `workspace`. */
MarginCosts
MeasureAsymmetric(const MarginGroup & group, const LabelImage & labels, const Call & call, Workspace & workspace);
} // namespace gpudistance

#endif
