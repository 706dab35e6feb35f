#include "cuda/Items.cuh"
#include "jobs/margin/AsymmetricTasks.h"
#include "jobs/margin/BitTasks.h"
#include "jobs/margin/BrickTasks.h"
#include "jobs/margin/ClosingTasks.h"
#include "jobs/margin/Padding.h"
#include "jobs/margin/Tasks.h"

GPUDISTANCE_COMPILE_TASK(PadBitsTask);
GPUDISTANCE_COMPILE_TASK(GrowBitsTask);
GPUDISTANCE_COMPILE_TASK(NoteLabelsTask);
GPUDISTANCE_COMPILE_TASK(GatherLabelsTask);
GPUDISTANCE_COMPILE_TASK(KeepCompetingTask);
GPUDISTANCE_COMPILE_TASK(WriteLabelsTask);
GPUDISTANCE_COMPILE_TASK(TakeNearestTask);
GPUDISTANCE_COMPILE_TASK(FindBoxTask);
GPUDISTANCE_COMPILE_TASK(IfNeededTask<gpudistance::SeedCostsTask>);
GPUDISTANCE_COMPILE_TASK(IfNeededTask<gpudistance::AsymmetricPassTask>);
GPUDISTANCE_COMPILE_TASK(AsymmetricEdgesTask);
GPUDISTANCE_COMPILE_TASK(KeepContestedTask);
GPUDISTANCE_COMPILE_TASK(PadBoxTask);
GPUDISTANCE_COMPILE_TASK(ClaimFilledTask);
