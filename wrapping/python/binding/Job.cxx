// Runs the engine as Python expects of a long call: without the GIL, and so that Ctrl-C stops it.
#include "Job.h"

#include <nanobind/stl/variant.h>

#include <chrono>
#include <thread>

namespace gpudistance::python
{
namespace
{
using Clock = std::chrono::steady_clock;

/** How often to check for signals. Each check needs the GIL, which another thread may keep for 5 ms. */
constexpr std::chrono::milliseconds SignalInterval{ 50 };

/** The back end that ran this thread's last call, and that call's scratch, which the benchmark reports. */
thread_local std::optional<std::string_view> lastBackend;
thread_local std::size_t lastScratchBytes = 0;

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

void
MakeOptions(CallOptions * self, std::optional<std::string_view> backend, std::uintptr_t stream, bool onMainThread)
{
  new (self) CallOptions;
  if (backend)
    self->backend = ParseBackend(*backend);
  self->stream = reinterpret_cast<void *>(stream); // NOLINT(performance-no-int-to-ptr)
  self->onMainThread = onMainThread;
  self->names.chooseAxes = "name the spatial ones with axes=, such as axes=(-3, -2, -1)";
  self->names.ignoreGeometry = "ignore_geometry=True";
  self->names.pairs = "pairs=";
  self->names.tolerance = "tolerance=";
}

/** Takes plain numbers, since making a Python object for each of thousands of labels would take longer than the job. */
void
SetLabels(CallOptions & options, const std::vector<Value::Number> & labels)
{
  options.labels.clear();
  options.labels.reserve(labels.size());
  for (const Value::Number & label : labels)
    std::visit([&](auto number) { options.labels.emplace_back(number); }, label);
}

/** Whether each item is a Python float, or a Python int that fits 64 bits. */
bool
ArePlainNumbers(const nb::list & items)
{
  Value::Number number;
  const auto isPlain = [&](nb::handle item)
  { return PyFloat_CheckExact(item.ptr()) || (PyLong_CheckExact(item.ptr()) && nb::try_cast(item, number, false)); };
  for (const nb::handle item : items)
    if (!isPlain(item))
      return false;
  return true;
}

const Registration registration(
  [](nb::module_ & module)
  {
    nb::class_<CallOptions>(module, "CallOptions")
      .def("__init__", MakeOptions)
      .def_rw("spacing", &CallOptions::spacing)
      .def_rw("directions", &CallOptions::directions)
      .def_rw("batch_axes", &CallOptions::batchAxes)
      .def_rw("background", &CallOptions::background)
      .def_prop_rw(
        "labels", [](const CallOptions & self) { return self.labels; }, SetLabels)
      .def_rw("squared", &CallOptions::squared)
      .def_rw("max_distance", &CallOptions::maximumDistance)
      .def_rw("empty_value", &CallOptions::emptyValue)
      .def_rw("device", &CallOptions::device)
      .def_rw("threads", &CallOptions::threads)
      .def_rw("gpu_memory", &CallOptions::gpuMemory);
    module.def("are_plain_numbers", ArePlainNumbers);
    module.def("last_backend", [] { return lastBackend; });
    module.def("last_scratch_bytes", [] { return lastScratchBytes; });
  });
} // namespace

Boundary
ToBoundary(std::string_view name)
{
  return name == "surface" ? Boundary::Surface : name == "between" ? Boundary::Between : Boundary::Contour;
}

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
Run(CallOptions & options, const std::function<Report()> & work)
{
  auto nextCheck = Clock::now() + SignalInterval;
  std::optional<nb::python_error> raised;
  if (options.onMainThread) // The next run replaces this callback before the engine can call it again.
    options.progress = [&](double)
    {
      if (!raised && Clock::now() >= nextCheck)
      {
        const nb::gil_scoped_acquire gil;
        if (PyErr_CheckSignals() != 0)
          raised.emplace();
        nextCheck = Clock::now() + SignalInterval;
      }
      return !raised;
    };

  Report report;
  try
  {
    WithoutGil([&] { report = work(); });
    lastBackend = report.backend == Backend::CUDA ? "cuda" : "cpu";
    lastScratchBytes = report.scratchBytes;
  }
  catch (const Error &)
  {
    if (!raised)
      throw;
  }
  // The exception is thrown even if the work finished before it could be cancelled.
  if (raised)
    throw nb::python_error(std::move(*raised));
  return std::move(report.warnings);
}
} // namespace gpudistance::python
