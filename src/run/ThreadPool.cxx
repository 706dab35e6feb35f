#include "run/ThreadPool.h"
#include "base/HostDevice.h"

namespace gpudistance
{
namespace
{
/** A share is the run of items that a thread takes at once. It must be long enough to be worth waking a thread for, and
 * short enough for a prompt cancel. */
constexpr std::int64_t FewestVoxelsInShare = 1 << 15;
constexpr std::int64_t MostVoxelsInShare = 1 << 20;

/** More shares balance the threads better. With fewer, threads fault less often on the same page of a new output. */
constexpr std::int64_t SharesPerThread = 4;
} // namespace

ThreadPool::ThreadPool(unsigned int threads, const Progress & progress)
  : m_Limit(threads)
  , m_Progress(progress)
{
}

ThreadPool::~ThreadPool()
{
  {
    const std::lock_guard lock(m_Mutex);
    m_Ending = true;
  }
  m_Wake.notify_all();
  for (std::thread & thread : m_Threads)
    thread.join();
}

unsigned int
ThreadPool::Workers(std::int64_t count, std::int64_t grain) const
{
  return static_cast<unsigned int>(std::min<std::int64_t>(m_Limit, CeilDivide(count, grain)));
}

std::int64_t
ThreadPool::Grain(std::int64_t count, std::int64_t voxels) const
{
  voxels = std::max<std::int64_t>(1, voxels);
  const std::int64_t even = count * voxels / (SharesPerThread * m_Limit);
  return CeilDivide(std::clamp(even, FewestVoxelsInShare, MostVoxelsInShare), voxels);
}

void
ThreadPool::Run(std::int64_t count, std::int64_t grain, const Work & work, unsigned int mostWorkers)
{
  const unsigned int workers = std::min(mostWorkers, Workers(count, grain));
  {
    const std::lock_guard lock(m_Mutex);
    m_Work = &work;
    m_Count = count;
    m_Grain = grain;
    m_Next = 0;
    m_Failure = nullptr;
    m_Invited = workers;
  }
  m_Wake.notify_all();
  try
  {
    for (auto worker = static_cast<unsigned int>(m_Threads.size() + 1); worker < workers && m_Next < count; ++worker)
      m_Threads.emplace_back(&ThreadPool::Serve, this, worker);
  }
  catch (const std::exception &)
  {
    // The system cannot start another thread, so the existing threads do all the work.
    m_Limit = static_cast<unsigned int>(m_Threads.size() + 1);
  }

  TakeShares(0);
  std::unique_lock lock(m_Mutex);
  m_Invited = 0;
  m_Idle.wait(lock, [this] { return m_Busy == 0; });
  if (m_Failure)
    std::rethrow_exception(m_Failure);
}

void
ThreadPool::Serve(unsigned int worker)
{
  std::unique_lock lock(m_Mutex);
  while (true)
  {
    m_Wake.wait(lock, [&] { return m_Ending || (worker < m_Invited && m_Next < m_Count); });
    if (m_Ending)
      return;
    ++m_Busy;
    lock.unlock();
    TakeShares(worker);
    lock.lock();
    if (--m_Busy == 0)
      m_Idle.notify_one();
  }
}

void
ThreadPool::TakeShares(unsigned int worker)
{
  try
  {
    for (std::int64_t begin = m_Next.fetch_add(m_Grain); begin < m_Count; begin = m_Next.fetch_add(m_Grain))
    {
      if (worker == 0)
        m_Progress.Update(static_cast<double>(begin) / static_cast<double>(m_Count));
      (*m_Work)(begin, std::min(begin + m_Grain, m_Count), worker);
    }
  }
  catch (...)
  {
    m_Next = m_Count;
    const std::lock_guard lock(m_Mutex);
    if (!m_Failure)
      m_Failure = std::current_exception();
  }
}
} // namespace gpudistance
