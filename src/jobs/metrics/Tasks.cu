#include "cuda/Items.cuh"
#include "jobs/metrics/CornerTasks.h"
#include "jobs/metrics/FurthestTasks.h"
#include "jobs/metrics/RelabelTask.h"
#include "jobs/metrics/SummaryTasks.h"

GPUDISTANCE_COMPILE_TASK(RelabelTask);
GPUDISTANCE_COMPILE_TASK(CountOverlapTask);
GPUDISTANCE_COMPILE_TASK(ListSurfacesTask);
GPUDISTANCE_COMPILE_TASK(CountCornersTask);
GPUDISTANCE_COMPILE_TASK(ListCornersTask);
GPUDISTANCE_COMPILE_TASK(FindFurthestTask<false>);
GPUDISTANCE_COMPILE_TASK(FindFurthestTask<true>);
GPUDISTANCE_COMPILE_TASK(TakeRootsTask);
GPUDISTANCE_COMPILE_TASK(SumSlicesTask<false>);
GPUDISTANCE_COMPILE_TASK(SumSlicesTask<true>);
GPUDISTANCE_COMPILE_TASK(PackPatternsTask);
GPUDISTANCE_COMPILE_TASK(UnpackPatternsTask);
GPUDISTANCE_COMPILE_TASK(SumRunsTask);
GPUDISTANCE_COMPILE_TASK(SummariseTask<gpudistance::VoxelLists>);
GPUDISTANCE_COMPILE_TASK(SummariseTask<gpudistance::AreaLists>);
