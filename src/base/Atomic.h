// Atomic counters for both back ends. The operations are relaxed: only the end of a step orders memory between threads.
#ifndef gpudistance_base_Atomic_h
#define gpudistance_base_Atomic_h

#include "base/HostDevice.h"

#include <atomic>

namespace gpudistance
{
/** The type that CUDA's atomics take. */
using Counter = unsigned long long;
static_assert(sizeof(std::atomic<Counter>) == sizeof(Counter));

GPUDISTANCE_SHARED_INLINE Counter
AtomicLoad(const Counter & counter)
{
#ifdef __CUDA_ARCH__
  return *static_cast<const volatile Counter *>(&counter);
#else
  return reinterpret_cast<const std::atomic<Counter> &>(counter).load(std::memory_order_relaxed);
#endif
}

GPUDISTANCE_SHARED_INLINE Counter
AtomicAdd(Counter & counter, Counter more)
{
#ifdef __CUDA_ARCH__
  return atomicAdd(&counter, more);
#else
  return reinterpret_cast<std::atomic<Counter> &>(counter).fetch_add(more, std::memory_order_relaxed);
#endif
}

/** Stores `value` if the counter is `expected`. Like AtomicAdd(), it returns the previous value. */
GPUDISTANCE_SHARED_INLINE Counter
AtomicReplace(Counter & counter, Counter expected, Counter value)
{
#ifdef __CUDA_ARCH__
  return atomicCAS(&counter, expected, value);
#else
  reinterpret_cast<std::atomic<Counter> &>(counter).compare_exchange_strong(expected, value, std::memory_order_relaxed);
  return expected;
#endif
}

/** Raises the counter to at least `value`. It reads the counter first, because most values are no new maximum. */
GPUDISTANCE_SHARED_INLINE void
AtomicRaise(Counter & counter, Counter value)
{
#ifdef __CUDA_ARCH__
  if (AtomicLoad(counter) < value)
    atomicMax(&counter, value);
#else
  for (Counter seen = AtomicLoad(counter); seen < value; seen = AtomicLoad(counter))
    AtomicReplace(counter, seen, value);
#endif
}
} // namespace gpudistance

#endif
