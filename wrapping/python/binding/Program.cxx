// The command line. The module has it only if it was built with ITK.
#include "Job.h"

#ifdef GPUDISTANCE_HAS_PROGRAM
#  include "Commands/Program.h"

namespace gpudistance::python
{
namespace
{
/** The program takes over the process's signals and its stderr, so only `gpudistance._program.main` may call this. */
int
RunProgram(const std::vector<nb::bytes> & arguments)
{
  std::vector<const char *> words{ "gpudistance" };
  for (const nb::bytes & argument : arguments)
    words.push_back(argument.c_str());
  return app::Run(static_cast<int>(words.size()), words.data());
}

const Registration registration([](nb::module_ & module) { module.def("run_program", RunProgram); });
} // namespace
} // namespace gpudistance::python
#endif
