#ifndef gpudistance_cpu_Copy_h
#define gpudistance_cpu_Copy_h

#include "base/Layout.h"
#include "run/ThreadPool.h"

namespace gpudistance::cpu
{
/** Copies between two images on the host, of which at least one is dense. If their types differ, `from` is a dense
 * image of Float64, which is cast. */
void
Copy(const Layout & from, const Layout & to, ThreadPool & pool);
} // namespace gpudistance::cpu

#endif
