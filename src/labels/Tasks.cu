#include "cuda/Items.cuh"
#include "labels/LabelBoxes.h"
#include "labels/LabelStatisticsTask.h"
#include "labels/PerLabelTasks.h"
#include "labels/RoundingTasks.h"

GPUDISTANCE_COMPILE_TASK(FindFractionTask);
GPUDISTANCE_COMPILE_TASK(FindSpreadsTask);
GPUDISTANCE_COMPILE_TASK(RoundLabelsTask);
GPUDISTANCE_COMPILE_TASK(MarkChangesTask);
GPUDISTANCE_COMPILE_TASK(FlipInRowsTask);
GPUDISTANCE_COMPILE_TASK(FlipAcrossRowsTask);
GPUDISTANCE_COMPILE_TASK(MarkBricksTask);
GPUDISTANCE_COMPILE_TASK(LabelStatisticsTask);
GPUDISTANCE_COMPILE_TASK(FindLabelBoxesTask);
