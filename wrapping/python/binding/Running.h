// Runs the engine as Python expects of a long call: without the GIL, and with an ear for Ctrl-C.
#ifndef gpudistance_python_Running_h
#define gpudistance_python_Running_h

#include "gpudistance/Context.h"

namespace gpudistance::python
{
struct Running
{
  Context context;
  /** Python handles signals on its main thread alone. */
  bool onMainThread = false;
};

using Warnings = std::vector<std::string>;

/** Makes `call` with the context, and returns its warnings. Throws what a signal's handler raises, and remembers the
 * back end for this thread. */
Warnings
Run(const Running & running, const std::function<Report(const Context &)> & call);

/** What ran this thread's last call. */
std::optional<Backend>
LastBackend();

void
WithoutGil(const std::function<void()> & work);
} // namespace gpudistance::python

#endif
