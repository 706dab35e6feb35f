// What the binding of every job needs. Each file in jobs/ adds its own functions to the module with a Registration.
#ifndef gpudistance_python_Job_h
#define gpudistance_python_Job_h

#include "Array.h"
#include "gpudistance/Distance.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

namespace gpudistance::python
{
/** The options that all jobs share. Python sets only those that the caller has given. */
struct CallOptions
  : MapOptions
  , Context
{
  std::vector<double> spacing;
  Directions directions;
  /** Python handles signals on its main thread alone. */
  bool onMainThread = false;
};

using Warnings = std::vector<std::string>;

/** Runs `work` without the GIL, and returns its warnings. `work` must give the engine `options` as its context, through
 * which Ctrl-C stops it. The exception that the signal's handler has raised is then thrown. */
Warnings
Run(CallOptions & options, const std::function<Report()> & work);

/** Makes a function for Python that calls `job` through Run(), on the image with its spacing and directions. */
template <typename... TArguments>
auto
AsJob(Report (*job)(const ConstView &, const CallOptions &, TArguments...))
{
  return [job](const Array & image, CallOptions & options, TArguments... arguments)
  {
    ConstView input = image.GetView();
    input.spacing = options.spacing;
    input.directions = options.directions;
    return Run(options, [&] { return job(input, options, arguments...); });
  };
}

/** Takes the name of a boundary in Python, which the package has checked. */
Boundary
ToBoundary(std::string_view name);

void
WithoutGil(const std::function<void()> & work);

/** A static object of this type has `define` called when Python imports the module. */
struct Registration
{
  explicit Registration(void (*function)(nb::module_ &)) noexcept
    : define(function)
    , previous(std::exchange(last, this))
  {
  }

  static inline const Registration * last = nullptr;
  void (*define)(nb::module_ &);
  const Registration * previous;
};
} // namespace gpudistance::python

#endif
