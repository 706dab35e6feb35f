#ifndef gpudistance_app_Run_h
#define gpudistance_app_Run_h

namespace gpudistance::app
{
/** The `gpudistance` program. Returns its exit status. */
int
Run(int argc, const char * const * argv);
} // namespace gpudistance::app

#endif
