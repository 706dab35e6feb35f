#include "Running.h"
#include "gpudistance/Error.h"

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

namespace gpudistance::python
{
namespace
{
using Clock = std::chrono::steady_clock;

/** Looking for signals takes the GIL, which a busy thread keeps for 5 ms. */
constexpr std::chrono::milliseconds BetweenLooks{ 50 };

thread_local std::optional<Backend> lastBackend;

/** Python before 3.14 ends a daemon thread that asks for the GIL during shutdown by unwinding its stack, which aborts
 * the process in C++ frames. This parks the thread instead, as later versions do. */
struct ParkIfUnwound
{
  ~ParkIfUnwound()
  {
    while (!returned)
      std::this_thread::sleep_for(std::chrono::hours(1));
  }

  bool returned = false;
};
} // namespace

void
WithoutGil(const std::function<void()> & work)
{
  PyThreadState * const state = PyEval_SaveThread();
  std::exception_ptr failure;
  try
  {
    work();
  }
  catch (...)
  {
    failure = std::current_exception();
  }
  ParkIfUnwound guard;
  PyEval_RestoreThread(state);
  guard.returned = true;
  if (failure)
    std::rethrow_exception(failure);
}

Warnings
Run(const Running & running, const std::function<Report(const Context &)> & call)
{
  Context context = running.context;
  context.names.chooseAxes = "name the spatial ones with axes=, such as axes=(-3, -2, -1)";
  context.names.ignoreGeometry = "ignore_geometry=True";
  context.names.pairs = "pairs=";
  context.names.tolerance = "tolerance=";
  auto nextLook = Clock::now() + BetweenLooks;
  std::optional<nanobind::python_error> raised;
  if (running.onMainThread)
    context.progress = [&](double)
    {
      if (!raised && Clock::now() >= nextLook)
      {
        const nanobind::gil_scoped_acquire gil;
        if (PyErr_CheckSignals() != 0)
          raised.emplace();
        nextLook = Clock::now() + BetweenLooks;
      }
      return !raised;
    };

  Report report;
  try
  {
    WithoutGil([&] { report = call(context); });
    lastBackend = report.backend;
  }
  catch (const Error &)
  {
    if (!raised)
      throw;
  }
  // Also if the work was too nearly done to be cancelled.
  if (raised)
    throw nanobind::python_error(std::move(*raised));
  return std::move(report.warnings);
}

std::optional<Backend>
LastBackend()
{
  return lastBackend;
}
} // namespace gpudistance::python
