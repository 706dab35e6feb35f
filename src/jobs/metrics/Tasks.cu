#include "cuda/Items.cuh"
#include "jobs/metrics/SummaryTasks.h"
#include "jobs/metrics/SweepTasks.h"

GPUDISTANCE_COMPILE_TASK(CountOverlapTask);
GPUDISTANCE_COMPILE_TASK(ListSurfacesTask);
GPUDISTANCE_COMPILE_TASK(TakeRootsTask);
GPUDISTANCE_COMPILE_TASK(SumSlicesTask<false>);
GPUDISTANCE_COMPILE_TASK(SumSlicesTask<true>);
GPUDISTANCE_COMPILE_TASK(SummariseTask);
