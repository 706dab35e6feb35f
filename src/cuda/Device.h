// A GPU as this process knows it: whether it can be used, its limits, and the memory that is kept between calls.
#ifndef gpudistance_cuda_Device_h
#define gpudistance_cuda_Device_h

#include <cuda_runtime_api.h>

#include <cstddef>
#include <string>

namespace gpudistance::cuda
{
/** Turns a failure into BackendError or OutOfMemory, and clears CUDA's error. `doing` is a phrase like "copying". */
void
Check(cudaError_t status, const char * doing);

/** A driver runs every release of the generation of CUDA that it was made for, and the earlier generations. */
constexpr int OldestDriver = CUDART_VERSION >= 13000 ? 580 : CUDART_VERSION >= 12000 ? 525 : 450;

/** Spells one of CUDA's version numbers as `12.9`. */
std::string
VersionText(int version);

/** Returns why no GPU can be used and what to do about it, or an empty string if there is a usable GPU. */
std::string
DriverProblem();

/** Throws DriverProblem() as a BackendError, unless it is empty. */
void
RequireDriver();

void
CheckDeviceNumber(int device);

/** Returns the GPU that holds this memory. Throws InvalidArgument, with the image's `name`, if none does. */
int
DeviceOf(const void * data, const char * name);

/** Makes a device current, and restores the previous one at the end of the scope. */
class DeviceScope
{
public:
  explicit DeviceScope(int device);
  ~DeviceScope();
  DeviceScope(const DeviceScope &) = delete;
  DeviceScope &
  operator=(const DeviceScope &) = delete;

private:
  int m_Device;
  int m_Previous = 0;
};

/** The sizes in bytes of the shared memory of a block and of a multiprocessor, and of the L2 cache. */
struct TileLimits
{
  int perBlock;
  int perMultiprocessor;
  int cacheBytes;
};

class Device
{
public:
  /** The current device, which is started on first use. Throws BackendError if it cannot run our kernels. */
  static const Device &
  Current();

  static bool
  AnyHasStarted();

  /** Returns the unused memory in every started device's pool to the driver. */
  static void
  TrimAll();

  /** GPUDISTANCE_SHARED_MEMORY_KB lowers the shared memory, to test the choices that a smaller GPU would make. */
  [[nodiscard]] TileLimits
  Limits() const;

  /** Returns the bytes that are free on the GPU or unused in the engine's memory pool. */
  [[nodiscard]] std::size_t
  AvailableBytes() const;

  /** With a memory pool, these two take effect in the stream's order, so the host does not wait. */
  void *
  Allocate(std::size_t bytes, cudaStream_t stream) const;
  void
  Free(void * data, cudaStream_t stream) const noexcept;

  /** Frees memory after an event, for memory whose streams may have been destroyed. The device must be current. */
  void
  FreeAfter(void * data, cudaEvent_t work) const noexcept;

private:
  explicit Device(int number);

  int m_Number;
  TileLimits m_Limits{};
  /** Null on the few systems that have no pools. */
  cudaMemPool_t m_Pool = nullptr;
  cudaStream_t m_FreeingStream = nullptr;
};
} // namespace gpudistance::cuda

#endif
