#ifndef gpudistance_Runtime_h
#define gpudistance_Runtime_h

#include "gpudistance/Export.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace gpudistance
{
/** The library's version, as `major.minor.patch`. */
GPUDISTANCE_EXPORT std::string
Version();

struct CpuInfo
{
  /** The cores that this process may use. */
  unsigned int threads = 1;
  /** The vector instructions that the CPU back end uses here, such as `AVX2`. */
  std::string instructionSet;
};

GPUDISTANCE_EXPORT CpuInfo
QueryCpu();

struct GpuInfo
{
  std::string name;
  /** The compute capability. */
  int major = 0;
  int minor = 0;
  std::size_t memoryBytes = 0;
};

struct CudaInfo
{
  /** Whether this build has the CUDA back end. */
  bool built = false;
  /** Why CUDA cannot be used, and the way out. Empty if it can. */
  std::string problem;
  std::vector<GpuInfo> gpus;
};

/** Starts CUDA, which loading the library does not, and describes it. */
GPUDISTANCE_EXPORT CudaInfo
QueryCuda();

/** The images, or their site bits, that have crossed the bus. */
struct Transfers
{
  std::uint64_t uploads = 0;
  std::uint64_t downloads = 0;
};

/** What this process's calls have copied so far. The difference shows whether a pipeline stays on the GPU. */
GPUDISTANCE_EXPORT Transfers
CountTransfers();

/** Frees the device and pinned memory that is kept between calls. Memory in use by a call is left alone. */
GPUDISTANCE_EXPORT void
ReleaseCachedMemory();
} // namespace gpudistance

#endif
