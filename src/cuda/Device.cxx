#include "cuda/Device.h"
#include "base/Message.h"
#include "base/System.h"
#include "cuda/Kernels.h"
#include "gpudistance/Error.h"
#include "run/Backends.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <climits>
#include <map>
#include <mutex>

namespace gpudistance::cuda
{
namespace
{
/** Between calls a GPU keeps at most this fraction of its memory. Mapping scratch anew takes longer than the kernels
 * that use it, but what is kept is lost to other programs. */
constexpr std::uint64_t MostKeptDivisor = 8;

struct Registry
{
  std::mutex mutex;
  std::map<int, Device> devices;
  /** The process that started a device, or 0. */
  std::atomic<std::int64_t> owner{ 0 };
};

Registry &
TheRegistry()
{
  // Never destroyed, so that other static objects can still make calls as the process ends.
  static auto * const registry = new Registry;
  return *registry;
}

int
Attribute(cudaDeviceAttr attribute, int device)
{
  int value = 0;
  Check(cudaDeviceGetAttribute(&value, attribute, device), "reading the GPU's limits");
  return value;
}

/** While a stream is being captured into a graph, CUDA refuses calls such as making a memory pool, and invalidates the
 * capture. Such calls queue no work, so this object allows them on this thread for as long as it lives. */
class RelaxedCaptureScope
{
public:
  RelaxedCaptureScope()
  {
    Check(cudaThreadExchangeStreamCaptureMode(&m_Mode), "starting the GPU");
  }

  ~RelaxedCaptureScope()
  {
    cudaThreadExchangeStreamCaptureMode(&m_Mode);
  }

  RelaxedCaptureScope(const RelaxedCaptureScope &) = delete;
  RelaxedCaptureScope &
  operator=(const RelaxedCaptureScope &) = delete;

private:
  cudaStreamCaptureMode m_Mode = cudaStreamCaptureModeRelaxed;
};
} // namespace

void
Check(cudaError_t status, const char * doing)
{
  if (status == cudaSuccess)
    return;
  cudaGetLastError();
  if (status == cudaErrorMemoryAllocation)
    throw OutOfMemory(Message("CUDA ran out of memory while ", doing, "; free some, or use the cpu back end"));
  throw BackendError(Message("CUDA failed while ", doing, ": ", cudaGetErrorString(status)));
}

std::string
VersionText(int version)
{
  return Message(version / 1000, '.', version % 1000 / 10);
}

std::string
DriverProblem()
{
  const std::int64_t owner = TheRegistry().owner;
  if (owner != 0)
    return owner == ProcessId() ? "" : "CUDA was started before this process was forked; spawn the process instead";
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess && count > 0)
    return "";
  cudaGetLastError();
  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
    return "no NVIDIA driver was found";
  if (status == cudaErrorInsufficientDriver)
    return Message("the NVIDIA driver supports CUDA ",
                   VersionText(driver),
                   ", and this build needs CUDA ",
                   CUDART_VERSION / 1000,
                   "; update the driver to version ",
                   OldestDriver,
                   " or later");
  if (status == cudaSuccess || status == cudaErrorNoDevice)
    return "no NVIDIA GPU was found; if there is one, check CUDA_VISIBLE_DEVICES";
  return Message("CUDA did not start: ", cudaGetErrorString(status));
}

void
RequireDriver()
{
  if (const std::string problem = DriverProblem(); !problem.empty())
    throw BackendError("CUDA cannot be used: " + problem);
}

void
CheckDeviceNumber(int device)
{
  int count = 0;
  Check(cudaGetDeviceCount(&count), "counting the GPUs");
  if (device < 0 || device >= count)
    throw NoSuchGpu(Message("there is no GPU ", device, "; they are numbered 0 to ", count - 1));
}

int
DeviceOf(const void * data, const char * name)
{
  cudaPointerAttributes attributes{};
  Check(cudaPointerGetAttributes(&attributes, data), "finding an image's GPU");
  if (attributes.type != cudaMemoryTypeDevice && attributes.type != cudaMemoryTypeManaged)
    throw InvalidArgument(
      Message("the ", name, " is given as device memory, but its pointer is not to a GPU's memory"));
  return attributes.device;
}

DeviceScope::DeviceScope(int device)
  : m_Device(device)
{
  Check(cudaGetDevice(&m_Previous), "finding the current GPU");
  Check(cudaSetDevice(device), "starting the GPU");
}

DeviceScope::~DeviceScope()
{
  if (m_Previous != m_Device)
    cudaSetDevice(m_Previous);
}

