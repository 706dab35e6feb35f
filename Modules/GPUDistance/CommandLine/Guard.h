#ifndef gpudistance_app_Guard_h
#define gpudistance_app_Guard_h

#include "CommandLine/Console.h"

#include <functional>

namespace gpudistance::app
{
/** Does a program's work, and turns what goes wrong into one line on stderr. Returns the exit status: 0 for success, 1
 * for a failure, 2 for wrong usage. */
int
RunGuarded(const std::function<void(Console &)> & work);

/** Throws unless stdout took all that was written to it. */
void
CheckOutputArrived();
} // namespace gpudistance::app

#endif
