#include "cuda/Items.cuh"
#include "steps/BitSet.h"
#include "steps/RegionTasks.h"
#include "steps/TableTasks.h"

GPUDISTANCE_COMPILE_TASK(FillOutsideTask);
GPUDISTANCE_COMPILE_TASK(FillWordsTask);
GPUDISTANCE_COMPILE_TASK(CarryWordsTask);
GPUDISTANCE_COMPILE_TASK(IntersectTask);
