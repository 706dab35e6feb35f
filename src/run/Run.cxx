#include "run/Run.h"
#include "base/Message.h"
#include "base/System.h"
#include "run/AutoPolicy.h"
#include "run/Backends.h"
#include "run/Streamer.h"

#include <algorithm>

namespace gpudistance
{
namespace
{
/** Chooses a back end for one call, and tries another way where the first lacks memory or fails. */
class Runner
{
public:
  Runner(const std::vector<const Layout *> & views, const Context & context, const Steps & steps)
    : m_Views(views)
    , m_Context(context)
    , m_Steps(steps)
    , m_Threads(context.threads > 0 ? context.threads : UsableCores())
    , m_Progress(context.dryRun ? nullptr : context.progress)
  {
  }

  Report
  Run(TransformSize size)
  {
    const Backend backend = m_Context.backend ? *m_Context.backend : DefaultBackend();
    if (backend == Backend::CPU)
      return OnCpu();

    // The limit is checked even where Auto will take the CPU, so that a mistake shows on every machine.
    const bool mayStream = size.voxels > 0 && AnyIn(Memory::Host);
    if (mayStream)
      Streamer::CheckLimit(m_Context.gpuMemory, size.longestColumn);
    return backend == Backend::CUDA || AnyIn(Memory::Device) ? OnGpu(mayStream) : OnFasterBackend(size.voxels);
  }

  Report
  DryRun()
  {
    ThreadPool pool(m_Threads, m_Progress);
    return { Backend::CPU, Attempt(*cpu::MakeDryExecutor(pool)) };
  }

private:
  [[nodiscard]] bool
  AnyIn(Memory memory) const
  {
    return std::any_of(m_Views.begin(), m_Views.end(), [&](const Layout * view) { return view->memory == memory; });
  }

  /** Returns the most scratch that the executor held at once. */
  std::size_t
  Attempt(Executor & executor, Streamer * streamer = nullptr)
  {
    m_Progress.Start(1);
    m_Steps({ executor, m_Progress, streamer });
    return executor.PeakBytes();
  }

  std::unique_ptr<Executor>
  LimitedGpu(ThreadPool & pool) const
  {
    std::unique_ptr<Executor> gpu = cuda::MakeExecutor(m_Views, m_Context, pool);
    if (m_Context.gpuMemory > 0)
      gpu->Limit(m_Context.gpuMemory);
    return gpu;
  }

  Report
  OnCpu()
  {
    ThreadPool pool(m_Threads, m_Progress);
    std::unique_ptr<Executor> gpu = AnyIn(Memory::Device) ? cuda::MakeExecutor(m_Views, m_Context, pool) : nullptr;
    return { Backend::CPU, Attempt(*cpu::MakeExecutor(pool, std::move(gpu))) };
  }

  /** Runs on the whole images if they fit, and otherwise streams them. A job that may stream never writes into its
   * input, so it can start again. */
  Report
  OnGpu(bool mayStream)
  {
    // Another thread's call may take memory that the streamer has counted on. A new attempt plans with what is left.
    constexpr int mostRetries = 3;
    for (int retries = 0;; ++retries)
      try
      {
        ThreadPool pool(m_Threads, m_Progress);
        return retries == 0 ? Report{ Backend::CUDA, Attempt(*LimitedGpu(pool)) } : Stream(pool);
      }
      catch (const OutOfMemory &)
      {
        if (!mayStream || retries == mostRetries)
          throw;
      }
  }

  /** Only passes are streamed. A job without any runs on the host alone, and its report says so. */
  Report
  Stream(ThreadPool & pool)
  {
    std::unique_ptr<Executor> owner = LimitedGpu(pool);
    const Executor & gpu = *owner;
    const std::unique_ptr<Executor> host = cpu::MakeExecutor(pool, std::move(owner));
    const int device = cuda::StartDevice({});
    const auto makeExecutor = [device](ThreadPool & own) { return cuda::MakeThreadExecutor(device, own); };
    Streamer streamer({ makeExecutor, cuda::AvailableBytes(), cuda::MostCopyingThreads }, pool, m_Context.gpuMemory);
    const std::size_t hostBytes = Attempt(*host, &streamer);
    if (streamer.PeakBytes() == 0)
      return { Backend::CPU, hostBytes };
    return { Backend::CUDA, Max(streamer.PeakBytes(), gpu.PeakBytes()) };
  }

  Report
  OnFasterBackend(std::int64_t voxels)
  {
    static std::atomic<std::int64_t> missedSaving{ 0 };
    const bool hasStarted = cuda::HasStarted();
    const AutoChoice choice =
      ChooseForAuto({ voxels, m_Threads, m_Context.gpuMemory, hasStarted, static_cast<double>(missedSaving) });
    if (!hasStarted)
      missedSaving += static_cast<std::int64_t>(choice.saving);

    // A GPU that is absent, failing or full leaves the work to the CPU.
    try
    {
      if (choice.usesGpu)
        return OnGpu(choice.mayStream);
    }
    catch (const cuda::NoSuchGpu &)
    {
      return OnCpu();
    }
    catch (const BackendError &)
    {
      return OnCpu();
    }
    catch (const OutOfMemory &)
    {
      return OnCpu();
    }
    return OnCpu();
  }

  const std::vector<const Layout *> & m_Views;
  const Context & m_Context;
  const Steps & m_Steps;
  const unsigned int m_Threads;
  /** All the attempts share this object, so that the reported progress never goes back. */
  Progress m_Progress;
};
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
Run(const std::vector<const Layout *> & views, const Context & context, const Steps & steps, TransformSize size)
{
  try
  {
    Runner runner(views, context, steps);
    if (context.dryRun)
      return runner.DryRun();
    for (const Layout * view : views)
      if (view->data == NoPixels())
        throw InvalidArgument(Message("the ", view->name, " has no pixels: its pointer is null"));
    Report report = runner.Run(size);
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
