#ifndef gpudistance_cpu_Backend_h
#define gpudistance_cpu_Backend_h

#include "core/Executor.h"
#include "core/Team.h"

namespace gpudistance::cpu
{
/** The name of the vector instructions in use. */
const char *
InstructionSet();

/** `gpu` carries the call's device images to the host and back. It is null if there are none. */
std::unique_ptr<Executor>
MakeExecutor(Team & team, std::unique_ptr<Executor> gpu);
} // namespace gpudistance::cpu

#endif
