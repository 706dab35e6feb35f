#ifndef gpudistance_core_Transform_h
#define gpudistance_core_Transform_h

#include "core/Job.h"

namespace gpudistance
{
/** Picks the sites, runs the axis passes, and delivers the outputs. */
Report
RunTransform(const Job & job, const Context & context);
} // namespace gpudistance

#endif
