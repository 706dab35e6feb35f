#ifndef gpudistance_app_Program_h
#define gpudistance_app_Program_h

#include "Commands/Shared/Command.h"

namespace gpudistance::app
{
/** Parses the arguments of `gpudistance`, without the program's own name, into a command that is ready to run. Returns
 * null if it has printed the help or the version instead. Throws UsageError. */
std::unique_ptr<Command>
ParseCommand(const std::vector<std::string> & arguments);

/** Runs the `gpudistance` program, and returns its exit status. */
int
Run(int argc, const char * const * argv);
} // namespace gpudistance::app

#endif
