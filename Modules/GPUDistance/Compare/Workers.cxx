#include "Compare/Workers.h"

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

namespace gpudistance::app
{
namespace
{
/** How many tasks for each thread may wait for an earlier one. More keep the threads busy behind a slow task, and hold
 * more results in memory. */
constexpr std::size_t WaitingPerThread = 8;

class Workers
{
public:
  Workers(unsigned int threads, double memory)
    : m_Threads(threads)
    , m_FreeThreads(threads)
    , m_FreeBytes(memory)
  {
  }
  Workers(const Workers &) = delete;
  Workers &
  operator=(const Workers &) = delete;

  ~Workers()
  {
    for (Started & started : m_Started)
      if (started.thread.joinable())
        started.thread.join();
  }

  /** Starts a task as soon as there is room, and finishes earlier ones while it waits. `left` counts this task and all
   * later ones, which share the free threads with it. */
  void
  Start(Task task, std::size_t left)
  {
    const auto hasRoom = [&]
    {
      const bool fits = task.bytes <= m_FreeBytes || m_FreeThreads == m_Threads;
      return m_FreeThreads > 0 && fits && m_Started.size() < WaitingPerThread * m_Threads;
    };
    std::unique_lock lock(m_Mutex);
    while (IsFirstDone() || !hasRoom())
      if (IsFirstDone())
        FinishFirst(lock);
      else
        m_Changed.wait(lock);

    const auto howMany = [](double room, double each, double most)
    { return std::clamp(each > 0 ? std::floor(room / each) : most, 1.0, most); };
    const double sharers =
      howMany(m_FreeBytes, task.bytes, static_cast<double>(std::min<std::size_t>(left, m_FreeThreads)));
    const double spare = m_FreeBytes / sharers - task.bytes;
    const double threads =
      howMany(spare + task.bytesPerThread, task.bytesPerThread, std::floor(m_FreeThreads / sharers));
    Started & started = m_Started.emplace_back();
    started.threads = static_cast<unsigned int>(threads);
    started.bytes = task.bytes + (threads - 1) * task.bytesPerThread;
    started.task = std::move(task);
    m_FreeThreads -= started.threads;
    m_FreeBytes -= started.bytes;
    lock.unlock();
    if (m_Threads == 1 || !TryThread(started))
      Work(started);
  }

  void
  FinishAll()
  {
    std::unique_lock lock(m_Mutex);
    while (!m_Started.empty())
    {
      m_Changed.wait(lock, [this] { return IsFirstDone(); });
      FinishFirst(lock);
    }
  }

private:
  struct Started
  {
    Task task;
    unsigned int threads = 1;
    double bytes = 0;
    bool isDone = false;
    std::thread thread;
  };

  bool
  TryThread(Started & started)
  {
    try
    {
      started.thread = std::thread(&Workers::Work, this, std::ref(started));
      return true;
    }
    catch (const std::system_error &)
    {
      return false;
    }
  }

  void
  Work(Started & started)
  {
    // What the work has captured is released here, and not when its turn comes to finish.
    std::exchange(started.task.work, nullptr)(started.threads);
    const std::lock_guard lock(m_Mutex);
    m_FreeThreads += started.threads;
    m_FreeBytes += started.bytes;
    started.isDone = true;
    m_Changed.notify_one();
  }

  [[nodiscard]] bool
  IsFirstDone() const
  {
    return !m_Started.empty() && m_Started.front().isDone;
  }

  void
  FinishFirst(std::unique_lock<std::mutex> & lock)
  {
    lock.unlock();
    Started & first = m_Started.front();
    if (first.thread.joinable())
      first.thread.join();
    first.task.finish();
    m_Started.pop_front();
    lock.lock();
  }

  unsigned int m_Threads;
  /** The mutex guards these two, and each task's `isDone`. Only the calling thread changes the queue. */
  unsigned int m_FreeThreads;
  double m_FreeBytes;
  std::deque<Started> m_Started;
  std::mutex m_Mutex;
  std::condition_variable m_Changed;
};
} // namespace

Task
HoldingWarnings(std::function<void(unsigned int threads, const Reporter & held)> work, const Reporter & reporter)
{
  struct Held
  {
    std::vector<std::string> lines;
    std::exception_ptr error;
  };
  const auto held = std::make_shared<Held>();
  Task task;
  task.work = [held, work = std::move(work)](unsigned int threads)
  {
    try
    {
      work(threads, { [&](const std::string & line) { held->lines.push_back(line); } });
    }
    catch (...)
    {
      held->error = std::current_exception();
    }
  };
  task.finish = [held, reporter]
  {
    for (const std::string & line : held->lines)
      reporter.Warn(line);
    if (held->error)
      std::rethrow_exception(held->error);
  };
  return task;
}

void
RunInOrder(std::size_t count, unsigned int threads, double memory, const std::function<Task(std::size_t)> & make)
{
  Workers workers(std::max(threads, 1U), memory);
  for (std::size_t at = 0; at < count; ++at)
    workers.Start(make(at), count - at);
  workers.FinishAll();
}
} // namespace gpudistance::app
