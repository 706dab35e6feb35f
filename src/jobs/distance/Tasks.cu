#include "cuda/Items.cuh"
#include "jobs/distance/Tasks.h"

GPUDISTANCE_COMPILE_TASK(FinishLabelsTask);
GPUDISTANCE_COMPILE_TASK(WriteFoundSitesTask);
