// Checks a margin's options, and plans the work for each group of labels that have the same margins.
#ifndef gpudistance_jobs_margin_Groups_h
#define gpudistance_jobs_margin_Groups_h

#include "base/AxisOrder.h"
#include "gpudistance/Margin.h"
#include "steps/Selection.h"
#include "transform/Plan.h"

namespace gpudistance
{
struct MarginGroup
{
  Margins margins;
  /** The background, and the labels that move. An empty list means that all labels move. */
  MapOptions values;
  /** Selects the voxels of the labels that move. */
  Selection selection;
  /** The input, on a domain whose spacing is in units of the margin, and whose measured axes are those that move. */
  TransformSpec spec;
  /** For each axis, the length of one step in units of the margin, towards a site at a lower or a higher index. */
  std::vector<double> stepBefore, stepAfter;
  bool grows = true;
  /** Whether `stepBefore` and `stepAfter` differ on a measured axis. */
  bool isAsymmetric = false;
  /** Whether all the steps on the measured axes have one length. */
  bool hasEqualSteps = false;
  /** The same for the image's own spacing. */
  bool hasEqualSpacing = false;
  /** Whether the margin is measured from the crossings. It is not where no axis moves. */
  bool isFromSurface = false;

  /** Whether the nearest site is found by a search, since the passes cannot find it. */
  [[nodiscard]] bool
  NeedsSearch() const
  {
    return isFromSurface || spec.domain.IsSheared();
  }

  /** Returns how many voxels a growing group can reach along an axis, towards the higher or the lower indices. */
  [[nodiscard]] std::int64_t
  ReachAlong(int axis, bool upwards) const;

  [[nodiscard]] bool
  HasOneLabel() const
  {
    return values.labels.size() == 1;
  }

  /** Whether a voxel that is grown over must look up the label of its nearest site. */
  [[nodiscard]] bool
  TracksNearest() const
  {
    return grows && !HasOneLabel();
  }
};

/** Returns the group with its image, its domain and its steps in another order of the axes. */
MarginGroup
Reordered(MarginGroup group, const AxisOrder & order);

/** Throws unless the margins are finite and have one sign. */
void
CheckMargins(const std::vector<double> & margins);

/** Checks and returns the input's own grid. */
Domain
GridOf(const ConstView & input, const MarginOptions & options);

/** Checks the input and the options. Returns at least one group. */
std::vector<MarginGroup>
PlanGroups(const ConstView & input, const MarginOptions & options, const OptionNames & names);

/** Returns the warnings that do not depend on the pixels: for oblique sides, and for margins that move nothing, of
 * which `tooSmall` is the wording. Throws if the grid's angles cannot be measured. */
std::vector<std::string>
WarnOfMargins(const std::vector<MarginGroup> & groups,
              const ConstView & input,
              const MarginOptions & options,
              const char * tooSmall);

/** Adds a warning unless the image needs no padding to hold its margins. */
void
WarnIfCutOff(const Padding & needed, const MarginOptions & options, const OptionNames & names, Report & report);
} // namespace gpudistance

#endif
