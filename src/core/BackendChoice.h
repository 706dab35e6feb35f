#ifndef gpudistance_core_BackendChoice_h
#define gpudistance_core_BackendChoice_h

#include "core/Job.h"

namespace gpudistance
{
/** Runs a job on the back end that the context asks for, or that suits it. */
Report
Run(const Job & job, const Context & context);
} // namespace gpudistance

#endif
