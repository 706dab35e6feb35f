#ifndef gpudistance_jobs_margin_Asymmetric_h
#define gpudistance_jobs_margin_Asymmetric_h

#include "base/Atomic.h"
#include "jobs/margin/Groups.h"
#include "labels/LabelImage.h"
#include "run/Run.h"
#include "run/Workspace.h"

namespace gpudistance
{
/** What a group's transform leaves for the step that writes the labels. */
struct MarginCosts
{
  /** A dense image of squared distances in units of the margin, which are infinite outside the margin. */
  const double * costs;
  /** The way from each voxel to its nearest site, if that was asked for. */
  NearestTask nearest;
};

/** The transform of a group whose two sides differ on some axis. The labels must be dense. If `needed` is not null and
 * points to 0 when the work starts, the result is undefined. Its memory belongs to `workspace`. */
MarginCosts
MeasureAsymmetric(const MarginGroup & group,
                  const LabelImage & labels,
                  const std::uint32_t * chosen,
                  bool tracksNearest,
                  const Counter * needed,
                  const Call & call,
                  Workspace & workspace);
} // namespace gpudistance

#endif
