#ifndef gpudistance_cpu_Sort_h
#define gpudistance_cpu_Sort_h

#include "steps/SortTask.h"

namespace gpudistance::cpu
{
/** Sorts the task's lists from `begin` up to `end`. `spare` has room for all the task's keys. */
void
SortLists(const SortTask & task, std::int64_t begin, std::int64_t end, std::uint64_t * spare);
} // namespace gpudistance::cpu

#endif
