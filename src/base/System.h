// All that the engine asks of the operating system.
#ifndef gpudistance_base_System_h
#define gpudistance_base_System_h

#include <cstddef>
#include <cstdint>
#include <string>

namespace gpudistance
{
/** The cores that this process may run on. */
unsigned int
UsableCores();

std::int64_t
ProcessId();

/** Empty if it is not set. */
std::string
EnvironmentVariable(const char * name);

/** Aligned to a cache line, and unfilled. Throws OutOfMemory. */
void *
AllocateOnHost(std::size_t bytes);

void
FreeOnHost(void * data) noexcept;

/** Asks that memory which is about to be written whole be mapped in large pages, where the system has them. Page faults
 * otherwise cost more than the transform. */
void
PreferLargePages(void * data, std::size_t bytes);
} // namespace gpudistance

#endif
