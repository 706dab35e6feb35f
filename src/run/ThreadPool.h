// The threads of one call. They start when first needed and end with the call, so the engine has no thread between
// calls, and a process may fork safely then.
#ifndef gpudistance_run_ThreadPool_h
#define gpudistance_run_ThreadPool_h

#include "run/Progress.h"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace gpudistance
{
class ThreadPool
{
public:
  /** Does the items from `begin` up to `end`. No two calls with the same `worker` run at once. */
  using Work = std::function<void(std::int64_t begin, std::int64_t end, unsigned int worker)>;

  /** `threads` includes the calling thread, which is worker 0. */
  ThreadPool(unsigned int threads, const Progress & progress);
  ~ThreadPool();
  ThreadPool(const ThreadPool &) = delete;
  ThreadPool &
  operator=(const ThreadPool &) = delete;

  /** How many workers Run() can use for these arguments. */
  [[nodiscard]] unsigned int
  Workers(std::int64_t count, std::int64_t grain) const;

  /** Returns a grain for items of `voxels` voxels each. It balances the threads, but wakes none for little work. */
  [[nodiscard]] std::int64_t
  Grain(std::int64_t count, std::int64_t voxels) const;

  /** Does `count` items, `grain` at a time. The calling thread reports progress between its own items. The first
   * exception is rethrown once all the threads have stopped. */
  void
  Run(std::int64_t count, std::int64_t grain, const Work & work, unsigned int mostWorkers = ~0U);

private:
  void
  Serve(unsigned int worker);

  void
  TakeShares(unsigned int worker);

  unsigned int m_Limit;
  const Progress & m_Progress;
  std::vector<std::thread> m_Threads;

  std::mutex m_Mutex;
  std::condition_variable m_Wake;
  std::condition_variable m_Idle;
  /** The workers below this number may join the current Run(). */
  unsigned int m_Invited = 0;
  unsigned int m_Busy = 0;
  bool m_Ending = false;
  std::exception_ptr m_Failure;

  const Work * m_Work = nullptr;
  std::int64_t m_Count = 0;
  std::int64_t m_Grain = 1;
  std::atomic<std::int64_t> m_Next{ 0 };
};
} // namespace gpudistance

#endif
