#ifndef gpudistance_app_Run_h
#define gpudistance_app_Run_h

namespace gpudistance::app
{
/** The `gpudistance` program. Returns its exit status: 0 for success, 1 for a failure, 2 for wrong usage. */
int
Run(int argc, const char * const * argv);
} // namespace gpudistance::app

#endif
