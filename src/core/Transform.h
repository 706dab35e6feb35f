#ifndef gpudistance_core_Transform_h
#define gpudistance_core_Transform_h

#include "core/Executor.h"
#include "core/Job.h"
#include "core/Progress.h"

namespace gpudistance
{
/** Picks the sites, runs the axis passes, and delivers the outputs. */
void
RunTransform(const Job & job, Executor & executor, Progress & progress);
} // namespace gpudistance

#endif
