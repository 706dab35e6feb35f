#include "cuda/Items.cuh"
#include "jobs/thickness/Tasks.h"

GPUDISTANCE_COMPILE_TASK(PaintBallsTask<float>);
GPUDISTANCE_COMPILE_TASK(PaintBallsTask<double>);
GPUDISTANCE_COMPILE_TASK(PaintLargeBallsTask<float>);
GPUDISTANCE_COMPILE_TASK(PaintLargeBallsTask<double>);
GPUDISTANCE_COMPILE_TASK(ClearOutsideTask);
