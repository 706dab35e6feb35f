#include "cuda/Items.cuh"
#include "labels/PointSearchTask.h"

namespace gpudistance
{
using FindNearestFloatTask = FindNearestTask<float, UsualRank>;
using FindNearestDoubleTask = FindNearestTask<double, UsualRank>;
using FindNearestAnyRankTask = FindNearestTask<double, MaximumRank>;
using FindNearestShearedTask = FindNearestTask<double, UsualRank, true>;
} // namespace gpudistance

GPUDISTANCE_COMPILE_TASK(FitClustersTask<float>);
GPUDISTANCE_COMPILE_TASK(BuildLevelTask<float>);
GPUDISTANCE_COMPILE_TASK(FitClustersTask<double>);
GPUDISTANCE_COMPILE_TASK(BuildLevelTask<double>);
GPUDISTANCE_COMPILE_TASK(FindNearestFloatTask);
GPUDISTANCE_COMPILE_TASK(FindNearestDoubleTask);
GPUDISTANCE_COMPILE_TASK(FindNearestAnyRankTask);
GPUDISTANCE_COMPILE_TASK(FindNearestShearedTask);
