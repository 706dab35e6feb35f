#include "stress/Allocations.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <limits>
#include <new>

namespace
{
constexpr std::int64_t Never = std::numeric_limits<std::int64_t>::max();
constexpr std::align_val_t UsualAlignment{ alignof(std::max_align_t) };

// Relaxed, so that they do not order the threads, and hide races from ThreadSanitizer.
std::atomic<std::int64_t> untilFailure{ Never };
std::atomic<std::int64_t> live{ 0 };

void *
Acquire(std::size_t bytes, std::align_val_t alignment) noexcept
{
  void * block = nullptr;
  if (untilFailure.fetch_sub(1, std::memory_order_relaxed) == 0 ||
      posix_memalign(
        &block, static_cast<std::size_t>(std::max(alignment, UsualAlignment)), std::max<std::size_t>(bytes, 1)) != 0)
    return nullptr;
  live.fetch_add(1, std::memory_order_relaxed);
  return block;
}

void *
Require(void * block)
{
  return block != nullptr ? block : throw std::bad_alloc();
}

void
Release(void * block) noexcept
{
  if (block != nullptr)
    live.fetch_sub(1, std::memory_order_relaxed);
  std::free(block);
}
} // namespace

// A sanitizer brings its own version of each form that is left out.
// clang-format off
void * operator new(std::size_t bytes) { return Require(Acquire(bytes, UsualAlignment)); }
void * operator new(std::size_t bytes, const std::nothrow_t &) noexcept { return Acquire(bytes, UsualAlignment); }
void * operator new(std::size_t bytes, std::align_val_t alignment) { return Require(Acquire(bytes, alignment)); }
void * operator new(std::size_t bytes, std::align_val_t alignment, const std::nothrow_t &) noexcept { return Acquire(bytes, alignment); }
void operator delete(void * block) noexcept { Release(block); }
void operator delete(void * block, std::size_t) noexcept { Release(block); }
void operator delete(void * block, std::align_val_t) noexcept { Release(block); }
void operator delete(void * block, std::size_t, std::align_val_t) noexcept { Release(block); }
void * operator new[](std::size_t bytes) { return Require(Acquire(bytes, UsualAlignment)); }
void * operator new[](std::size_t bytes, const std::nothrow_t &) noexcept { return Acquire(bytes, UsualAlignment); }
void * operator new[](std::size_t bytes, std::align_val_t alignment) { return Require(Acquire(bytes, alignment)); }
void * operator new[](std::size_t bytes, std::align_val_t alignment, const std::nothrow_t &) noexcept { return Acquire(bytes, alignment); }
void operator delete[](void * block) noexcept { Release(block); }
void operator delete[](void * block, std::size_t) noexcept { Release(block); }
void operator delete[](void * block, std::align_val_t) noexcept { Release(block); }
void operator delete[](void * block, std::size_t, std::align_val_t) noexcept { Release(block); }
// clang-format on

namespace gpudistance::test
{
std::int64_t
LiveAllocations()
{
  return live;
}

void
FailingAllocation::During(const std::function<void()> & call)
{
  const auto disarm = [this] { m_Reached = untilFailure.exchange(Never) < 0; };
  untilFailure = m_Number;
  try
  {
    call();
  }
  catch (...)
  {
    disarm();
    throw;
  }
  disarm();
}
} // namespace gpudistance::test
