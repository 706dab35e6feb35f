#ifndef gpudistance_cpu_hwy_cache_control_h
#define gpudistance_cpu_hwy_cache_control_h

#include "base.h"

namespace gpudistance::hwy
{
HWY_INLINE void
Prefetch([[maybe_unused]] const void * data)
{
#ifdef __GNUC__
  __builtin_prefetch(data);
#endif
}
} // namespace gpudistance::hwy

#endif
