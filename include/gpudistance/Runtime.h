#ifndef gpudistance_Runtime_h
#define gpudistance_Runtime_h

#include "gpudistance/Export.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace gpudistance
{
/** Returns the library's version, as `major.minor.patch`. */
GPUDISTANCE_EXPORT std::string
Version();

/** Describes the processor, as QueryCpu() finds it. */
struct CpuInfo
{
  /** The number of cores that this process may use. */
  unsigned int threads = 1;
  /** The vector instructions that the CPU back end uses here, such as `AVX2`. */
  std::string instructionSet;
};

/** Describes the processor that the CPU back end runs on. */
GPUDISTANCE_EXPORT CpuInfo
QueryCpu();

/** Describes one GPU. */
struct GpuInfo
{
  std::string name;
  /** The compute capability. */
  int major = 0;
  int minor = 0;
  std::size_t memoryBytes = 0;
};

/** Describes the CUDA back end, as QueryCuda() finds it. */
struct CudaInfo
{
  /** Whether this build has the CUDA back end. */
  bool built = false;
  /** Why CUDA cannot be used, and what to do about it. The text is empty if CUDA can be used. */
  std::string problem;
  std::vector<GpuInfo> gpus;
  /** The version of CUDA that this build has, such as `12.9`, or an empty text. */
  std::string version{};
  /** The first number of the oldest NVIDIA driver that runs this version, such as 525, or else 0. */
  int oldestDriver = 0;
};

/** Describes the GPUs, or says why CUDA cannot be used. This call starts CUDA, which loading the library does not
 * do. */
GPUDISTANCE_EXPORT CudaInfo
QueryCuda();

/** How often an image, or its mask packed into bits, has been copied to a GPU and from a GPU. */
struct Transfers
{
  std::uint64_t uploads = 0;
  std::uint64_t downloads = 0;
};

/** Returns the number of copies that this process's calls have made so far. Compare the counts before and after a
 * pipeline to see whether its images stay on the GPU. */
GPUDISTANCE_EXPORT Transfers
CountTransfers();

/** Frees the GPU memory and the pinned host memory that the engine keeps between calls. Memory that a running call uses
 * is left alone. */
GPUDISTANCE_EXPORT void
ReleaseCachedMemory();
} // namespace gpudistance

#endif
