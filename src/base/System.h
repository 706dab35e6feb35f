// All that the engine asks of the operating system.
#ifndef gpudistance_base_System_h
#define gpudistance_base_System_h

#include <cstddef>
#include <cstdint>
#include <string>

namespace gpudistance
{
/** Returns the number of cores that this process may run on. */
unsigned int
UsableCores();

std::int64_t
ProcessId();

/** Returns an empty string if the variable is not set. */
std::string
EnvironmentVariable(const char * name);

/** Returns uninitialised memory that is aligned to a cache line. Throws OutOfMemory. */
void *
AllocateOnHost(std::size_t bytes);

void
FreeOnHost(void * data) noexcept;

/** Asks the system to map memory in large pages, where it has them. Use this for memory that is about to be written in
 * full, whose page faults would otherwise cost more than the transform. */
void
PreferLargePages(void * data, std::size_t bytes);
} // namespace gpudistance

#endif
