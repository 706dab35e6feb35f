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

/** Checks the input and the options. Returns at least one group. */
std::vector<MarginGroup>
PlanGroups(const ConstView & input, const MarginOptions & options, const OptionNames & names);

/** Adds the warnings that do not depend on the pixels: for shear, oblique sides and margins that move nothing. */
void
WarnOfMargins(const std::vector<MarginGroup> & groups, const ConstView & input, const MarginOptions &, Report & report);

/** Adds a warning unless the image needs no padding to hold its margins. */
void
WarnIfCutOff(const Padding & needed, const MarginOptions & options, const OptionNames & names, Report & report);
} // namespace gpudistance

#endif
