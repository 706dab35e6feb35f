#ifndef gpudistance_app_Workers_h
#define gpudistance_app_Workers_h

#include "Support/Reporter.h"

/** \file
 * Spreads work over threads, so that what the user sees does not depend on which thread finishes first. */

namespace gpudistance::app
{
struct Task
{
  /** The memory that the work needs with one thread, and what each further thread adds. */
  double bytes = 0;
  double bytesPerThread = 0;
  /** Runs on any thread, and is told how many threads it may use. It must not throw. */
  std::function<void(unsigned int threads)> work;
  /** Runs on the calling thread, after the work and after the `finish` of every earlier task. */
  std::function<void()> finish;
};

/** Makes a task whose warnings wait until it finishes, when they reach `reporter`. What the work throws waits too, and
 * is thrown by `finish` after the warnings. */
Task
HoldingWarnings(std::function<void(unsigned int threads, const Reporter & held)> work, const Reporter & reporter);

/** Makes `count` tasks in order on the calling thread, and runs as many at a time as the threads and the memory allow.
 * A task that needs more than all the memory runs alone. What `make` or a `finish` throws is passed on, once the
 * running work has ended. */
void
RunInOrder(std::size_t count, unsigned int threads, double memory, const std::function<Task(std::size_t)> & make);
} // namespace gpudistance::app

#endif
