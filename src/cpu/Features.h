#ifndef gpudistance_cpu_Features_h
#define gpudistance_cpu_Features_h

#include "steps/NearestTask.h"

namespace gpudistance::cpu
{
/** Writes the features of the rows `begin` to `end`, in a numbering of its own that covers each row once. */
void
WriteFeatures(const NearestTask & task, std::int64_t begin, std::int64_t end);
} // namespace gpudistance::cpu

#endif
