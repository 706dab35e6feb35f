#ifndef gpudistance_core_Census_h
#define gpudistance_core_Census_h

#include "core/CensusTask.h"
#include "core/Workspace.h"

#include <map>

namespace gpudistance
{
struct LabelCount
{
  /** The label's bits as a pixel. */
  std::uint64_t key = 0;
  std::int64_t voxels = 0;
  std::int64_t surfaceVoxels = 0;
  /** The bounding box. */
  Extents first, end;
};

struct Census
{
  SurveyedImage image{};
  std::map<std::int64_t, LabelCount> labels;
};

/** Runs `fill` on an empty table, and again on larger ones until all its keys fit. Returns the slots that it used. */
std::vector<std::vector<Counter>>
FillTable(Executor & executor, CensusTable & table, const std::function<void()> & fill);

/** Finds every label but the background. The image's bits stay in the workspace. */
Census
TakeCensus(Executor & executor, Workspace & workspace, const Layout & image, const Value & background);
} // namespace gpudistance

#endif
