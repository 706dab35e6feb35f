// A GPU as this process knows it: whether it can be used, its limits, and the memory that is kept between calls.
#ifndef gpudistance_cuda_Device_h
#define gpudistance_cuda_Device_h

#include <cuda_runtime_api.h>

#include <cstddef>
#include <string>

namespace gpudistance::cuda
{
/** Throws BackendError or OutOfMemory, and leaves no error behind in the runtime. `doing` is like "copying". */
void
Check(cudaError_t status, const char * doing);

/** Why no GPU at all can be used, and the way out. Empty if there is one. */
std::string
DriverProblem();

/** Throws that reason as a BackendError. */
void
RequireDriver();

void
CheckDeviceNumber(int device);

/** The GPU that holds this memory. Throws InvalidArgument, with `name`, if none does. */
int
DeviceOf(const void * data, const char * name);

/** Makes a device current, and the caller's own again afterwards. */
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

/** In bytes: the shared memory, and the L2 cache. */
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

  /** Gives the unused memory of every started device back. */
  static void
  TrimAll();

  /** GPUDISTANCE_SHARED_MEMORY_KB lowers them, to try the choices that a smaller GPU would make. */
  [[nodiscard]] TileLimits
  Limits() const;

  /** What is free, or unused in our pool. */
  [[nodiscard]] std::size_t
  AvailableBytes() const;

  /** In the stream's order, so that neither waits. */
  void *
  Allocate(std::size_t bytes, cudaStream_t stream) const;
  void
  Free(void * data, cudaStream_t stream) const noexcept;

  /** For memory whose streams may be gone by now. The device must be current. */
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
