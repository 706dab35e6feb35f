// Atomic counters for both back ends. The operations are relaxed: only the end of a step orders memory between threads.
#ifndef gpudistance_base_Atomic_h
#define gpudistance_base_Atomic_h

#include "base/HostDevice.h"

#include <atomic>
#include <type_traits>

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

GPUDISTANCE_SHARED_INLINE void
AtomicOr(std::uint32_t & word, std::uint32_t bits)
{
#ifdef __CUDA_ARCH__
  if (bits != 0)
    atomicOr(&word, bits);
#else
  auto & shared = reinterpret_cast<std::atomic<std::uint32_t> &>(word);
  if (bits != 0 && (bits & ~shared.load(std::memory_order_relaxed)) != 0)
    shared.fetch_or(bits, std::memory_order_relaxed);
#endif
}

/** Raises a float or a double to at least `value`. Neither may be negative or NaN. */
template <typename T>
GPUDISTANCE_SHARED_INLINE void
AtomicRaiseReal(T & number, T value)
{
#ifdef __CUDA_ARCH__
  // The bits of such numbers sort as the numbers do. A thread does not wait for a result that it never reads.
  if constexpr (std::is_same_v<T, float>)
    atomicMax(reinterpret_cast<unsigned int *>(&number), __float_as_uint(value));
  else
    atomicMax(reinterpret_cast<Counter *>(&number), static_cast<Counter>(__double_as_longlong(value)));
#else
  auto & shared = reinterpret_cast<std::atomic<T> &>(number);
  for (T seen = shared.load(std::memory_order_relaxed); seen < value;)
    if (shared.compare_exchange_weak(seen, value, std::memory_order_relaxed))
      return;
#endif
}

/** Adds to counters that many threads share, with fewer atomic operations than additions. A thread of the CPU holds
 * its sum back while the counter stays the same. On a GPU, one thread adds for those in its warp that add the same. */
class PendingSum
{
public:
  PendingSum() = default;
  PendingSum(const PendingSum &) = delete;
  PendingSum &
  operator=(const PendingSum &) = delete;

  GPUDISTANCE_SHARED_INLINE ~PendingSum()
  {
    Flush();
  }

  GPUDISTANCE_SHARED_INLINE void
  Add(Counter & counter, int more)
  {
#ifdef __CUDA_ARCH__
    const unsigned int active = __activemask();
    const unsigned int alike =
      __match_any_sync(active, reinterpret_cast<Counter>(&counter)) & __match_any_sync(active, more);
    if (static_cast<int>(threadIdx.x % warpSize) == TrailingZeros(alike))
      AtomicAdd(counter, more * CountBits(alike));
#else
    if (&counter != m_Counter)
      Flush();
    m_Counter = &counter;
    m_Sum += more;
#endif
  }

private:
  GPUDISTANCE_SHARED_INLINE void
  Flush()
  {
    if (m_Sum != 0)
      AtomicAdd(*m_Counter, m_Sum);
    m_Sum = 0;
  }

  Counter * m_Counter = nullptr;
  Counter m_Sum = 0;
};
} // namespace gpudistance

#endif
