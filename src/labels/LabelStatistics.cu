#include "cuda/Items.cuh"
#include "labels/LabelStatisticsTask.h"

GPUDISTANCE_COMPILE_TASK(ClearCountersTask);
GPUDISTANCE_COMPILE_TASK(MarkBricksTask);
