#include "cuda/Items.cuh"
#include "geometry/RowSearchTask.h"
#include "geometry/SearchTasks.h"
#include "geometry/SiteTasks.h"
#include "geometry/TiltTask.h"

namespace gpudistance
{
using FinishFloatsTask = FinishSquaresTask<float, float>;
using FinishDoublesAsFloatsTask = FinishSquaresTask<double, float>;
using FinishDoublesTask = FinishSquaresTask<double, double>;
} // namespace gpudistance

GPUDISTANCE_COMPILE_TASK(PackAboveTask);
GPUDISTANCE_COMPILE_TASK(MarkCrossingsTask);
GPUDISTANCE_COMPILE_TASK(SeedRowsTask<float>);
GPUDISTANCE_COMPILE_TASK(SeedRowsTask<double>);
GPUDISTANCE_COMPILE_TASK(SeedColumnsTask<float>);
GPUDISTANCE_COMPILE_TASK(SeedColumnsTask<double>);
GPUDISTANCE_COMPILE_TASK(FinishFloatsTask);
GPUDISTANCE_COMPILE_TASK(FinishDoublesAsFloatsTask);
GPUDISTANCE_COMPILE_TASK(FinishDoublesTask);
GPUDISTANCE_COMPILE_TASK(PackUnderTask);
GPUDISTANCE_COMPILE_TASK(StartSearchTask);
GPUDISTANCE_COMPILE_TASK(FindVaryingBitsTask);
GPUDISTANCE_COMPILE_TASK(PackPlaneTask);
GPUDISTANCE_COMPILE_TASK(LowerToOutsideTask);
GPUDISTANCE_COMPILE_TASK(JoinRowsTask);
GPUDISTANCE_COMPILE_TASK(RowSearchTask);
GPUDISTANCE_COMPILE_TASK(TiltTask<float>);
GPUDISTANCE_COMPILE_TASK(TiltTask<double>);
