#ifndef gpudistance_cpu_Backend_h
#define gpudistance_cpu_Backend_h

#include "core/Executor.h"
#include "core/Team.h"

namespace gpudistance::cpu
{
std::unique_ptr<Executor>
MakeExecutor(Team & team);
} // namespace gpudistance::cpu

#endif
