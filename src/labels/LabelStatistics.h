#ifndef gpudistance_labels_LabelStatistics_h
#define gpudistance_labels_LabelStatistics_h

#include "labels/LabelStatisticsTask.h"
#include "run/Workspace.h"

#include <map>

namespace gpudistance
{
struct LabelCount
{
  /** The label's bits as a pixel. */
  std::uint64_t key = 0;
  std::int64_t voxels = 0;
  std::int64_t surfaceVoxels = 0;
  /** The bounding box, from its first index to one past its last. */
  Extents first, end;
};

struct LabelStatistics
{
  LabelImageWithBits image{};
  std::map<std::int64_t, LabelCount> labels;
};

/** Counts every label but the background. The result's foreground and surface bits belong to `workspace`. */
LabelStatistics
CountLabels(Executor & executor, Workspace & workspace, const Layout & image, const Value & background);
} // namespace gpudistance

#endif
