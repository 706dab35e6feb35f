#include "core/BackendChoice.h"
#include "core/Message.h"
#include "core/Streamer.h"
#include "core/System.h"
#include "core/Team.h"
#include "cpu/Backend.h"
#include "cuda/Backend.h"

#include <algorithm>
#include <utility>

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

/** With less GPU memory for each thread, the pieces are so small that the CPU is faster. */
constexpr std::size_t LeastPayingPiece = std::size_t{ 1 } << 22;

class Call
{
public:
  Call(const std::vector<const Layout *> & views, const Context & context, const Steps & steps)
    : threads(context.threads > 0 ? context.threads : UsableCores())
    , m_Views(views)
    , m_Context(context)
    , m_Steps(steps)
    , m_Progress(context.progress)
  {
  }

  const unsigned int threads;

  [[nodiscard]] bool
  AnyIn(Memory memory) const
  {
    return std::any_of(m_Views.begin(), m_Views.end(), [&](const Layout * view) { return view->memory == memory; });
  }

  Report
  OnCpu()
  {
    return Attempt(Backend::CPU, false);
  }

  /** Whole where that fits. No output overlaps an input of a call that `mayStream`, so it can start again. */
  Report
  OnGpu(bool mayStream)
  {
    // Another thread's call may take what a stream has counted on. The next one plans with what is left.
    constexpr int mostStreams = 3;
    for (int streams = 0;; ++streams)
      try
      {
        return Attempt(Backend::CUDA, streams > 0);
      }
      catch (const OutOfMemory &)
      {
        if (!mayStream || streams == mostStreams)
          throw;
      }
  }

private:
  Report
  Attempt(Backend backend, bool streams)
  {
    if (std::exchange(m_HasTried, true))
      m_Progress.Narrow(0, 1);
    Team team(threads, m_Progress);
    std::unique_ptr<Executor> executor;
    if (backend == Backend::CUDA || AnyIn(Memory::Device))
    {
      executor = cuda::MakeExecutor(m_Views, m_Context, team);
      if (backend == Backend::CUDA && m_Context.gpuMemory > 0)
        executor->Limit(m_Context.gpuMemory);
    }
    const Executor * const gpu = executor.get();
    if (backend == Backend::CPU || streams)
      executor = cpu::MakeExecutor(team, std::move(executor));
    std::optional<Streamer> streamer;
    if (streams)
      executor->streamer = &streamer.emplace(team, m_Context.gpuMemory);
    m_Steps(*executor, m_Progress);
    return { backend, streams ? Max(streamer->PeakBytes(), gpu->PeakBytes()) : executor->PeakBytes() };
  }

  const std::vector<const Layout *> & m_Views;
  const Context & m_Context;
  const Steps & m_Steps;
  /** One for all the attempts, so that it never goes back. */
  Progress m_Progress;
  bool m_HasTried = false;
};

Report
ChooseAndRun(const std::vector<const Layout *> & views,
             const Context & context,
             const Steps & steps,
             Transformed transformed)
{
  const Backend backend = context.backend ? *context.backend : DefaultBackend();
  Call call(views, context, steps);
  if (backend == Backend::CPU)
    return call.OnCpu();

  // Also where Auto will take the CPU, so that a mistaken limit shows on every machine.
  const bool mayStream = transformed.voxels > 0 && call.AnyIn(Memory::Host);
  if (mayStream)
    Streamer::CheckLimit(context.gpuMemory, transformed.longestColumn);
  if (backend == Backend::CUDA || call.AnyIn(Memory::Device))
    return call.OnGpu(mayStream);
  if (!CudaPays(transformed.voxels, call.threads))
    return call.OnCpu();

  // A GPU that is absent, failing or full leaves the work to the CPU.
  try
  {
    return call.OnGpu(context.gpuMemory == 0 ||
                      context.gpuMemory >= LeastPayingPiece * std::min(call.threads, MostUsefulThreads));
  }
  catch (const cuda::NoSuchGpu &)
  {
    return call.OnCpu();
  }
  catch (const BackendError &)
  {
    return call.OnCpu();
  }
  catch (const OutOfMemory &)
  {
    return call.OnCpu();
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
  const std::string lower = LowerCase(name);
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
Run(const std::vector<const Layout *> & views, const Context & context, const Steps & steps, Transformed transformed)
{
  try
  {
    Report report = ChooseAndRun(views, context, steps, transformed);
    // The work is done, so there is nothing left to cancel.
    if (context.progress)
      context.progress(1);
    return report;
  }
  catch (const std::bad_alloc &)
  {
    throw OutOfMemory("the host has run out of memory");
  }
}
} // namespace gpudistance
