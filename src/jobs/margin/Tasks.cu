#include "cuda/Items.cuh"
#include "jobs/margin/AsymmetricTasks.h"
#include "jobs/margin/Tasks.h"

GPUDISTANCE_COMPILE_TASK(ApplyMarginTask);
GPUDISTANCE_COMPILE_TASK(FindBoxTask);
GPUDISTANCE_COMPILE_TASK(SeedCostsTask);
GPUDISTANCE_COMPILE_TASK(AsymmetricPassTask);
GPUDISTANCE_COMPILE_TASK(AsymmetricEdgesTask);
