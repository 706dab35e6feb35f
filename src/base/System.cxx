#ifdef _MSC_VER
#  define _CRT_SECURE_NO_WARNINGS // for getenv
#endif

#include "base/System.h"
#include "base/Message.h"
#include "gpudistance/Error.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <thread>

#ifdef _WIN32
#  include <process.h>
#else
#  include <unistd.h>
#endif
#ifdef __linux__
#  include <sched.h>
#  include <sys/mman.h>
#endif

namespace gpudistance
{
constexpr std::align_val_t CacheLine{ 64 };

unsigned int
UsableCores()
{
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0)
    return static_cast<unsigned int>(CPU_COUNT(&allowed));
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

std::int64_t
ProcessId()
{
#ifdef _WIN32
  return _getpid();
#else
  return getpid();
#endif
}

std::string
EnvironmentVariable(const char * name)
{
  const char * value = std::getenv(name);
  return value != nullptr ? value : "";
}

void *
AllocateOnHost(std::size_t bytes)
{
  void * const data = ::operator new(bytes, CacheLine, std::nothrow);
  if (data == nullptr)
    throw OutOfMemory(Message("the host has too little free memory for ", Mebibytes(bytes), " more"));
  PreferLargePages(data, bytes);
  return data;
}

void
FreeOnHost(void * data) noexcept
{
  ::operator delete(data, CacheLine);
}

void
PreferLargePages([[maybe_unused]] void * data, [[maybe_unused]] std::size_t bytes)
{
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = std::size_t{ 2 } << 20;
  if (std::align(page, page, data, bytes) != nullptr)
    madvise(data, bytes / page * page, MADV_HUGEPAGE);
#endif
}
} // namespace gpudistance
