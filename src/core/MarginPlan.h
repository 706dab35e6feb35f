// Checks a margin's options, and turns them into transforms in units of the margin.
#ifndef gpudistance_core_MarginPlan_h
#define gpudistance_core_MarginPlan_h

#include "core/Job.h"
#include "gpudistance/Margin.h"

namespace gpudistance
{
/** The transform for a group of labels that have the same margins. */
struct MarginJob : Job
{
  Margins margins;
  /** By axis: what a step to a site at a lower index costs, and to one at a higher. */
  std::vector<double> stepBefore, stepAfter;
  bool grows = true;
  /** Whether the two differ on an axis that is measured. */
  bool isLopsided = false;
};

/** At least one job. Their images and selections are filled in later, so the input needs no pixels. */
std::vector<MarginJob>
PlanMargins(const ConstView & input, const MarginOptions & options, const OptionNames & names);

/** What can be told without the pixels: shear, oblique sides, and margins that are too small to move anything. */
void
WarnOfMargins(const std::vector<MarginJob> & jobs, const ConstView & input, const MarginOptions &, Report & report);

/** Adds a warning unless the image needs no padding to hold its margins. */
void
WarnIfCutOff(const Padding & needed, const MarginOptions & options, const OptionNames & names, Report & report);
} // namespace gpudistance

#endif
