#include "cuda/Items.cuh"
#include "jobs/metrics/Tasks.h"

GPUDISTANCE_COMPILE_TASK(CutSurfacesTask);
GPUDISTANCE_COMPILE_TASK(CollectSamplesTask);
GPUDISTANCE_COMPILE_TASK(SumSlicesTask);
GPUDISTANCE_COMPILE_TASK(SummariseTask);
