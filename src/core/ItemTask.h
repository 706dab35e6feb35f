// Every task over items. Both back ends compile a loop for each.
#ifndef gpudistance_core_ItemTask_h
#define gpudistance_core_ItemTask_h

#include "core/LabelTasks.h"
#include "core/MarginTasks.h"
#include "core/RoundingTasks.h"
#include "core/SurfaceTasks.h"

#include <variant>

namespace gpudistance
{
struct ItemTask
{
  template <typename TTask>
  ItemTask(const TTask & one)
    : task(&one)
  {
  }

  std::variant<const FindFractionTask *,
               const FindSpreadsTask *,
               const RoundLabelsTask *,
               const MarkChangesTask *,
               const FlipKindsTask *,
               const FinishLabelsTask *,
               const ApplyMarginTask *,
               const FindBoxTask *,
               const SeedCostsTask *,
               const LopsidedPassTask *,
               const LopsidedEdgesTask *,
               const CensusTask *,
               const CutSurfacesTask *,
               const CollectSamplesTask *,
               const SumSlicesTask *,
               const SummariseTask *>
    task;
};
} // namespace gpudistance

#endif