Device::Device(int number)
  : m_Number(number)
{
  const RelaxedCaptureScope relaxed;
  const cudaError_t status = ProbeKernels();
  if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorInvalidDeviceFunction ||
      status == cudaErrorUnsupportedPtxVersion)
  {
    cudaGetLastError();
    throw BackendError(Message("this build has no code that GPU ",
                               number,
                               " (compute capability ",
                               Attribute(cudaDevAttrComputeCapabilityMajor, number),
                               '.',
                               Attribute(cudaDevAttrComputeCapabilityMinor, number),
                               ") and its driver can run; update the driver, or build again on this machine"));
  }
  Check(status, "loading the kernels");
  m_Limits = { Attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, number),
               Attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor, number),
               Attribute(cudaDevAttrL2CacheSize, number) };
  if (Attribute(cudaDevAttrMemoryPoolsSupported, number) == 0)
    return;

  std::size_t free = 0, total = 0;
  Check(cudaMemGetInfo(&free, &total), "reading the GPU's limits");
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = number;
  Check(cudaMemPoolCreate(&m_Pool, &properties), "making a memory pool");
  std::uint64_t kept = total / MostKeptDivisor;
  Check(cudaMemPoolSetAttribute(m_Pool, cudaMemPoolAttrReleaseThreshold, &kept), "making a memory pool");
  Check(cudaStreamCreateWithFlags(&m_FreeingStream, cudaStreamNonBlocking), "making a stream");
}

const Device &
Device::Current()
{
  int number = 0;
  Check(cudaGetDevice(&number), "finding the current GPU");
  Registry & registry = TheRegistry();
  const std::lock_guard lock(registry.mutex);
  auto found = registry.devices.find(number);
  if (found == registry.devices.end())
  {
    found = registry.devices.emplace(number, Device(number)).first;
    registry.owner = ProcessId();
  }
  return found->second;
}

bool
Device::AnyHasStarted()
{
  return TheRegistry().owner == ProcessId();
}

void
Device::TrimAll()
{
  // Every call takes the registry's lock, so it is not held while the GPU is waited for.
  const auto started = []
  {
    const std::lock_guard lock(TheRegistry().mutex);
    return TheRegistry().devices;
  };
  for (const auto & [number, device] : started())
    if (device.m_Pool != nullptr)
    {
      // A memory pool releases memory only after a synchronisation has shown that the streams are done with it.
      const DeviceScope scope(number);
      Check(cudaDeviceSynchronize(), "waiting for the GPU");
      Check(cudaMemPoolTrimTo(device.m_Pool, 0), "freeing memory");
    }
}

TileLimits
Device::Limits() const
{
  constexpr int kibibyte = 1024;
  const std::string text = EnvironmentVariable("GPUDISTANCE_SHARED_MEMORY_KB");
  if (text.empty())
    return m_Limits;
  int most = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), most);
  if (error != std::errc() || end != text.data() + text.size() || most < 0 || most > INT_MAX / kibibyte)
    throw InvalidArgument(Message("GPUDISTANCE_SHARED_MEMORY_KB is '", text, "'; give a whole number, such as 64"));
  return { m_Limits.perBlock, std::min(m_Limits.perMultiprocessor, most * kibibyte), m_Limits.cacheBytes };
}

std::size_t
Device::AvailableBytes() const
{
  std::size_t free = 0, total = 0;
  std::uint64_t reserved = 0, used = 0;
  Check(cudaMemGetInfo(&free, &total), "reading the GPU's free memory");
  if (m_Pool != nullptr)
  {
    Check(cudaMemPoolGetAttribute(m_Pool, cudaMemPoolAttrReservedMemCurrent, &reserved),
          "reading the GPU's free memory");
    Check(cudaMemPoolGetAttribute(m_Pool, cudaMemPoolAttrUsedMemCurrent, &used), "reading the GPU's free memory");
  }
  return free + reserved - std::min(reserved, used);
}

void *
Device::Allocate(std::size_t bytes, cudaStream_t stream) const
{
  void * data = nullptr;
  bytes = std::max<std::size_t>(bytes, 1);
  const cudaError_t status =
    m_Pool != nullptr ? cudaMallocFromPoolAsync(&data, bytes, m_Pool, stream) : cudaMalloc(&data, bytes);
  std::size_t free = 0, total = 0;
  if (status == cudaErrorMemoryAllocation && cudaMemGetInfo(&free, &total) == cudaSuccess)
  {
    cudaGetLastError();
    throw OutOfMemory(Message("GPU ",
                              m_Number,
                              " has too little memory: ",
                              Mebibytes(bytes),
                              " more are needed, and ",
                              Mebibytes(free),
                              " of ",
                              Mebibytes(total),
                              " are free; free some, or use the cpu back end"));
  }
  Check(status, "allocating memory");
  return data;
}

void
Device::Free(void * data, cudaStream_t stream) const noexcept
{
  if (m_Pool != nullptr)
    cudaFreeAsync(data, stream);
  else
    cudaFree(data);
}

void
Device::FreeAfter(void * data, cudaEvent_t work) const noexcept
{
  if (m_Pool != nullptr)
    cudaStreamWaitEvent(m_FreeingStream, work);
  Free(data, m_FreeingStream);
}
} // namespace gpudistance::cuda
