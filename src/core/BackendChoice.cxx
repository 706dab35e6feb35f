#include "core/BackendChoice.h"
#include "core/Message.h"
#include "core/System.h"
#include "core/Team.h"
#include "cpu/Backend.h"
#include "cuda/Backend.h"

#include <algorithm>
#include <cctype>

namespace gpudistance
{
namespace
{
/** A rough model of a host-to-host transform, in nanoseconds, fitted on the machine of docs/performance.md. It decides
 * only where Auto runs. The first two are shared among the threads. */
constexpr double CpuPerVoxel = 8;
constexpr double CudaHostPerVoxel = 1.8;
constexpr double CudaBusPerVoxel = 0.1;
constexpr double CudaPerCall = 1e5;
constexpr double CudaStart = 3.3e8;
/** Beyond this the CPU back end waits for memory. */
constexpr unsigned int MostUsefulThreads = 16;
/** On fewer voxels, starting a thread costs what it saves. */
constexpr std::int64_t VoxelsForThread = 1 << 17;

/** A process starts CUDA once that would have saved as much time as the start costs. */
bool
CudaPays(std::int64_t voxels, unsigned int threads)
{
  static std::atomic<std::int64_t> missed{ 0 };
  const auto useful = std::clamp<std::int64_t>(voxels / VoxelsForThread, 1, std::min(threads, MostUsefulThreads));
  const double perVoxel = (CpuPerVoxel - CudaHostPerVoxel) / static_cast<double>(useful) - CudaBusPerVoxel;
  const double saving = static_cast<double>(voxels) * perVoxel - CudaPerCall;
  if (saving <= 0)
    return false;
  return cuda::HasStarted() || static_cast<double>(missed += static_cast<std::int64_t>(saving)) >= CudaStart;
}

bool
AnyOnDevice(const std::vector<const Layout *> & views)
{
  return std::any_of(views.begin(), views.end(), [](const Layout * view) { return view->memory == Memory::Device; });
}

Report
RunOn(Backend backend,
      const std::vector<const Layout *> & views,
      const Context & context,
      const Steps & steps,
      unsigned int threads)
{
  try
  {
    Progress progress(context.progress);
    Team team(threads, progress);
    std::unique_ptr<Executor> executor;
    if (backend == Backend::CUDA || AnyOnDevice(views))
      executor = cuda::MakeExecutor(views, context, team);
    if (backend == Backend::CPU)
      executor = cpu::MakeExecutor(team, std::move(executor));
    steps(*executor, progress);
    // The work is done, so there is nothing left to cancel.
    if (context.progress)
      context.progress(1);
    return { backend, executor->PeakBytes() };
  }
  catch (const std::bad_alloc &)
  {
    throw OutOfMemory("the host has run out of memory");
  }
}
} // namespace

std::ostream &
operator<<(std::ostream & stream, Backend backend)
{
  return stream << (backend == Backend::Auto ? "auto" : backend == Backend::CUDA ? "cuda" : "cpu");
}

Backend
ParseBackend(std::string_view name)
{
  std::string lower(name);
  std::transform(
    lower.begin(), lower.end(), lower.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  for (const Backend backend : { Backend::Auto, Backend::CUDA, Backend::CPU })
    if (lower == Message(backend))
      return backend;
  throw InvalidArgument(Message("'", name, "' is not a back end; use auto, cuda or cpu"));
}

Backend
DefaultBackend()
{
  const std::string name = EnvironmentVariable("GPUDISTANCE_BACKEND");
  try
  {
    return name.empty() ? Backend::Auto : ParseBackend(name);
  }
  catch (const InvalidArgument & error)
  {
    throw InvalidArgument(Message("GPUDISTANCE_BACKEND: ", error.what()));
  }
}

Report
Run(const std::vector<const Layout *> & views,
    const Context & context,
    const Steps & steps,
    std::int64_t transformedVoxels)
{
  const Backend backend = context.backend ? *context.backend : DefaultBackend();
  const unsigned int threads = context.threads > 0 ? context.threads : UsableCores();
  const auto onCpu = [&] { return RunOn(Backend::CPU, views, context, steps, threads); };

  if (backend == Backend::CUDA || (backend == Backend::Auto && AnyOnDevice(views)))
    return RunOn(Backend::CUDA, views, context, steps, threads);
  if (backend == Backend::Auto && CudaPays(transformedVoxels, threads))
  {
    // A GPU that is absent, failing or too small leaves the work to the CPU.
    try
    {
      return RunOn(Backend::CUDA, views, context, steps, threads);
    }
    catch (const BackendError &)
    {
      return onCpu();
    }
    catch (const OutOfMemory &)
    {
      return onCpu();
    }
  }
  return onCpu();
}
} // namespace gpudistance
