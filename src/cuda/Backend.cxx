// The CUDA back end: it finds the GPU, queues each step's kernels, and moves the images that are on the host.
#include "base/Message.h"
#include "cpu/Kernels.h"
#include "cuda/Kernels.h"
#include "cuda/Transfer.h"
#include "run/Backends.h"

namespace gpudistance::cuda
{
namespace
{
class CudaExecutor final : public Executor
{
public:
  CudaExecutor(int device, cudaStream_t stream, ThreadPool & pool)
    : m_Scope(device)
    , m_Device(Device::Current())
    , m_Stream(stream)
    , m_Transfer(device, stream, pool)
  {
  }

  [[nodiscard]] Memory
  OwnMemory() const override
  {
    return Memory::Device;
  }

  /** A host image is packed on the host, so that only its bits are uploaded. */
  void
  PackBits(const Layout & input, const Selection & selection, const Rows & rows, std::uint32_t * selected) override
  {
    if (input.memory == Memory::Device)
      return cuda::PackBits(input, selection, rows, selected, m_Stream);
    const auto effort = static_cast<int>(WordBits * PixelBytes(input.type) / sizeof(*selected));
    m_Transfer.Upload(selected,
                      rows.TotalWords(),
                      sizeof(*selected),
                      effort,
                      [&](std::int64_t begin, std::int64_t end, void * chunk)
                      { cpu::PackWords(input, selection, rows, begin, end, static_cast<std::uint32_t *>(chunk)); });
  }

  void
  FindSites(SiteBits bits) override
  {
    const Scratch eroded =
      bits.rule == SiteRule::Contour ? Allocate(bits.rows.TotalWords() * sizeof(*bits.eroded)) : nullptr;
    bits.eroded = static_cast<std::uint32_t *>(eroded.get());
    cuda::FindSites(bits, m_Stream);
  }

  void
  RunPass(const PassTask & task) override
  {
    const TileLimits limits = m_Device.Limits();
    if (task.arithmetic == Arithmetic::Float32)
      cuda::RunPass<float>(task, limits, *this, m_Stream);
    else if (task.arithmetic == Arithmetic::UInt32)
      cuda::RunPass<std::uint32_t>(task, limits, *this, m_Stream);
    else
      cuda::RunPass<double>(task, limits, *this, m_Stream);
  }

  void
  WriteFeature(const NearestTask & task) override
  {
    cuda::WriteFeature(task, m_Stream);
  }

  void
  RunPointwise(const PointwiseTask & task) override
  {
    VisitWorkType(task.workType, [&](auto zero) { cuda::RunPointwise<decltype(zero)>(task, m_Stream); });
  }

  [[nodiscard]] std::int64_t
  SegmentLength(const Lines & lines) const override
  {
    return cuda::SegmentLength(lines);
  }

  void
  RunScan(const ScanTask & task) override
  {
    cuda::RunScan(task, m_Stream);
  }

  void
  RunItems(const ItemTask & task, std::int64_t count, std::int64_t /*voxelsEach*/) override
  {
    if (count > 0)
      task.launchOnDevice(task.task, count, m_Stream);
  }

  void
  SortLists(const SortTask & task) override
  {
    cuda::SortLists(task, *this, m_Stream);
  }

  void
  CopyTable(const void * from, void * to, std::size_t bytes) override
  {
    Check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, m_Stream), "copying");
    Check(cudaStreamSynchronize(m_Stream), "running the kernels");
  }

  void
  Import(const Layout & from, void * to) override
  {
    if (from.memory == Memory::Device)
      return Copy(from, DenseLayout(from, to, from.type, Memory::Device), m_Stream);
    m_Transfer.Upload(to,
                      from.count,
                      PixelBytes(from.type),
                      1,
                      [&](std::int64_t begin, std::int64_t end, void * chunk)
                      { cpu::ReadRange(from, begin, end, chunk); });
  }

  void
  Export(const void * from, PixelType type, const Layout & to) override
  {
    if (to.memory == Memory::Device)
    {
      const Layout written = DenseLayout(to, from, type, Memory::Device);
      return to.type == type ? Copy(written, to, m_Stream) : RunPointwise(CastTask(written, to));
    }
    m_Transfer.Download(from,
                        to.count,
                        PixelBytes(type),
                        [&](std::int64_t begin, std::int64_t end, void * chunk)
                        { cpu::WriteRange(chunk, type, to, begin, end); });
  }

private:
  void *
  Acquire(std::size_t bytes) override
  {
    return m_Device.Allocate(bytes, m_Stream);
  }

  void
  Release(void * data) noexcept override
  {
    m_Device.Free(data, m_Stream);
  }

  DeviceScope m_Scope;
  const Device & m_Device;
  cudaStream_t m_Stream;
  Transfer m_Transfer;
};

/** Returns the GPU that is named, or that holds the views, or else the current one. */
int
ChooseDevice(const std::vector<const Layout *> & views, std::optional<int> device)
{
  RequireDriver();
  const Layout * holder = nullptr;
  if (device)
    CheckDeviceNumber(*device);
  for (const Layout * view : views)
  {
    if (view->memory != Memory::Device || view->count == 0)
      continue;
    const int own = DeviceOf(view->data, view->name);
    if (device && *device != own)
      throw InvalidArgument(Message("the ",
                                    view->name,
                                    " is on GPU ",
                                    own,
                                    ", and the ",
                                    holder != nullptr ? holder->name : "call",
                                    " on GPU ",
                                    *device));
    device = own;
    holder = view;
  }
  int current = 0;
  if (!device)
    Check(cudaGetDevice(&current), "finding the current GPU");
  return device.value_or(current);
}
} // namespace

int
StartDevice(std::optional<int> device)
{
  const int chosen = ChooseDevice({}, device);
  const DeviceScope scope(chosen);
  Device::Current();
  return chosen;
}

std::unique_ptr<Executor>
MakeExecutor(const std::vector<const Layout *> & views, const Context & context, ThreadPool & pool)
{
  return std::make_unique<CudaExecutor>(
    ChooseDevice(views, context.device), static_cast<cudaStream_t>(context.stream), pool);
}

std::unique_ptr<Executor>
MakeThreadExecutor(int device, ThreadPool & pool)
{
  // The thread keeps this GPU current, because restoring a new thread's default would start GPU 0 as well.
  Check(cudaSetDevice(device), "starting the GPU");
  return std::make_unique<CudaExecutor>(device, cudaStreamPerThread, pool);
}

std::size_t
AvailableBytes()
{
  return Device::Current().AvailableBytes();
}

Transfers
Transferred()
{
  return Transfer::Count();
}

bool
HasStarted()
{
  return Device::AnyHasStarted();
}

CudaInfo
Query()
{
  CudaInfo info{ true, DriverProblem(), {}, VersionText(CUDART_VERSION), OldestDriver };
  if (!info.problem.empty())
    return info;
  try
  {
    int count = 0;
    Check(cudaGetDeviceCount(&count), "counting the GPUs");
    for (int device = 0; device < count; ++device)
    {
      cudaDeviceProp properties{};
      Check(cudaGetDeviceProperties(&properties, device), "describing the GPUs");
      info.gpus.push_back({ properties.name, properties.major, properties.minor, properties.totalGlobalMem });
    }
    Device::Current();
  }
  catch (const Error & error)
  {
    info.problem = error.what();
  }
  return info;
}

void
ReleaseCaches()
{
  if (!HasStarted())
    return;
  Transfer::ReleaseBuffers();
  Device::TrimAll();
}
} // namespace gpudistance::cuda
