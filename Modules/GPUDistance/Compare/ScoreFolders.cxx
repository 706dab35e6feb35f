#include "Compare/ScoreFolders.h"

#include "Compare/Workers.h"
#include "Support/Errors.h"
#include "Support/System.h"

#include <array>
#include <mutex>

namespace gpudistance::app
{
namespace
{
/** How many small cases may use the GPU at once. One alone leaves it idle while its thread uploads the images. */
constexpr std::size_t GpuSlots = 4;

/** A case is small if it needs at most this many bytes, so that all the slots together fit any GPU. */
constexpr double SmallCaseBytes = 256e6;

class FolderScorer
{
public:
  FolderScorer(const Pairing & pairing, const Reporter & reporter, const CaseListener & listener, Scores & scores)
    : m_Cases(pairing.cases)
    , m_Reporter(reporter)
    , m_Listener(listener)
    , m_Scores(scores)
  {
    for (const FailedCase & unpaired : pairing.unpaired)
      Fail(unpaired);
  }

  void
  Run()
  {
    // The rest is left to other programs, and to cases that need more than their headers suggest.
    constexpr double shareOfMemory = 0.5;
    ShowProgress(0, 0);
    RunInOrder(m_Cases.size(),
               ThreadsOf(m_Scores.scoring),
               shareOfMemory * static_cast<double>(MemoryBytes()),
               [this](std::size_t at) { return TaskFor(at); });
  }

private:
  /** What a case's steps hand on to each other. */
  struct State
  {
    std::vector<std::string> openingWarnings;
    std::exception_ptr openingError;
    LoadedCase loaded;
    ScoredCase scored;
  };

  Task
  TaskFor(std::size_t at)
  {
    const auto state = std::make_shared<State>();
    Demand demand;
    try
    {
      const Reporter held{ [&](const std::string & line) { state->openingWarnings.push_back(line); } };
      state->loaded = OpenCase(m_Cases[at], m_Scores.scoring, true, m_Unit, held);
      m_Unit = m_Unit == 0 ? state->loaded.unit : m_Unit;
      demand = DemandOf(state->loaded);
    }
    catch (...)
    {
      state->openingError = std::current_exception();
    }
    Task task = HoldingWarnings(
      [this, at, state](unsigned int threads, const Reporter & held) { Work(at, *state, threads, held); }, m_Reporter);
    task.bytes = demand.bytes;
    task.bytesPerThread = demand.bytesPerThread;
    task.finish = [this, at, state, release = task.finish] { Finish(at, *state, release); };
    return task;
  }

  void
  Work(std::size_t at, State & state, unsigned int threads, const Reporter & reporter)
  {
    for (const std::string & line : state.openingWarnings)
      reporter.Warn(line);
    if (state.openingError)
      std::rethrow_exception(state.openingError);
    Scoring scoring = m_Scores.scoring;
    Context & context = scoring.context;
    context.threads = threads;
    context.backend = context.backend ? *context.backend : DefaultBackend();
    // Auto would go by what the other threads have done so far, and so differ from run to run.
    if (m_Cases.size() > 1 && context.backend == Backend::Auto)
      context.backend = Backend::CPU;
    LoadedCase loaded = std::move(state.loaded);
    const bool sharesGpu = context.gpuMemory == 0 && DemandOf(loaded).bytes <= SmallCaseBytes;
    ReadCase(loaded, scoring, reporter);

    // A case that does not share the GPU takes every slot, so that it may use all the memory that is allowed there.
    std::vector<std::unique_lock<std::mutex>> turn;
    for (std::size_t slot = 0; slot < GpuSlots; ++slot)
      if (context.backend != Backend::CPU && (!sharesGpu || slot == at % GpuSlots))
        turn.emplace_back(m_GpuSlots[slot]);
    state.scored = ScoreCase(loaded, scoring, reporter);
  }

  void
  Finish(std::size_t at, State & state, const std::function<void()> & releaseWarnings)
  {
    const CaseFiles & files = m_Cases[at];
    std::string cause;
    try
    {
      releaseWarnings();
    }
    catch (const Failure & failure)
    {
      cause = failure.what();
    }
    catch (const std::bad_alloc &)
    {
      cause = Message("there is too little free memory for {}; close other programs, or give fewer --threads",
                      files.reference);
    }
    ShowProgress(at, 1);
    if (cause.empty())
      Record(at, std::move(state.scored));
    else
      Fail({ files.name, cause });
    if (at + 1 < m_Cases.size())
      ShowProgress(at + 1, 0);
  }

  void
  Record(std::size_t at, ScoredCase scored)
  {
    m_Listener.scored(scored, at + 1, m_Cases.size());
    for (Row & row : scored.rows)
      for (SurfacePoints * points : { &row.metrics.referencePoints, &row.metrics.predictionPoints })
        *points = SurfacePoints();
    m_Scores.cases.push_back(std::move(scored));
  }

  void
  Fail(const FailedCase & failure)
  {
    m_Listener.failed(m_Scores.failures.emplace_back(failure));
  }

  void
  ShowProgress(std::size_t at, double done) const
  {
    m_Reporter.ForPart(at, m_Cases.size()).onProgress(Message("case {} of {}", at + 1, m_Cases.size()), done);
  }

  const std::vector<CaseFiles> & m_Cases;
  const Reporter & m_Reporter;
  const CaseListener & m_Listener;
  Scores & m_Scores;
  /** The unit of the first reference that has one. */
  double m_Unit = 0;
  std::array<std::mutex, GpuSlots> m_GpuSlots;
};
} // namespace

void
ScoreFolders(const Pairing & pairing, const Reporter & reporter, const CaseListener & listener, Scores & scores)
{
  FolderScorer(pairing, reporter, listener, scores).Run();
}
} // namespace gpudistance::app
