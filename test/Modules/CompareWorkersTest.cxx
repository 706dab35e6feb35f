#include "Compare/Workers.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <numeric>
#include <thread>

namespace gpudistance::app
{
namespace
{
/** Runs equal tasks, each of which waits until `together` have started, and notes what ran at once. */
struct Crowd
{
  void
  Run(std::size_t count, unsigned int threads, double memory, const Task & size, std::size_t together)
  {
    const auto make = [&](std::size_t at)
    {
      Task task = size;
      task.work = [&](unsigned int given)
      {
        const double own = size.bytes + (given - 1) * size.bytesPerThread;
        std::unique_lock lock(mutex);
        ++started;
        mostThreads = std::max(mostThreads, busyThreads += given);
        mostBytes = std::max(mostBytes, busyBytes += own);
        changed.notify_all();
        EXPECT_TRUE(changed.wait_for(lock, std::chrono::minutes(1), [&] { return started >= together; }));
        busyThreads -= given;
        busyBytes -= own;
      };
      task.finish = [this, at] { finished.push_back(at); };
      return task;
    };
    RunInOrder(count, threads, memory, make);
    std::vector<std::size_t> inOrder(count);
    std::iota(inOrder.begin(), inOrder.end(), 0);
    EXPECT_EQ(finished, inOrder);
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::size_t started = 0;
  unsigned int busyThreads = 0;
  unsigned int mostThreads = 0;
  double busyBytes = 0;
  double mostBytes = 0;
  std::vector<std::size_t> finished;
};

Task
Needing(double bytes, double bytesPerThread = 0)
{
  return { bytes, bytesPerThread, nullptr, nullptr };
}

TEST(Workers, ManyTasksUseEveryThreadAndNoMore)
{
  Crowd crowd;
  crowd.Run(200, 6, 1000, Needing(1), 6);
  EXPECT_EQ(crowd.mostThreads, 6U);
}

TEST(Workers, FewTasksShareTheThreads)
{
  Crowd crowd;
  crowd.Run(3, 16, 1000, Needing(1), 3);
  EXPECT_EQ(crowd.mostThreads, 16U);
}

TEST(Workers, MemoryBoundsTheTasksAndTheirThreads)
{
  Crowd tasks;
  tasks.Run(40, 8, 100, Needing(30), 3);
  EXPECT_EQ(tasks.mostBytes, 90);
  Crowd threads;
  threads.Run(1, 8, 100, Needing(30, 20), 1);
  EXPECT_EQ(threads.mostThreads, 4U);
}

TEST(Workers, ATaskLargerThanTheMemoryRunsAlone)
{
  Crowd crowd;
  crowd.Run(20, 8, 100, Needing(150, 10), 1);
  EXPECT_EQ(crowd.mostBytes, 150);
}

TEST(Workers, WarningsAndTheFirstErrorComeInOrderOnTheCallingThread)
{
  std::string heard;
  const auto hear = [&, caller = std::this_thread::get_id()](const std::string & line)
  {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    heard += line;
  };
  const auto make = [&](std::size_t at)
  {
    const auto work = [at](unsigned int, const Reporter & held)
    {
      held.Warn(std::to_string(at));
      if (at >= 6)
        throw std::runtime_error("failed " + std::to_string(at));
    };
    return HoldingWarnings(work, { hear });
  };
  try
  {
    RunInOrder(50, 4, 1, make);
  }
  catch (const std::runtime_error & error)
  {
    heard += error.what();
  }
  EXPECT_EQ(heard, "0123456failed 6");
}
} // namespace
} // namespace gpudistance::app
