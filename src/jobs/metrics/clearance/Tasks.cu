#include "cuda/Items.cuh"
#include "jobs/metrics/clearance/FigureTasks.h"

GPUDISTANCE_COMPILE_TASK(TouchSidesTask);
GPUDISTANCE_COMPILE_TASK(SweepCrossingsTask<false>);
GPUDISTANCE_COMPILE_TASK(SweepCrossingsTask<true>);
GPUDISTANCE_COMPILE_TASK(DescribeCrossingsTask);
GPUDISTANCE_COMPILE_TASK(SignSquaresTask);
GPUDISTANCE_COMPILE_TASK(ReadFiguresTask);
GPUDISTANCE_COMPILE_TASK(FindPlacesTask);
GPUDISTANCE_COMPILE_TASK(FindPartnersTask);
